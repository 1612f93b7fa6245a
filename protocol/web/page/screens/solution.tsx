// What Solve has proved about the position on the analysis board, and what it has not.

import { X } from "lucide-preact";
import type { Colour, Solution } from "../../binding/calls";
import { addToGame, canGoOn, closeSolution, solving, startSolving, stopSolving } from "../state/solving";
import { study, studyPosition, studyRecord } from "../state/study";
import { Button } from "../widgets/controls";
import { capitalised, opponent, resultNames } from "../words";
import { MoveChips } from "./findings";

/** One sentence on how far the proof goes. */
function extentOf({ result, atLeast, atMost, keeping, open, opinion }: Solution, side: Colour, moveCount: number) {
  const preferred = opinion ? ` The search prefers ${opinion.move.text}, at ${opinion.score.text}.` : "";
  if (atLeast === "loss" && atMost === "win") return `Nothing is proved.${preferred}`;
  if (result === "*")
    return `That is proved, but not whether ${capitalised(atMost === "win" ? side : opponent(side))} wins.${preferred}`;
  if (atLeast === "loss") return "That is proved against every move.";
  if (open.length > 0) return "That is proved, but not for every first move.";
  return keeping.length < moveCount ? "That is proved. Every other move is worse." : "That is proved.";
}

function FirstMoves({ result, atLeast, keeping, open }: Solution) {
  const note = atLeast === "win" ? "wins" : result === "*" ? "holds" : "draws";
  const chips = [...keeping.map((move) => ({ move, note })), ...open.map((move) => ({ move, note: "not settled" }))];
  return keeping.length > 0 && <MoveChips label="First moves" chips={chips} />;
}

export function SolutionPanel() {
  if (!solving.value) return null;
  const { solution, isRunning } = solving.value;
  const { side, moves } = studyPosition.value;
  const { result: stated, plies } = studyRecord.value.heading;
  const isAtProblem = plies === 0 && study.value.place === "";
  const refutesStated =
    isAtProblem && solution && ![stated, solution.result].includes("*") && stated !== solution.result;
  return (
    <section class="engine solution" aria-label="Solution">
      <header class="row">
        <div class="wide" aria-live="polite">
          <b>{solution?.verdict ?? (isRunning ? "Solving…" : "Stopped")}</b>
        </div>
        {isRunning && <progress aria-label="Solving" />}
        {canGoOn.value && (
          <Button label={isRunning ? "Stop" : "Go on"} onClick={isRunning ? stopSolving : startSolving} />
        )}
        {solution?.pdn && <Button kind="primary" label="Add line" onClick={() => addToGame(solution)} />}
        <Button kind="icon" icon={X} label="Close the solution" onClick={closeSolution} />
      </header>
      <p class="faint">
        {solution ? extentOf(solution, side, moves.length) : "Nothing is proved yet."}
        {refutesStated && ` The stated result, “${resultNames[stated]}”, is wrong.`}
      </p>
      {solution && <FirstMoves {...solution} />}
    </section>
  );
}
