// How the game's things are put into words.

import type { Colour, Heading, Ply, Position, Result } from "../binding/calls";

export const colours = ["black", "white"] as const;
export const opponent = (colour: Colour): Colour => (colour === "black" ? "white" : "black");
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const winFor = (colour: Colour): Result => (colour === "black" ? "1-0" : "0-1");
export const resultNames: Record<Result, string> = {
  "1-0": "Black wins",
  "0-1": "White wins",
  "1/2-1/2": "Draw",
  "*": "No result",
};
export const resultFigures: Record<Result, string> = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "*": "" };

export const pieceNames: Record<string, string> = {
  b: "black man",
  B: "black king",
  w: "white man",
  W: "white king",
  ".": "empty",
};

/** Files write "?" for what is not known. */
export const known = (tag: string) => (/^[?.\s]*$/.test(tag) ? "" : tag);
export const playerName = (heading: Heading, colour: Colour) => known(heading[colour]) || capitalised(colour);

export const hasNames = (heading: Heading) => colours.some((colour) => known(heading[colour]));

export function titleOf(heading: Heading) {
  if (hasNames(heading)) return `${playerName(heading, "black")} – ${playerName(heading, "white")}`;
  return known(heading.event) || "Analysis";
}

/** What tells a game from others of its title. */
export function detailsOf(heading: Heading) {
  const { event, date, opening, plies, firstMover } = heading;
  const length = plies > 0 ? counted(Math.ceil(plies / 2), "move") : `${capitalised(firstMover)} to move`;
  return [hasNames(heading) && known(event), known(date).replace(/(\.\?+)+$/, ""), opening, length]
    .filter(Boolean)
    .join(" · ");
}

export const moveNumber = (ply: Ply) => `${ply.number}${ply.mover === "black" ? "." : "…"}`;
export const numbered = (ply: Ply) => `${moveNumber(ply)} ${ply.text}`;

/** The last move, for a screen reader. */
export function spoken({ last, side, pieces, ending }: Position) {
  if (!last) return `${capitalised(side)} to move.`;
  const { path, captured } = last.move;
  const isCrowned = last.before[(path[0] ?? 0) - 1] !== pieces[(path.at(-1) ?? 0) - 1];
  const parts = [`${capitalised(opponent(side))} ${path.join(" to ")}`];
  if (captured.length > 0) parts.push(`takes ${captured.join(" and ")}`);
  if (isCrowned) parts.push("crowned");
  return `${parts.join(", ")}.${ending ? ` ${resultNames[ending.result]}.` : ""}`;
}
