import { CircleCheck, CircleX, Puzzle } from "lucide-preact";
import { ask } from "../../binding/rules";
import type { Arrow } from "../board/arrows";
import { GameBoard } from "../board/game_board";
import {
  endPuzzles,
  nextPuzzle,
  poorMovesOf,
  puzzle,
  puzzleCursor,
  retry,
  session,
  showAnswer,
  tryMove,
  type Verdict,
} from "../state/puzzles";
import type { GradedPly } from "../state/review";
import { studyBottom } from "../state/study";
import { Button } from "../widgets/controls";
import { TypedMove } from "../widgets/stepper";
import { Table } from "../widgets/table";
import { capitalised, numbered } from "../words";

function wordsFor(verdict: Verdict, ply: GradedPly, tried: string | null) {
  const best = ply.better?.text;
  const words: Partial<Record<Verdict, [title: string, detail: string]>> = {
    judging: ["Checking…", `You played ${tried}.`],
    wrong: ["Not that one", tried === ply.text ? "That was the move in the game." : `There is better than ${tried}.`],
    right: ["That's it", tried === best ? `${best} is the best move.` : `${tried} is sound. Damier found ${best}.`],
    shown: [`The move was ${best}`, `It scores ${ply.bestScore.text}, and ${ply.text} scores ${ply.score.text}.`],
  };
  return words[verdict] ?? [`Find a better move for ${capitalised(ply.mover)}`, `The game had ${numbered(ply)}.`];
}

export function PuzzleScreen() {
  if (!session.value) return null;
  const { player, index, solved, verdict, tried } = session.value;
  const count = poorMovesOf(player).length;
  const ply = puzzle.value;
  const position = ask("position", puzzleCursor.value.shown);
  const played = ply && verdict === "asked" && position.moves.find(({ text }) => text === ply.text);
  const arrows: Arrow[] = played ? [{ path: played.path, kind: "poor" }] : [];
  const onMove = played ? tryMove : undefined;
  const [title, detail] = ply
    ? wordsFor(verdict, ply, tried)
    : ["That was the last one", `You solved ${solved} of ${count}.`];
  const isOver = verdict === "right" || verdict === "shown";
  const Icon = verdict === "wrong" ? CircleX : verdict === "right" || !ply ? CircleCheck : Puzzle;
  const board = <GameBoard position={position} bottom={studyBottom.value} arrows={arrows} onMove={onMove} />;
  const bars = (
    <div class="row footer">
      <Button kind={ply ? "quiet" : "primary"} label="Back to the review" onClick={endPuzzles} />
      {ply && <TypedMove onMove={onMove} />}
      {ply && (
        <Button key={index} kind={isOver ? "primary" : "plain"} label={isOver ? "Next" : "Skip"} onClick={nextPuzzle} />
      )}
    </div>
  );
  return (
    <Table name="puzzle" board={board} bars={bars}>
      <section class={`column invitation ${verdict}`} aria-label="Puzzle" aria-live="polite">
        <Icon size={32} aria-hidden="true" />
        {ply && (
          <small>
            Puzzle {index + 1} of {count}
          </small>
        )}
        <h2>{title}</h2>
        <p class="faint">{detail}</p>
        <div class="row">
          {verdict === "wrong" && <Button kind="primary" label="Try another move" onClick={retry} />}
          {ply && !isOver && <Button label="Show the answer" onClick={showAnswer} />}
        </div>
      </section>
    </Table>
  );
}
