// A problem of the open file as a puzzle of many moves, in which the engine defends.

import { computed } from "@preact/signals";
import type { Colour, Cursor, Move, Ruling, Solution, Task } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { recordOf } from "../library/game";
import { collection, fileGame, foundGames } from "./collection";
import { worthOf } from "./solving";
import { pause, thinker } from "./thinking";

/** Nodes, not time, so that every device gives the same ruling. */
const NODES_A_RULING = 250_000;
const NODES_AN_ANSWER = [NODES_A_RULING, 4 * NODES_A_RULING];

export interface Problem {
  file: string;
  /** As the file has it. */
  pdn: string;
  fen: string;
  /** Null until it is posed. */
  task: Task | null;
  /** The moves so far, with nothing of the file's. */
  game: Cursor;
  /** On the person's last move. */
  ruling: (Ruling & { move: string }) | null;
  /** The person stands by the move that is tried, against the search. */
  isInsisted: boolean;
  /** Where the answer that is shown comes from. */
  answer: "proof" | "file" | "search" | null;
}

/** The indices of the problems that pass the filter. */
export const foundProblems = computed(() =>
  foundGames.value.filter((index) => collection.value?.headings[index]?.problem),
);

const startOf = (fen: string) => ask("newGame", { fen });
const after = (game: Cursor, move: Move | null) => (move ? ask("play", { ...game, moves: [move.text] }) : game);
const movesOf = (pdn: string) => recordOf(pdn).line.plies.map(({ text }) => text);

function givenMoves({ pdn }: Problem) {
  const { plies } = recordOf(pdn).line;
  const setUp = plies.findIndex((ply) => ply.setUp);
  return plies.slice(0, setUp < 0 ? undefined : setUp).map(({ text }) => text);
}

export function problemAt(file: string, index: number): Problem {
  const { pdn } = fileGame(index);
  const fen = recordOf(pdn).start;
  return { file, pdn, fen, task: null, game: startOf(fen), ruling: null, isInsisted: false, answer: null };
}

export async function posed(problem: Problem, signal: AbortSignal): Promise<Problem> {
  const { defence, ...task } = await thinker.ask(
    "poseProblem",
    { pdn: problem.pdn, nodes: NODES_A_RULING },
    { signal },
  );
  return { ...problem, task, game: after(startOf(problem.fen), defence) };
}

/** The game goes on with the defence, or back to where the goal could still be reached. */
export async function judged(problem: Problem, move: string, signal: AbortSignal): Promise<Problem> {
  const { task, isInsisted } = problem;
  if (!task) return problem;
  const paused = pause();
  const tried = ask("play", { ...problem.game, moves: [move] });
  const [played, given] = [movesOf(tried.pdn), givenMoves(problem)];
  // Problems are chosen for being misjudged, so the search does not overrule the file's own answer.
  const isTrusted = isInsisted || played.every((text, ply) => text === given[ply]);
  const request = { ...tried, ...task, isTrusted, nodes: NODES_A_RULING };
  const ruling = await thinker.ask("judgeProblem", request, { signal });
  await paused;
  signal.throwIfAborted();
  const kept = played.length - ruling.pliesBack;
  const game = ask("play", { ...startOf(problem.fen), moves: played.slice(0, kept) });
  return {
    ...problem,
    game: after(game, ruling.defence),
    ruling: { ...ruling, move: played[kept] ?? move },
    isInsisted: false,
  };
}

function provesGoal({ atLeast, atMost, pdn }: Solution, side: Colour, { task }: Problem) {
  if (!pdn || !task) return false;
  if (!task.goal) return atLeast === atMost;
  return (side === task.player ? worthOf[atLeast] : -worthOf[atMost]) >= worthOf[task.goal];
}

/** The proof from where the person stands, or else from the start. Without one, the file's answer or the search's. */
export async function answered(problem: Problem, signal: AbortSignal): Promise<Problem> {
  const start = startOf(problem.fen);
  const isUnderWay = problem.game.pdn !== start.pdn && !ask("position", problem.game).ending;
  let preferred: Move | null = null;
  for (const from of isUnderWay ? [problem.game, start] : [start])
    for (const nodes of NODES_AN_ANSWER) {
      const solution = await thinker.ask("solve", { ...from, nodes }, { signal });
      if (provesGoal(solution, ask("position", from).side, problem))
        return { ...problem, answer: "proof", game: ask("addSolution", { ...from, solution: solution.pdn }) };
      preferred = solution.opinion?.move ?? solution.keeping[0] ?? null;
    }
  const given = givenMoves(problem);
  if (given.length === 0) return { ...problem, answer: "search", game: after(start, preferred) };
  return { ...problem, answer: "file", game: { ...ask("play", { ...start, moves: given }), place: "0" } };
}
