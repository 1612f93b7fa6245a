import {
  ChartSpline,
  ChevronDown,
  ChevronUp,
  Cpu,
  FolderOpen,
  Grid2x2Plus,
  Lightbulb,
  Pencil,
  Share2,
  Swords,
} from "lucide-preact";
import type { Arrow } from "../board/arrows";
import { GameBoard } from "../board/game_board";
import { findings, isEngineOn, latestFindings } from "../state/analysis";
import { foundGames, openedIndex, openFileGame } from "../state/collection";
import { startReview } from "../state/review";
import { solving, startSolving } from "../state/solving";
import { goToPlace, playInStudy, setUp, study, studyBottom, studyPosition, studyRecord } from "../state/study";
import { show, showsArrows, showsLines } from "../state/view";
import { Button } from "../widgets/controls";
import { MoveList } from "../widgets/move_list";
import { EvaluationBar } from "../widgets/score";
import { Status, Table } from "../widgets/table";
import { capitalised, hasNames, known, titleOf, winFor } from "../words";
import { EngineLines, KnownMoves } from "./findings";
import { MoveEditor } from "./move_editor";
import { SetUpScreen } from "./set_up";
import { SolutionPanel } from "./solution";
import { StudyStepper } from "./study_stepper";

function Stage() {
  const position = studyPosition.value;
  const lines = (showsArrows.value && findings.value?.best?.lines) || [];
  const arrows = lines.flatMap(({ moves: [move] }, rank): Arrow[] =>
    move ? [{ path: move.path, kind: rank === 0 ? "best" : "other" }] : [],
  );
  return (
    <>
      {isEngineOn.value && !solving.value && (
        <EvaluationBar
          score={latestFindings.value?.best?.lines[0]?.score}
          result={position.moves.length === 0 ? position.ending?.result : undefined}
          bottom={studyBottom.value}
        />
      )}
      <GameBoard position={position} bottom={studyBottom.value} arrows={arrows} onMove={playInStudy} />
    </>
  );
}

function GameTitle() {
  const { heading } = studyRecord.value;
  const { opening, side, moves } = studyPosition.value;
  const listed = foundGames.value;
  const row = listed.indexOf(openedIndex.value ?? -1);
  const isAtProblem = heading.plies === 0 && study.value.place === "";
  const goal = isAtProblem ? { [winFor(side)]: " and win", "1/2-1/2": " and draw" }[heading.result as string] : "";
  const details = [
    moves.length > 0 && `${capitalised(side)} to move${goal ?? ""}`,
    row >= 0 && `${row + 1} of ${listed.length}`,
    opening,
    hasNames(heading) && known(heading.event),
  ];
  const leadingTo = (index?: number) => ({ disabled: index === undefined, onClick: () => openFileGame(index ?? 0) });
  return (
    <Status kind="title" aria-label="Game" title={titleOf(heading)} detail={details.filter(Boolean).join(" · ")}>
      {row >= 0 && <Button kind="icon" icon={ChevronUp} label="Previous game" {...leadingTo(listed[row - 1])} />}
      {row >= 0 && <Button kind="icon" icon={ChevronDown} label="Next game" {...leadingTo(listed[row + 1])} />}
      <Button kind="icon" icon={Pencil} label="Edit the game's details" onClick={() => show({ kind: "details" })} />
    </Status>
  );
}

function Tools() {
  const { fen, pieces, side, moves } = studyPosition.value;
  function startSetUp() {
    setUp.value = { pieces, side };
  }
  return (
    <div class="row tools">
      <Button kind="tool" icon={FolderOpen} label="Open" onClick={() => show({ kind: "open" })} />
      <Button kind="tool" icon={Grid2x2Plus} label="Set up" onClick={startSetUp} />
      <Button kind="tool" icon={Share2} label="Save, share" onClick={() => show({ kind: "share" })} />
      <Button
        kind="tool"
        icon={Swords}
        label="Play on"
        disabled={moves.length === 0}
        onClick={() => show({ kind: "new game", fen })}
      />
      <Button kind="tool" icon={Lightbulb} label="Solve" disabled={moves.length === 0} onClick={startSolving} />
      <Button
        kind="tool"
        icon={ChartSpline}
        label="Review game"
        disabled={studyRecord.value.line.plies.length === 0}
        onClick={startReview}
      />
    </div>
  );
}

export function AnalyseScreen() {
  if (setUp.value) return <SetUpScreen {...setUp.value} />;
  function toggleLines() {
    showsLines.value = !showsLines.value;
  }
  const bars = (
    <>
      <MoveEditor />
      <StudyStepper>
        <span class="when-small">
          <Button icon={Cpu} label="Lines" isPressed={showsLines.value} onClick={toggleLines} />
        </span>
      </StudyStepper>
      <Tools />
    </>
  );
  return (
    <Table name={showsLines.value ? "with-lines" : "with-moves"} board={<Stage />} bars={bars}>
      <GameTitle />
      {solving.value ? <SolutionPanel /> : <EngineLines />}
      <MoveList
        record={studyRecord.value}
        place={study.value.place}
        onPlace={goToPlace}
        empty="Move for either side, or open a game."
      />
      <KnownMoves />
    </Table>
  );
}
