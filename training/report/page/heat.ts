// The colouring of a heat map's cells, and its scale.

import { element, styled } from "./dom";

/**
 * A value beyond the scale would look like one at its end, so its cell gets a mark.
 * @param heat The scale runs from -1 to 1.
 */
export function heated<Cell extends HTMLElement>(cell: Cell, heat: number, description: string) {
  const isClipped = Math.abs(heat) > 1 + 1e-9;
  cell.classList.add("heated");
  cell.classList.toggle("clipped", isClipped);
  cell.title = isClipped ? `${description}, beyond the colour scale` : description;
  return styled(cell, { heat: Math.min(1, Math.abs(heat)), tint: heat < 0 ? "var(--cold)" : "var(--hot)" });
}

/** A cell that has no value is hatched, since any plain colour would look like one. */
export function emptied<Cell extends HTMLElement>(cell: Cell, description: string) {
  cell.classList.add("empty");
  cell.title = description;
  return cell;
}

/**
 * The scale below a picture, with a key to the marks that the picture has.
 * `empty` says what hatching means.
 */
export function scaleOf(
  picture: HTMLElement,
  { low, high, isTwoSided, empty = "" }: { low: string; high: string; isTwoSided?: boolean; empty?: string },
) {
  const marks = Object.entries({ clipped: "beyond the scale", empty })
    .filter(([mark, meaning]) => meaning && picture.querySelector(`.${mark}`))
    .map(([mark, meaning]) => element("span", "", element("span", `swatch ${mark}`), meaning));
  return [
    element("div", "row scale note", low, element("span", isTwoSided ? "two-sided" : ""), high),
    element("div", "marks note", ...marks),
  ];
}
