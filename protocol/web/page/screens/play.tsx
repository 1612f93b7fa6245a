import { ChartSpline, Flag, Handshake, Lightbulb, Plus, Search, Undo2 } from "lucide-preact";
import type { Colour, GameRecord } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { GameBoard } from "../board/game_board";
import { isClockRunning } from "../state/clock";
import {
  agreeDraw,
  flipMatch,
  forfeit,
  isOver,
  isPlayedHere,
  lookingAt,
  match,
  matchBottom,
  matchCursor,
  matchGame,
  matchPosition,
  matchRecord,
  moveToTakeBack,
  playHere,
  playInMatch,
  takeBack,
  timeLeft,
} from "../state/match";
import { drawOfferedTo, hint, isEnginesTurn } from "../state/opponent";
import { reviewGame } from "../state/review";
import { openGame } from "../state/study";
import { show } from "../state/view";
import { Button, Dot } from "../widgets/controls";
import { MoveList } from "../widgets/move_list";
import { Stepper } from "../widgets/stepper";
import { Status, Table } from "../widgets/table";
import { capitalised, colours, counted, opponent, resultNames, winFor } from "../words";

const LOW_TIME_MILLISECONDS = 20_000;

function Clock({ colour }: { colour: Colour }) {
  const { clock } = match.value;
  if (!clock) return null;
  const left = timeLeft(clock, colour);
  const seconds = Math.ceil(left / 1000);
  const isRunning = isClockRunning.value && matchPosition.value.side === colour;
  return (
    <span class={`clock ${left < LOW_TIME_MILLISECONDS ? "fault" : isRunning ? "" : "faint"}`} role="timer">
      {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, "0")}
    </span>
  );
}

function Player({ colour }: { colour: Colour }) {
  const { pieces, side } = matchPosition.value;
  const count = [...pieces.toLowerCase()].filter((letter) => letter === colour[0]).length;
  return (
    <div class={`player ${side === colour && !isOver.value ? "to-move" : ""}`}>
      <Dot colour={colour} />
      <b>{matchRecord.value.heading[colour]}</b>
      <small>{counted(count, "piece")}</small>
      <Clock colour={colour} />
    </div>
  );
}

/** Its clock and its engine wait, as it was last played in another tab or on an earlier visit. */
const isPaused = () => !isOver.value && !isPlayedHere.value && (isEnginesTurn.value || match.value.clock !== null);

function status(): [title: string, detail: string] {
  const { person } = match.value;
  const { result, termination } = matchRecord.value.heading;
  const { side, moves, opening } = matchPosition.value;
  if (isOver.value) {
    const isDecided = person !== "both" && result !== "1/2-1/2";
    const own = isDecided && (result === winFor(person) ? "You win" : "You lose");
    return [own || resultNames[result], `${termination}.`];
  }
  if (isPaused()) return ["Paused", "It was last played in another tab."];
  if (lookingAt.value !== null) return ["An earlier position", "Go to the last move to play on."];
  if (isEnginesTurn.value) return ["Thinking…", opening];
  const title = person === "both" ? `${capitalised(side)} to move` : "Your move";
  if (hint.value && hint.value !== "wanted") return [title, `Try ${hint.value.text}.`];
  return [title, moves[0]?.captured.length ? "A capture is compulsory." : opening];
}

/** The answer holds only for the game that it was asked about. */
function confirm(title: string, yes: string, act: () => void) {
  const { id } = matchGame.value;
  show({ kind: "question", title, yes, run: () => id === matchGame.value.id && act() });
}

function offerDraw() {
  const { person } = match.value;
  const offered = capitalised(opponent(matchPosition.value.side));
  if (person === "both") confirm(`Does ${offered} accept a draw?`, "Accept", agreeDraw);
  else drawOfferedTo.value = opponent(person);
}

function resign() {
  const { person } = match.value;
  const loser = person === "both" ? matchPosition.value.side : person;
  confirm(`Resign as ${capitalised(loser)}?`, "Resign", () => forfeit(loser, "resigned"));
}

function Tools() {
  const isWaiting = isOver.value || isEnginesTurn.value;
  function wantHint() {
    lookingAt.value = null;
    hint.value = "wanted";
  }
  return (
    <div class="row tools">
      <Button kind="tool" icon={Plus} label="New game" onClick={() => show({ kind: "new game" })} />
      <Button kind="tool" icon={Undo2} label="Take back" disabled={!moveToTakeBack.value} onClick={takeBack} />
      <Button kind="tool" icon={Lightbulb} label="Hint" disabled={isWaiting} onClick={wantHint} />
      <Button kind="tool" icon={Handshake} label="Offer draw" disabled={isWaiting} onClick={offerDraw} />
      <Button kind="tool" icon={Flag} label="Resign" disabled={isOver.value} onClick={resign} />
      <Button kind="tool" icon={Search} label="Analyse" onClick={() => openGame(matchGame.value)} />
    </div>
  );
}

/** Notes and variations are for the analysis board. */
function movesOf(record: GameRecord): GameRecord {
  const plies = record.line.plies.map((ply) => ({ ...ply, comment: "", variations: [] }));
  return { ...record, line: { preface: "", plies, postscript: "", tries: [] } };
}

export function PlayScreen() {
  const { pdn, place: end } = matchCursor.value;
  const place = lookingAt.value ?? end;
  const position = place === end ? matchPosition.value : ask("position", { pdn, place });
  const onMove = place === end && !isOver.value && !isEnginesTurn.value ? playInMatch : undefined;
  const hinted = place === end && hint.value !== "wanted" ? hint.value : null;
  const record = movesOf(matchRecord.value);
  const [title, detail] = status();
  function onPlace(to: string) {
    lookingAt.value = to === end ? null : to;
  }
  const board = (
    <GameBoard
      position={position}
      bottom={matchBottom.value}
      arrows={hinted ? [{ ...hinted, kind: "best" }] : []}
      onMove={onMove}
    />
  );
  const bars = (
    <>
      <Stepper line={record.line} place={place} onPlace={onPlace} onMove={onMove} onFlip={flipMatch} />
      <Tools />
    </>
  );
  return (
    <Table name="play" board={board} bars={bars}>
      <section class="players" aria-label="Players">
        {colours.map((colour) => (
          <Player key={colour} colour={colour} />
        ))}
      </section>
      <Status aria-label="Status" title={title} detail={detail}>
        {isPaused() && <Button kind="primary" label="Continue" onClick={playHere} />}
        {isOver.value && record.heading.plies > 0 && (
          <Button kind="primary" icon={ChartSpline} label="Review game" onClick={() => reviewGame(matchGame.value)} />
        )}
      </Status>
      <MoveList record={record} place={place} onPlace={onPlace} empty="Drag a piece, or pick it and then its square." />
    </Table>
  );
}
