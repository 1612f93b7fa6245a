import { ChartSpline, FolderOpen, Puzzle } from "lucide-preact";
import type { Colour, Grade } from "../../binding/calls";
import type { Arrow } from "../board/arrows";
import { GameBoard } from "../board/game_board";
import { headingOf } from "../state/own_games";
import { poorMovesOf, session, startPuzzles } from "../state/puzzles";
import {
  type GradedPly,
  isPoor,
  isReviewing,
  lastMatch,
  pliesReviewed,
  review,
  reviewGame,
  startReview,
  stopReview,
} from "../state/review";
import { goToPlace, playInStudy, study, studyBottom, studyId, studyPosition, studyRecord } from "../state/study";
import { goTo, show } from "../state/view";
import { Button, Dot } from "../widgets/controls";
import { EvaluationBar, ScoreChip } from "../widgets/score";
import { Status, Table } from "../widgets/table";
import {
  capitalised,
  colours,
  counted,
  detailsOf,
  numbered,
  playerName,
  resultFigures,
  resultNames,
  titleOf,
} from "../words";
import { PuzzleScreen } from "./puzzle";
import { ReviewGraph } from "./review_graph";
import { StudyStepper } from "./study_stepper";

const gradeNames: Record<Grade, [one: string, many: string, mark: string]> = {
  sound: ["slip", "slips", ""],
  inaccuracy: ["inaccuracy", "inaccuracies", "?!"],
  mistake: ["mistake", "mistakes", "?"],
  blunder: ["blunder", "blunders", "??"],
};

/** Says which game this is, and leads to the last one played if it is another. */
function WhichGame() {
  const { heading } = studyRecord.value;
  const last = lastMatch.value;
  const isOther = last && last.id !== studyId.value && headingOf(last).plies > 0;
  if (heading.plies === 0 && !isOther) return null;
  const [title, detail] =
    heading.plies > 0
      ? [`${titleOf(heading)} ${resultFigures[heading.result]}`, detailsOf(heading)]
      : ["No game is open"];
  return (
    <Status kind="title which" aria-label="Game" title={title} detail={detail}>
      {isOther && <Button label="Your last game" onClick={() => reviewGame(last)} />}
    </Status>
  );
}

function Invitation() {
  const { plies } = studyRecord.value.heading;
  if (isReviewing.value)
    return (
      <div class="column invitation">
        <h2>Reviewing the game…</h2>
        <progress aria-label="Review" value={pliesReviewed.value} max={plies} />
        <Button kind="quiet" label="Cancel" onClick={stopReview} />
      </div>
    );
  return (
    <div class="column invitation">
      <ChartSpline size={32} aria-hidden="true" />
      <h2>Learn from a game</h2>
      <p class="faint">Damier marks the mistakes, finds the move that lost it, and lets you try each one again.</p>
      <div class="row">
        {plies > 0 && <Button kind="primary" label="Review this game" onClick={startReview} />}
        <Button icon={plies > 0 ? undefined : FolderOpen} label="Open a game" onClick={() => show({ kind: "open" })} />
      </div>
    </div>
  );
}

function PlayerSummary({ colour }: { colour: Colour }) {
  const poor = poorMovesOf(colour);
  const counts = (["blunder", "mistake", "inaccuracy", "sound"] as const).flatMap((grade) => {
    const count = poor.filter((ply) => ply.grade === grade).length;
    return count > 0 ? counted(count, gradeNames[grade][0], gradeNames[grade][1]) : [];
  });
  return (
    <section class="summary" aria-label={`${capitalised(colour)}'s play`}>
      <Dot colour={colour} />
      <b>{playerName(studyRecord.value.heading, colour)}</b>
      <small>{counts.join(", ") || "No mistakes"}</small>
      {poor.length > 0 && (
        <Button
          kind={colour === studyBottom.value ? "primary" : "plain"}
          icon={Puzzle}
          label="Try again"
          onClick={() => startPuzzles(colour)}
        />
      )}
    </section>
  );
}

function Report({ plies }: { plies: GradedPly[] }) {
  const { place } = study.value;
  const losing = plies.find((ply) => ply.isLosing);
  const title = losing ? `${numbered(losing)} lost the game` : "No move lost the game";
  const advice = losing?.better && `${capitalised(losing.mover)} should have played ${losing.better.text}.`;
  return (
    <>
      <Status aria-label="Verdict" title={title} detail={advice ?? resultNames[studyRecord.value.heading.result]}>
        {losing && <Button label="Show" onClick={() => goToPlace(losing.previous)} />}
      </Status>
      <ReviewGraph plies={plies} place={place} />
      {colours.map((colour) => (
        <PlayerSummary key={colour} colour={colour} />
      ))}
      <section class="marked" aria-label="Marked moves">
        {plies.filter(isPoor).map((ply) => (
          <button
            key={ply.place}
            type="button"
            class="row"
            aria-current={ply.previous === place}
            onClick={() => goToPlace(ply.previous)}
          >
            <Dot colour={ply.mover} />
            <b class={ply.grade}>{numbered(ply) + gradeNames[ply.grade][2]}</b>
            <small class="wide">Better: {ply.better?.text}</small>
            <ScoreChip score={ply.score} />
          </button>
        ))}
      </section>
    </>
  );
}

export function ReviewScreen() {
  if (session.value) return <PuzzleScreen />;
  const plies = review.value;
  const { place } = study.value;
  const position = studyPosition.value;
  // The choice that the player is about to get wrong.
  const coming = plies?.find((ply) => ply.previous === place && !ply.setUp && isPoor(ply));
  const played = position.moves.find(({ text }) => text === coming?.text);
  const arrows: Arrow[] =
    coming?.better && played
      ? [
          { path: coming.better.path, kind: "best" },
          { path: played.path, kind: "poor" },
        ]
      : [];
  const score = coming?.bestScore ?? plies?.find((ply) => ply.place === place)?.score ?? plies?.[0]?.bestScore;
  function explore(move: string) {
    playInStudy(move);
    if (!review.value || study.value.place.includes(".")) goTo("analyse");
  }
  const board = (
    <>
      {plies && <EvaluationBar score={score} bottom={studyBottom.value} />}
      <GameBoard position={position} bottom={studyBottom.value} arrows={arrows} onMove={explore} />
    </>
  );
  return (
    <Table name="review" board={board} bars={<StudyStepper onMove={explore} />}>
      <WhichGame />
      {plies ? <Report plies={plies} /> : <Invitation />}
    </Table>
  );
}
