// What the engine, the tables, the book and the open file say about the position on the analysis board.

import { BookOpen, Database, Library, type LucideIcon } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Move, PlayedMove, Result } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { findings, isEngineOn, lineCount } from "../state/analysis";
import { collection, listFileGames, noFilter } from "../state/collection";
import { playInStudy, studyPosition } from "../state/study";
import { boundTo, Switch } from "../widgets/controls";
import { Chances, ScoreChip } from "../widgets/score";
import { counted, resultNames } from "../words";

const MAX_PLIES_OF_A_LINE = 10;

function speedText(nodesPerSecond: number) {
  return nodesPerSecond >= 1e6 ? `${(nodesPerSecond / 1e6).toFixed(1)} M` : `${Math.round(nodesPerSecond / 1e3)} k`;
}

const knownResults: Partial<Record<Result, string>> = {
  "1-0": "A known win for Black",
  "0-1": "A known win for White",
  "1/2-1/2": "A known draw",
};

export function EngineLines() {
  const { ending, moves } = studyPosition.value;
  const { best, result = "*", isDone } = findings.value ?? {};
  const known = knownResults[result];
  const score = best?.lines[0]?.score;
  return (
    <section class="engine" aria-label="Engine">
      <header class="row">
        <Switch label="Engine" {...boundTo(isEngineOn)} />
        {best && (
          <small>
            Depth {best.depth}
            {!isDone && ` · ${speedText(best.nodesPerSecond)} nodes/s`}
          </small>
        )}
      </header>
      {ending && (
        <p>
          <b>{moves.length > 0 ? "A draw can be claimed" : resultNames[ending.result]}.</b> {ending.reason}.
        </p>
      )}
      {isEngineOn.value && moves.length > 0 && (
        // It keeps its height while it waits, so that the moves below stay where they are.
        <div class="lines" style={{ "--lines": lineCount.value }}>
          {known ? <b class="row chances">{known}</b> : score && <Chances chances={score.chances} />}
          {best?.lines.map((line, rank) => (
            <div key={rank} class="row line">
              <ScoreChip score={line.score} />
              {line.moves.slice(0, MAX_PLIES_OF_A_LINE).map((move, ply) => (
                <button
                  key={ply}
                  type="button"
                  class="ply"
                  tabIndex={ply === 0 ? 0 : -1}
                  onClick={() => playInStudy(...line.moves.slice(0, ply + 1).map(({ text }) => text))}
                >
                  {move.text}
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
    </section>
  );
}

interface ChipsProps {
  label: string;
  title?: string;
  icon?: LucideIcon;
  chips: { move: Move; note: string; title?: string }[];
}

/** Moves that a click plays, each with a note. */
export function MoveChips({ label, title, icon: Icon, chips }: ChipsProps) {
  if (chips.length === 0) return null;
  return (
    <section class="row source" aria-label={label} title={title}>
      {Icon && <Icon size={16} aria-hidden="true" />}
      {chips.map(({ move: { text }, note, title }) => (
        <button key={text} type="button" class="chip" title={title} onClick={() => playInStudy(text)}>
          {text} <small>{note}</small>
        </button>
      ))}
    </section>
  );
}

function PlayedMoveRow({ move, games, black, draw, white }: PlayedMove) {
  const label = `${move.text}: ${counted(games, "game")}, ${black} won by Black, ${draw} drawn, ${white} won by White`;
  return (
    <button type="button" title={label} aria-label={label} onClick={() => playInStudy(move.text)}>
      <b>{move.text}</b>
      <small>{games.toLocaleString("en")}</small>
      <span class="results">
        {Object.entries({ black, draw, white }).map(
          ([result, count]) =>
            count > 0 && (
              <span key={result} class={result} style={{ flexGrow: count }}>
                {count.toLocaleString("en")}
              </span>
            ),
        )}
      </span>
    </button>
  );
}

function GamesThatReach({ fen }: { fen: string }) {
  const games = collection.value;
  const found = useMemo(() => {
    const request = games && { handle: games.handle, fen };
    return request && { count: ask("gamesThatReach", request).length, moves: ask("movesPlayed", request) };
  }, [games, fen]);
  if (!games || !found?.count) return null;
  return (
    <>
      <div class="row source">
        <Library size={16} aria-hidden="true" />
        <button type="button" class="chip" onClick={() => listFileGames({ ...noFilter, fen })}>
          {counted(found.count, "game")} <small>in {games.name}</small>
        </button>
      </div>
      <section class="played" aria-label="Moves in the file">
        {found.moves.map((each) => (
          <PlayedMoveRow key={each.move.text} {...each} />
        ))}
      </section>
    </>
  );
}

export function KnownMoves() {
  const { book, fen } = studyPosition.value;
  const bookMoves = book.map(({ move, score }) => ({ move, note: score.text }));
  const tableMoves = (findings.value?.tableMoves ?? []).map(({ move, value: { outcome, distance } }) => ({
    move,
    note: { win: "wins", draw: "draws", loss: "loses" }[outcome],
    title: distance > 0 ? `${counted(distance, "ply", "plies")} to the next capture or man's move` : undefined,
  }));
  return (
    <div class="sources">
      <MoveChips label="Book moves" title="The opening book's moves" icon={BookOpen} chips={bookMoves} />
      <MoveChips label="Table moves" title="Each move by the endgame tables" icon={Database} chips={tableMoves} />
      <GamesThatReach fen={fen} />
    </div>
  );
}
