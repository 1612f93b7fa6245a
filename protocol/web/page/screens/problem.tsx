// A problem of the open file, with the engine hidden.

import { Cpu, Eye, List, RotateCcw, SkipForward } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Position, Ruling } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { GameBoard } from "../board/game_board";
import { recordOf } from "../library/game";
import { solvedProblems } from "../library/solved";
import { collection, openFileGame } from "../state/collection";
import { foundProblems, type Problem } from "../state/problems";
import {
  endPuzzles,
  goToPlaceOf,
  insist,
  nextProblem,
  type ProblemSession,
  problemSession,
  puzzleCursor,
  showAnswer,
  startProblem,
  tryMove,
} from "../state/puzzles";
import { Button } from "../widgets/controls";
import { MoveList } from "../widgets/move_list";
import { Stepper } from "../widgets/stepper";
import { Status, Table } from "../widgets/table";
import { capitalised, known, opponent, resultNames } from "../words";
import { GamesScreen } from "./games";

type Words = [title: string, detail: string];

function taskWords({ task }: Problem): Words {
  if (!task) return ["Getting ready…", ""];
  const { player, goal, refutesStated } = task;
  const fault = refutesStated ? "The file's result is proved wrong. " : "";
  if (goal) return [`${capitalised(player)} to play and ${goal}`, `${fault}Damier defends.`];
  return [`${capitalised(player)} to play`, `${fault}No result is known here, so play for a win.`];
}

function rulingWords({ kind, basis, goal, move, pliesBack }: Ruling & { move: string }): Words {
  if (kind === "solves")
    return [
      "Solved",
      basis === "proof" ? `The ${goal} is proved.` : `The search is sure of the ${goal}, without a proof.`,
    ];
  if (kind === "keeps") {
    if (basis === "none") return [`${move} stands`, "Nothing is proved for it or against it. Your move."];
    return [
      `${move} keeps the ${goal}`,
      `${basis === "proof" ? "That is proved" : "The search says so, without a proof"}. Your move.`,
    ];
  }
  if (basis === "search")
    return [
      `${move} ${goal === "win" ? "does not seem to win" : "seems to lose"}`,
      "The search says so, without a proof. It is taken back.",
    ];
  return [
    `${move} ${goal === "win" ? "does not win" : "loses"}`,
    pliesBack > 1 ? "That is now proved, so the game goes back to before it." : "That is proved, so it is taken back.",
  ];
}

const answerWords = {
  proof: ["The answer", "It is proved. A star marks an only move."],
  file: ["The file's answer", "Damier has no proof of it."],
  search: ["The search's choice", "Damier has no proof, and the file gives no answer."],
} satisfies Record<string, Words>;

function wordsFor({ verdict, tried, problem }: ProblemSession, { ending }: Position): Words {
  if (verdict === "judging") return ["Checking…", `You played ${tried}.`];
  if (verdict === "answering") return ["Looking for the answer…", ""];
  if (problem.answer) return answerWords[problem.answer];
  if (verdict === "asked" && ending) return [resultNames[ending.result], `${ending.reason}.`];
  return problem.ruling ? rulingWords(problem.ruling) : taskWords(problem);
}

function ProblemTitle({ problem, index }: ProblemSession) {
  const listed = foundProblems.value;
  const row = listed.indexOf(index);
  const details = [
    problem.task && (problem.ruling || problem.answer) && taskWords(problem)[0],
    row >= 0 && `${row + 1} of ${listed.length}`,
    solvedProblems.value.has(problem.fen) && "solved",
  ];
  const title = known(recordOf(problem.pdn).heading.event) || `Problem ${index + 1}`;
  return <Status kind="title" aria-label="Game" title={title} detail={details.filter(Boolean).join(" · ")} />;
}

function ProblemTable(session: ProblemSession) {
  const { problem, index, verdict } = session;
  const [isFlipped, setFlipped] = useState(false);
  const { shown } = puzzleCursor.value;
  const position = ask("position", shown);
  const record = recordOf(shown.pdn);
  const isOver = verdict === "right" || verdict === "shown";
  const onMove = (verdict === "asked" || verdict === "wrong") && !position.ending ? tryMove : undefined;
  const onPlace = (place: string) => isOver && goToPlaceOf(session, place);
  const [title, detail] = wordsFor(session, position);
  const player = problem.task?.player ?? record.heading.firstMover;
  const next = nextProblem.value;
  const hasFile = collection.value !== null;
  const board = <GameBoard position={position} bottom={isFlipped ? opponent(player) : player} onMove={onMove} />;
  const bars = (
    <>
      <Stepper
        line={record.line}
        place={shown.place}
        onPlace={isOver ? onPlace : undefined}
        onMove={onMove}
        onFlip={() => setFlipped(!isFlipped)}
      />
      <div class="row tools">
        <Button kind="tool" icon={List} label="The list" onClick={endPuzzles} />
        <Button
          kind="tool"
          icon={RotateCcw}
          label="Start again"
          disabled={!hasFile}
          onClick={() => startProblem(index)}
        />
        {isOver ? (
          <Button kind="tool" icon={Cpu} label="Analyse it" disabled={!hasFile} onClick={() => openFileGame(index)} />
        ) : (
          <Button kind="tool" icon={Eye} label="Show the answer" disabled={!problem.task} onClick={showAnswer} />
        )}
        <Button
          kind="tool"
          icon={SkipForward}
          label={isOver ? "Next" : "Skip"}
          disabled={next === undefined}
          onClick={() => startProblem(next ?? index)}
        />
      </div>
    </>
  );
  return (
    <Table name="puzzle" board={board} bars={bars}>
      <ProblemTitle {...session} />
      <Status kind={verdict} aria-label="Problem" aria-live="polite" title={title} detail={detail}>
        {verdict === "wrong" && problem.ruling?.basis === "search" && (
          <Button label="Play it anyway" onClick={() => insist(session)} />
        )}
      </Status>
      <MoveList record={record} place={shown.place} onPlace={onPlace} empty="" />
    </Table>
  );
}

export function ProblemScreen() {
  return problemSession.value ? <ProblemTable {...problemSession.value} /> : <GamesScreen />;
}
