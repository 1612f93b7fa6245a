// The game that the person is playing in this tab.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Colour, Cursor, Ending } from "../../binding/calls";
import { ask } from "../../binding/rules";
import {
  type Clock,
  endingTags,
  type Game,
  lastPlaceOf,
  type Match,
  mainLineOf,
  newGame,
  recordOf,
  type Terms,
} from "../library/game";
import { newId, pageId } from "../library/ids";
import { games, save } from "../library/library";
import { inherited, tabStorage } from "../library/web_storage";
import { capitalised, colours, opponent, resultNames, winFor } from "../words";
import { announcement } from "./notices";
import { goTo } from "./view";

export const DEFAULT_LEVEL = 3;
const usualTerms: Terms = { person: "black", level: DEFAULT_LEVEL, champion: null, clock: null };

export const isPersons = ({ person }: Terms, colour: Colour) => person !== opponent(colour);
export const bottomFor = (terms: Terms | null): Colour => (terms?.person === "white" ? "white" : "black");

function nameOf(terms: Terms, colour: Colour) {
  if (terms.person === "both") return capitalised(colour);
  return terms.person === colour ? "You" : `${terms.champion?.name ?? "Damier"} level ${terms.level}`;
}

function gameFrom(terms: Terms, start: Cursor): Game {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => `${part}`.padStart(2, "0"));
  const givenPlies = ask("heading", start).plies;
  const tags = Object.entries({
    Event: "Casual game",
    Date: date.join("."),
    ...Object.fromEntries(colours.map((colour) => [capitalised(colour), nameOf(terms, colour)])),
    DamierBallotPlies: givenPlies > 0 ? `${givenPlies}` : "",
  });
  const { pdn } = ask("tag", { ...start, tags: [...tags, ...endingTags(ask("position", start).ending)] });
  return newGame(newId(), pdn, { ...terms, givenPlies, page: pageId });
}

const onBoard = (game: Game) => ({ game, bottom: bottomFor(game.match) });
const offered = (level = DEFAULT_LEVEL) => onBoard(gameFrom({ ...usualTerms, level }, ask("newGame", {})));

/** The page that this tab had before its reload. */
const pageBefore = tabStorage.read<string>("tab.page");
tabStorage.write("tab.page", pageId);

/** The game stands here as it was opened, for as long as the library has none of its id. */
const chosen = inherited("tab.match", offered(), ({ game, bottom }) => {
  const kept = games.peek().get(game.id);
  const record = recordOf((kept ?? game).pdn);
  if (!kept && game.match) return { game: gameFrom(game.match, { pdn: game.pdn, place: lastPlaceOf(record) }), bottom };
  return pageBefore || record.heading.result === "*" ? { game, bottom } : offered(game.match?.level);
});

export const matchGame = computed(() => games.value.get(chosen.value.game.id) ?? chosen.value.game);
export const match = computed((): Match => matchGame.value.match ?? { ...usualTerms, givenPlies: 0, page: "" });
export const matchBottom = computed(() => chosen.value.bottom);

const pdn = computed(() => matchGame.value.pdn);
export const matchRecord = computed(() => recordOf(pdn.value));
/** At the last move. */
export const matchCursor = computed(() => ({ pdn: pdn.value, place: lastPlaceOf(matchRecord.value) }));
export const matchPosition = computed(() => ask("position", matchCursor.value));
export const isOver = computed(() => matchRecord.value.heading.result !== "*");
export const isPlayedHere = computed(() => match.value.page === pageId);
/** Changes with each move, take-back, result and game, and with no note. */
export const turn = computed(() => `${matchGame.value.id} ${mainLineOf(matchRecord.value)}`);

/** The place of an earlier move that the person is looking at. */
export const lookingAt = signal<string | null>(null);
/** The milliseconds of this turn that the game's clock does not have yet. */
export const turnTime = signal(0);

export function timeLeft({ turns, spent }: Clock, colour: Colour) {
  const used = colour === matchPosition.value.side ? spent + turnTime.value : 0;
  return Math.max(0, (turns.at(-1)?.[colour] ?? 0) - used);
}

/** Whatever the person does to a match makes this the page that runs it. */
function change(changed: Pick<Cursor, "pdn">, clockAfter: (clock: Clock) => Partial<Clock>) {
  const { clock } = match.value;
  const next = clock && { ...clock, spent: clock.spent + turnTime.value, ...clockAfter(clock) };
  batch(() => {
    turnTime.value = 0;
    save(matchGame.value, { pdn: changed.pdn, match: { ...match.value, clock: next, page: pageId } });
  });
}

export const playHere = () => change(matchGame.value, () => ({}));

export function storeClock() {
  if (turnTime.peek() > 0) playHere();
}

export function flipMatch() {
  chosen.value = { ...chosen.value, bottom: opponent(matchBottom.value) };
}

function putOnBoard(game: Game) {
  storeClock();
  chosen.value = onBoard(game);
  goTo("play");
}

export const startMatch = (terms: Terms, start: Cursor) => putOnBoard(gameFrom(terms, start));

export function continueMatch(game: Game) {
  putOnBoard(game);
  playHere();
}

export function playInMatch(move: string) {
  if (isOver.value) throw new Error("the game is over");
  const cursor = ask("play", { ...matchCursor.value, moves: [move] });
  const { side } = matchPosition.value;
  change(ask("tag", { ...cursor, tags: endingTags(ask("position", cursor).ending) }), (clock) => {
    const times = { black: timeLeft(clock, "black"), white: timeLeft(clock, "white") };
    return { turns: [...clock.turns, { ...times, [side]: times[side] + clock.increment }], spent: 0 };
  });
}

function end(ending: Ending) {
  if (isOver.value) return;
  change(ask("tag", { ...matchCursor.value, tags: endingTags(ending) }), () => ({}));
  announcement.value = `${resultNames[ending.result]}. ${ending.reason}.`;
}

export const agreeDraw = () => end({ result: "1/2-1/2", reason: "The players agreed to a draw" });
export const forfeit = (loser: Colour, how: "resigned" | "ran out of time") =>
  end({ result: winFor(opponent(loser)), reason: `${capitalised(loser)} ${how}` });

/** The person's last move, which a take-back removes with all after it. */
export const moveToTakeBack = computed(() => {
  const plies = isOver.value ? [] : matchRecord.value.line.plies.slice(match.value.givenPlies);
  return plies.findLast((ply) => isPersons(match.value, ply.mover));
});

export function takeBack() {
  const ply = moveToTakeBack.value;
  if (!ply) return;
  const plies = matchRecord.value.heading.plies - Number(ply.place);
  change(ask("takeBack", { pdn: pdn.value, place: ply.place }), ({ turns }) => ({
    turns: turns.slice(0, Math.max(1, turns.length - plies)),
    spent: 0,
  }));
}

if (!isOver.value && match.value.page === pageBefore) playHere();
effect(() => {
  turn.value;
  isPlayedHere.value;
  turnTime.value = 0;
  lookingAt.value = null;
});
effect(() => {
  if (matchGame.value.isDeleted) chosen.value = offered(match.value.level);
});
