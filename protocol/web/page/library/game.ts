// A game as the library keeps it, and how a change is applied to one that another tab may have changed too.

import type { Colour, Ending, GameRecord, Review } from "../../binding/calls";
import { ask } from "../../binding/rules";

export interface Champion {
  /** Of its file. Every run calls its champion best.net. */
  id: string;
  name: string;
}

/** In milliseconds. */
export interface Clock {
  increment: number;
  /** Each side's time as each turn began. */
  turns: Record<Colour, number>[];
  /** Of the present turn. */
  spent: number;
}

export interface Terms {
  person: Colour | "both";
  level: number;
  champion: Champion | null;
  clock: Clock | null;
}

export interface Match extends Terms {
  /** Those of the ballot, which cannot be taken back. */
  givenPlies: number;
  /** The page in which the person last played it. No other runs its clock or its engine. */
  page: string;
}

export interface Game {
  id: string;
  created: number;
  pdn: string;
  /** Null unless it was played on this board. */
  match: Match | null;
  /** It holds for as long as the game's main line is this one. */
  review: (Omit<Review, "pdn"> & { mainLine: string }) | null;
  isDeleted: boolean;
  /** A version vector: by page, the number of the last of its changes that this has. */
  versions: Record<string, number>;
}

export interface Change {
  page: string;
  number: number;
  before: Game;
  after: Game;
}

export function newGame(id: string, pdn: string, match: Match | null = null): Game {
  return { id, created: Date.now(), pdn, match, review: null, isDeleted: false, versions: {} };
}

export function endingTags(ending: Ending | null): [string, string][] {
  return Object.entries(ending ? { Result: ending.result, Termination: ending.reason } : {});
}

/** The first position, the moves and the result: all that a review or a turn depends on. */
export const mainLineOf = ({ start, line, heading }: GameRecord) =>
  [start, ...line.plies.map((ply) => ply.text), heading.result].join(" ");

export const lastPlaceOf = ({ line }: GameRecord) => line.plies.at(-1)?.place ?? "";
export const recordOf = (pdn: string) => ask("record", { pdn });

/** `theirs`, with the changes that made `mine` of `base`. */
export function mergedPdn(base: string, mine: string, theirs: string) {
  if (theirs === base) return mine;
  return mine === base || mine === theirs ? theirs : ask("merge", { base, mine, theirs });
}

function merged({ before, after }: Change, present: Game): Game {
  const latest = <Key extends keyof Game>(key: Key) =>
    JSON.stringify(after[key]) === JSON.stringify(before[key]) ? present[key] : after[key];
  // A clock belongs to the moves that it has timed.
  const hasGoneOn =
    present.pdn !== before.pdn && mainLineOf(recordOf(present.pdn)) !== mainLineOf(recordOf(before.pdn));
  return {
    ...present,
    pdn: mergedPdn(before.pdn, after.pdn, present.pdn),
    match: hasGoneOn ? present.match : latest("match"),
    review: latest("review"),
    isDeleted: latest("isDeleted"),
  };
}

/** A change that the game has already is left out. */
export function applied(present: Game | undefined, change: Change): Game {
  if (present && (present.versions[change.page] ?? 0) >= change.number) return present;
  const game = present ? merged(change, present) : change.after;
  return { ...game, versions: { ...game.versions, [change.page]: change.number } };
}
