// The board's geometry. Squares go by their numbers, 1 to 32; rows and columns count from Black's back row.

import { element, styled } from "#dom";

export const squares = Array.from({ length: 32 }, (_, index) => index + 1);

/** @param {number} square */
export function placeOf(square) {
  const top = Math.floor((square - 1) / 4);
  return { top, left: 2 * ((square - 1) % 4) + 1 - (top % 2) };
}

/**
 * The square that a hop from one to the other jumps over.
 * @param {number} from
 * @param {number} to
 */
export function squareBetween(from, to) {
  const [start, end] = [placeOf(from), placeOf(to)];
  return 2 * (start.top + end.top) + Math.floor((start.left + end.left) / 4) + 1;
}

/**
 * Puts a square, a piece or a sub-board's frame in its place.
 * @template {HTMLElement} Thing
 * @param {Thing} thing
 * @param {{top: number, left: number, size?: number}} place
 * @param {boolean} blackIsNear
 */
export function put(thing, { top, left, size = 1 }, blackIsNear = true) {
  const seen = (/** @type {number} */ line) => (blackIsNear ? 8 - size - line : line);
  return styled(thing, { row: seen(top), column: seen(left), size });
}

/**
 * @param {(square: number) => HTMLElement} draw
 * @param {boolean} blackIsNear
 */
export function board(draw, blackIsNear = true) {
  const drawn = squares.map((square) => {
    const cell = put(draw(square), placeOf(square), blackIsNear);
    cell.classList.add("square");
    cell.dataset.square = String(square);
    return cell;
  });
  return element("div", "board", ...drawn);
}
