// Which games of a list the person wants to see.

import type { Heading, Result } from "../../binding/calls";
import { colours, opponent, winFor } from "../words";

/** For the player whom the filter's words name. */
export const outcomeNames = { won: "The player won", drew: "The player drew", lost: "The player lost" };
export const isOutcome = (result: string): result is keyof typeof outcomeNames => result in outcomeNames;

/** An empty part lets every game pass. */
export interface Filter {
  /** Each is in a player's name or the event. */
  words: string;
  result: Result | keyof typeof outcomeNames | "";
}

/** Without accents, and in one letter case. */
const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase();

/** The player whose name has all the words, or else the first word that is in a name: "tinsley chinook" is Tinsley. */
function namedIn(heading: Heading, words: string[]) {
  const withAll = (some: string[]) =>
    colours.filter((colour) => some.every((word) => folded(heading[colour]).includes(word)));
  return [words, ...words.map((word) => [word])].map(withAll).find((named) => named.length > 0) ?? [];
}

export function passes({ words: text, result }: Filter) {
  const words = folded(text).split(/\s+/).filter(Boolean);
  return (heading: Heading) => {
    const names = words.length > 0 ? folded(`${heading.black} ${heading.white} ${heading.event}`) : "";
    if (!words.every((word) => names.includes(word))) return false;
    if (!isOutcome(result)) return result === "" || result === heading.result;
    return namedIn(heading, words).some(
      (colour) => heading.result === { won: winFor(colour), drew: "1/2-1/2", lost: winFor(opponent(colour)) }[result],
    );
  };
}
