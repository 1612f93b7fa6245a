// Puzzles, which are worked through with the engine hidden: one player's poor moves in the reviewed game ("Try again"),
// or the problems of the open file.

import { batch, computed } from "@preact/signals";
import type { Colour } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { rememberSolved } from "../library/solved";
import { inherited } from "../library/web_storage";
import { fileId } from "./collection";
import { answered, foundProblems, judged, type Problem, posed, problemAt } from "./problems";
import { isPoor, mainLine, NODES_A_MOVE, review } from "./review";
import { study, studyBottom, studyId } from "./study";
import { keepWorking, thinker } from "./thinking";
import { goTo, screen } from "./view";

export type Verdict = "posing" | "asked" | "judging" | "wrong" | "right" | "answering" | "shown";

interface Progress {
  index: number;
  verdict: Verdict;
  /** The move that is on the board. */
  tried: string | null;
}

interface ReviewSession extends Progress {
  /** Of the game. */
  id: string;
  mainLine: string;
  player: Colour;
  solved: number;
}

export interface ProblemSession extends Progress {
  problem: Problem;
}

const kept = inherited<ReviewSession | ProblemSession | null>("tab.puzzles", null);

export const session = computed(() => {
  const it = kept.value;
  return it && "id" in it && review.value && it.id === studyId.value && it.mainLine === mainLine.value ? it : null;
});

export const problemSession = computed(() => {
  const it = kept.value;
  return it && "problem" in it && it.problem.file === fileId.value ? it : null;
});

export const poorMovesOf = (player: Colour) => review.value?.filter((ply) => ply.mover === player && isPoor(ply)) ?? [];

/** Of the review. Undefined after the last one. */
export const puzzle = computed(() =>
  session.value ? poorMovesOf(session.value.player)[session.value.index] : undefined,
);

/** The position to move in, and the one with the move that is tried. */
export const puzzleCursor = computed(() => {
  const { previous: place = study.value.place, setUp: fen } = puzzle.value ?? {};
  const before =
    problemSession.value?.problem.game ?? (fen ? ask("newGame", { fen }) : { pdn: study.value.pdn, place });
  const tried = (problemSession.value ?? session.value)?.tried;
  return { before, shown: tried ? ask("play", { ...before, moves: [tried] }) : before };
});

function change(changes: Partial<ReviewSession & ProblemSession>) {
  if (kept.value) kept.value = { ...kept.value, ...changes };
}

export function startPuzzles(player: Colour) {
  studyBottom.value = player;
  kept.value = {
    id: studyId.value,
    mainLine: mainLine.value,
    player,
    index: 0,
    solved: 0,
    verdict: "asked",
    tried: null,
  };
}

/** @param index In the open file. */
export function startProblem(index: number) {
  batch(() => {
    if (!fileId.value) return;
    kept.value = { problem: problemAt(fileId.value, index), index, verdict: "posing", tried: null };
    goTo("problems");
  });
}

export function endPuzzles() {
  batch(() => {
    if (screen.value === "problems") goTo("games");
    kept.value = null;
  });
}

export function tryMove(text: string) {
  const after = ask("play", { ...puzzleCursor.value.before, moves: [text] });
  change({ verdict: "judging", tried: ask("position", after).last?.move.text });
}

/** Plays the move that only the search has refused. */
export function insist({ problem }: ProblemSession) {
  change({ verdict: "judging", tried: problem.ruling?.move, problem: { ...problem, isInsisted: true } });
}

export const goToPlaceOf = ({ problem }: ProblemSession, place: string) =>
  change({ problem: { ...problem, game: { ...problem.game, place } } });

export const retry = () => change({ verdict: "asked", tried: null });

export function showAnswer() {
  if (problemSession.value) change({ verdict: "answering", tried: null });
  else change({ verdict: "shown", tried: puzzle.value?.better?.text });
}

export const nextProblem = computed(() =>
  foundProblems.value.find((index) => index > (problemSession.value?.index ?? Infinity)),
);
export const nextPuzzle = () => change({ index: (kept.value?.index ?? 0) + 1, verdict: "asked", tried: null });

// Any sound move is right, not only the review's own.
async function judge(signal: AbortSignal, { tried: move, solved }: ReviewSession) {
  const ply = puzzle.value;
  if (!ply?.better || !move) return;
  const request = { ...puzzleCursor.value.before, move, answer: ply.better.text, nodes: 2 * NODES_A_MOVE };
  const isRight = move === request.answer || (move !== ply.text && (await thinker.ask("judge", request, { signal })));
  change(isRight ? { verdict: "right", solved: solved + 1 } : { verdict: "wrong" });
}

async function workOn(signal: AbortSignal, { problem: before, verdict, tried }: ProblemSession) {
  if (verdict === "posing") return change({ verdict: "asked", problem: await posed(before, signal) });
  if (verdict === "answering") return change({ verdict: "shown", problem: await answered(before, signal) });
  if (verdict !== "judging" || !tried) return;
  const problem = await judged(before, tried, signal);
  const kind = problem.ruling?.kind ?? "keeps";
  if (kind === "solves") rememberSolved(problem.fen);
  change({ verdict: ({ fails: "wrong", keeps: "asked", solves: "right" } as const)[kind], tried: null, problem });
}

keepWorking(() => (session.value?.verdict === "judging" ? session.value : null), judge);
keepWorking(() => (screen.value === "problems" ? problemSession.value : null), workOn);
