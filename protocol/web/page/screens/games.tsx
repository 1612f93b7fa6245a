// The library's games, and the open file's.

import { CircleCheck, Download, FolderOpen, Puzzle, Trash2, X } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Heading } from "../../binding/calls";
import type { Game } from "../library/game";
import { askForPersistence, mayBeEvicted } from "../library/persistence";
import { solvedProblems } from "../library/solved";
import { ofThisTab } from "../library/web_storage";
import {
  type Collection,
  closeCollection,
  collection,
  fileListPlace,
  filter,
  foundGames,
  listFileGames,
  listTop,
  openedIndex,
  openFileGame,
  shelf,
} from "../state/collection";
import { openFiles } from "../state/exchange";
import { type Filter, passes } from "../state/filter";
import { continueMatch } from "../state/match";
import { deletedGames, deleteGame, EVICTION_WARNING, headingOf, ownGames, restore, saveAll } from "../state/own_games";
import { foundProblems } from "../state/problems";
import { startProblem } from "../state/puzzles";
import { openGame, studyId, studyPosition } from "../state/study";
import { Button, boundTo, Choice, FileButton, named, Switch } from "../widgets/controls";
import { NoticeBar } from "../widgets/notice_bar";
import { counted } from "../words";
import { Filters, GameRow, Rows, Shelf } from "./game_list";

const GAMES_WORTH_A_FILTER = 8;

const ownFilter = ofThisTab<Filter>("tab.ownFilter", { words: "", result: "" });
const ownListPlace = ofThisTab("tab.ownList", listTop);

function OwnGame({ game }: { game: Game }) {
  const heading = headingOf(game);
  return (
    <GameRow heading={heading} isOpen={game.id === studyId.value} onOpen={() => openGame(game)}>
      {game.match && heading.result === "*" && <Button label="Continue" onClick={() => continueMatch(game)} />}
      <Button kind="icon" icon={Trash2} label="Delete the game" onClick={() => deleteGame(game)} />
    </GameRow>
  );
}

function DeletedGames() {
  const games = deletedGames.value;
  if (games.length === 0) return null;
  return (
    <details>
      <summary class="faint">{counted(games.length, "deleted game")}</summary>
      <Rows
        items={games}
        place={ownListPlace}
        row={(game) => (
          <GameRow key={game.id} heading={headingOf(game)}>
            <Button label="Restore" onClick={() => restore(game)} />
          </GameRow>
        )}
      />
    </details>
  );
}

function OwnGames() {
  const all = ownGames.value;
  const wanted = ownFilter.value;
  const isNarrowed = Boolean(wanted.words || wanted.result);
  const isWanted = passes(wanted);
  const found = isNarrowed ? all.filter((game) => isWanted(headingOf(game))) : all;
  useLayoutEffect(() => void (all.length > 0 && askForPersistence()), [all]);
  return (
    <Shelf label="Your games" isChosen={shelf.value === "library"} place={ownListPlace}>
      <header class="row">
        <h2 class="wide">Your games</h2>
        {all.length > 0 && <Button icon={Download} label="Save all" onClick={saveAll} />}
      </header>
      {all.length === 0 && (
        <p class="faint">Every game that you play, annotate or review is kept here, in this browser.</p>
      )}
      {all.length > 0 && mayBeEvicted.value && <small>{EVICTION_WARNING}</small>}
      {(isNarrowed || all.length >= GAMES_WORTH_A_FILTER) && (
        <Filters {...boundTo(ownFilter)} found={found.length} all={all.length} />
      )}
      <Rows items={found} place={ownListPlace} row={(game) => <OwnGame key={game.id} game={game} />} />
      <DeletedGames />
    </Shelf>
  );
}

const isSolved = (heading?: Heading) => solvedProblems.value.has(heading?.problem ?? "");

function ProblemsBar({ headings }: { headings: Heading[] }) {
  const problems = foundProblems.value;
  const unsolved = problems.filter((index) => !isSolved(headings[index]));
  const first = unsolved[0] ?? problems[0];
  if (first === undefined) return null;
  return (
    <section class="row" aria-label="Problems">
      <Button kind="primary" icon={Puzzle} label="Try the problems" onClick={() => startProblem(first)} />
      <span class="faint">
        {(problems.length - unsolved.length).toLocaleString("en")} of {problems.length.toLocaleString("en")} solved
      </span>
    </section>
  );
}

const fileRow = (index: number, heading?: Heading) =>
  heading && (
    <GameRow key={index} heading={heading} isOpen={index === openedIndex.value} onOpen={() => openFileGame(index)}>
      {heading.problem && (
        <Button
          kind="icon"
          icon={isSolved(heading) ? CircleCheck : Puzzle}
          label={isSolved(heading) ? "Solved: try it again" : "Try the problem"}
          onClick={() => startProblem(index)}
        />
      )}
    </GameRow>
  );

function FileGames({ headings, faults, note }: Collection) {
  const narrow = (changes: Partial<typeof filter.value>) => listFileGames({ ...filter.value, ...changes });
  // The position is the one of the moment when it was asked for, so the list stays while its games are played through.
  const { fen } = filter.value;
  const onBoard = studyPosition.value.fen;
  const reaches = `Reaches the position ${fen && fen !== onBoard ? "that you chose" : "on the analysis board"}`;
  return (
    <>
      <Filters value={filter.value} onChange={narrow} found={foundGames.value.length} all={headings.length}>
        <Switch label={reaches} value={fen !== ""} onChange={(isOn) => narrow({ fen: isOn ? onBoard : "" })} />
      </Filters>
      <ProblemsBar headings={headings} />
      {note && <p class="faint">{note}</p>}
      {faults.length > 0 && (
        <details>
          <summary class="fault">{counted(faults.length, "fault")}. A game is kept as far as it could be read.</summary>
          <pre>{faults.join("\n")}</pre>
        </details>
      )}
      <Rows items={foundGames.value} place={fileListPlace} row={(index) => fileRow(index, headings[index])} />
    </>
  );
}

export function GamesScreen() {
  const games = collection.value;
  return (
    <main class="shelves">
      <Choice label="List" hidesLabel options={named({ library: "Your games", file: "File" })} {...boundTo(shelf)} />
      <OwnGames />
      <Shelf label="File" isChosen={shelf.value === "file"} place={fileListPlace} contents={games}>
        <header class="row">
          <h2 class="wide">{games?.name ?? "A file of games"}</h2>
          <FileButton kind={games ? "icon" : "plain"} icon={FolderOpen} label="Open a file" onFiles={openFiles} />
          {games && <Button kind="icon" icon={X} label="Close the file" onClick={closeCollection} />}
        </header>
        {games ? (
          <FileGames {...games} />
        ) : (
          <p class="faint">Open a PDN file, or drop it on the page, to search it by player, result and position.</p>
        )}
      </Shelf>
      <NoticeBar />
    </main>
  );
}
