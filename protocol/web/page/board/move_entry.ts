// Follows a move as it is entered square by square, among the legal moves that the engine has listed.
// A trail is the square of the chosen piece and those that it has landed on so far.

import type { Move, Position } from "../../binding/calls";
import { letterOn, withLetter } from "../../shared/geometry";
import type { Highlight } from "./board";

export const movesAlong = (moves: Move[], trail: number[]) =>
  moves.filter(({ path }) => trail.every((square, step) => path[step] === square));

/** The trail after the piece is sent to its next landing, or towards the end of a jump as far as there is one way. */
export function extended(moves: Move[], trail: number[], square: number) {
  if (movesAlong(moves, [...trail, square]).length > 0) return [...trail, square];
  const ending = movesAlong(moves, trail).filter(({ path }) => path.at(-1) === square && path[0] !== square);
  const path = ending[0]?.path;
  const fork = path?.findIndex((landing, step) => ending.some((other) => other.path[step] !== landing));
  return fork === -1 ? path : path?.slice(0, fork);
}

/** The pieces, with the chosen one at the end of its trail. */
export function piecesOn({ pieces }: Position, trail: number[]) {
  const [from, at] = [trail[0], trail.at(-1)];
  return from && at ? withLetter(withLetter(pieces, from, "."), at, letterOn(pieces, from)) : pieces;
}

export function highlightsOf(last: Move | undefined, moves: Move[], trail: number[]) {
  const highlights = new Map<number, Highlight>();
  const mark = (squares: number[], highlight: Highlight) => {
    for (const square of squares) highlights.set(square, highlight);
  };
  mark(last?.path ?? [], "last");
  for (const { path, captured } of movesAlong(moves, trail)) {
    if (trail.length === 0) mark(captured.length > 0 ? path.slice(0, 1) : [], "must-capture");
    else mark(captured.slice(0, trail.length - 1), "jumped");
  }
  mark(trail, "selected");
  if (trail.length > 0)
    for (const { path } of movesAlong(moves, trail)) mark(path.slice(trail.length, trail.length + 1), "target");
  return highlights;
}
