// Moves what release 0.1 kept in localStorage into the library. Its settings and its files are read where they are.

import type { Colour, Cursor, Ending, Line, Review } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { type Champion, endingTags, type Game, type Match, mainLineOf, newGame, recordOf } from "./game";
import { idOf } from "./ids";
import { save } from "./library";
import { browserStorage, tabStorage } from "./web_storage";

/** Its PDN has no result. */
interface OldMatch extends Cursor {
  id: number;
  person: Colour | "both";
  level: number;
  champion: Champion | null;
  clock: Record<Colour | "increment", number> | null;
  bottom: Colour;
  givenPlies: number;
  ending: Ending | null;
}
type OldReview = Omit<Review, "pdn"> & { mainLine: string };

const OLD_KEYS = ["match", "study", "study.earlier", "review", "review.wanted", "puzzles", "filter"];
const OLD_PAGE = "0.1";
const { read, write } = browserStorage;

// Ids come from the contents, so a migration that is cut short, or runs in two tabs, adds nothing twice.
function gameOf({ id, pdn, ending, person, level, champion, clock, givenPlies }: OldMatch): Game {
  const turns = clock && { increment: clock.increment, turns: [{ black: clock.black, white: clock.white }], spent: 0 };
  const match: Match = { person, level, champion, clock: turns, givenPlies, page: OLD_PAGE };
  const whole = ask("tag", { pdn, place: "", tags: endingTags(ending) }).pdn;
  return { ...newGame(`0.1-${idOf(id + whole)}`, whole, match), created: id };
}

/** Whether `line` has every move, mark and word of `part`. */
function holdsLine(line: Line, part: Line): boolean {
  const holdsAll = (lines: Line[], parts: Line[]) => parts.every((each) => lines.some((one) => holdsLine(one, each)));
  const holdsPlies = part.plies.every(({ text, mark, comment, variations }, index) => {
    const ply = line.plies[index];
    return (
      ply?.text === text &&
      [ply.mark, ""].includes(mark) &&
      ply.comment.includes(comment) &&
      holdsAll(ply.variations, variations)
    );
  });
  return (
    holdsPlies &&
    line.preface.includes(part.preface) &&
    line.postscript.includes(part.postscript) &&
    holdsAll(line.tries, part.tries)
  );
}

/** The analysis board kept each step that could be undone, of whatever game. Each game keeps its fullest forms. */
function withStudies(matches: Game[], studies: string[]) {
  const formOf = (game: Game) => ({
    game,
    record: recordOf(game.pdn),
    tags: game.pdn.split("\n\n")[0]?.replace(/\n\[Analysis .*/, ""),
  });
  type Form = ReturnType<typeof formOf>;
  const holds = (whole: Form, part: Form) => whole.tags === part.tags && holdsLine(whole.record.line, part.record.line);
  const forms = matches.map(formOf);
  let last: Game | undefined;
  for (const [index, pdn] of studies.entries()) {
    const form = formOf({ ...newGame(`0.1-${idOf(pdn)}`, pdn), created: Date.now() - studies.length + index });
    const isGrownFrom = (old: Form) =>
      holds(form, old) && (!old.game.match || mainLineOf(old.record) === mainLineOf(form.record));
    const same = forms.find(isGrownFrom);
    if (same) Object.assign(same, form, { game: { ...same.game, pdn, isDeleted: false } });
    const kept = same ?? forms.find((other) => holds(other, form)) ?? form;
    if (kept === form) forms.push(form);
    // A game of a file that was only looked at would crowd the list, and is put where it can be restored.
    const { hasNotes, black, event } = form.record.heading;
    if (kept === form && !hasNotes && (black || event) && index < studies.length - 1) form.game.isDeleted = true;
    last = kept.game;
  }
  const blank = ask("newGame", {}).pdn;
  return { games: forms.map(({ game }) => game).filter(({ pdn }) => pdn !== blank), study: last };
}

/** It did not know the result that it was made for, and with another it may have missed the losing move. */
function reviewFor({ pdn }: Game, old: OldReview | undefined): Game["review"] {
  const record = recordOf(pdn);
  const { result } = record.heading;
  const mainLine = mainLineOf(record);
  const isDoubtful = old?.losingPly === null && (result === "1-0" || result === "0-1");
  return old && `${old.mainLine} ${result}` === mainLine && !isDoubtful ? { ...old, mainLine } : null;
}

/** What could not be read then is kept as its text, which Save all gives back. */
function readable<Old extends Cursor>(olds: Old[], unreadable: Game[]) {
  return olds.filter(({ pdn }) => {
    try {
      return recordOf(pdn);
    } catch {
      unreadable.push(newGame(`0.1-${idOf(`${pdn}`)}`, `${pdn}`));
      return false;
    }
  });
}

function showAsBefore(match: OldMatch | undefined, study: Game | undefined, cursor: Cursor | undefined) {
  const keep = (key: string, value: unknown) => {
    write(key, value);
    tabStorage.write(key, [value]);
  };
  if (match) keep("tab.match", { game: gameOf(match), bottom: match.bottom });
  tabStorage.write("tab.page", OLD_PAGE);
  keep("tab.file", "collection");
  write("files", ["collection", ...(read<string[]>("files") ?? [])]);
  if (!study || !cursor) return;

  keep("tab.study", { id: study.id, pdn: cursor.pdn, place: cursor.place, row: null });
  const filter = read<{ words: string; result: string; byPosition: boolean }>("filter");
  const fen = filter?.byPosition ? ask("position", cursor).fen : "";
  if (filter) keep("tab.filter", { words: filter.words, result: filter.result, fen });
  const puzzles = read<{ mainLine: string }>("puzzles");
  if (puzzles && study.review?.mainLine.startsWith(puzzles.mainLine))
    keep("tab.puzzles", { ...puzzles, id: study.id, mainLine: study.review.mainLine });
}

export async function migrate() {
  const gameKeys = browserStorage.keysStartingWith("game.");
  const [present, cursor] = [read<OldMatch>("match"), read<Cursor>("study")];
  if (!present && !cursor && gameKeys.length === 0) return;

  const unreadable: Game[] = [];
  const past = readable(
    gameKeys.flatMap((key) => read<OldMatch>(key) ?? []),
    unreadable,
  );
  const [match] = readable(present ? [present] : [], unreadable);
  const hasBegun = match && (match.ending || recordOf(match.pdn).heading.plies > match.givenPlies);
  const matches = new Map([...past, ...(hasBegun ? [match] : [])].map(gameOf).map((game) => [game.id, game]));
  const studies = readable([...(read<Cursor[]>("study.earlier") ?? []), ...(cursor ? [cursor] : [])], unreadable);
  const { games, study } = withStudies(
    [...matches.values()],
    studies.map(({ pdn }) => pdn),
  );
  const oldReview = read<OldReview>("review");
  for (const game of games) game.review = reviewFor(game, oldReview);

  const outcomes = await Promise.all([...games, ...unreadable].map((game) => save(game)));
  showAsBefore(match, study, studies.at(-1));
  if (outcomes.every(Boolean)) for (const key of [...OLD_KEYS, ...gameKeys]) write(key, undefined);
}
