// The colouring of a heat map's cells, and its scale.

import { element, styled } from "#dom";

/**
 * A value beyond the scale would look like one at its end, so its cell gets a mark.
 * @template {HTMLElement} Cell
 * @param {Cell} cell
 * @param {number} heat The scale runs from -1 to 1.
 * @param {string} description
 */
export function heated(cell, heat, description) {
  const isClipped = Math.abs(heat) > 1 + 1e-9;
  cell.classList.add("heated");
  cell.classList.toggle("clipped", isClipped);
  cell.title = isClipped ? `${description}, beyond the colour scale` : description;
  return styled(cell, { heat: Math.min(1, Math.abs(heat)), tint: heat < 0 ? "var(--cold)" : "var(--hot)" });
}

/**
 * A cell that has no value is hatched, since any plain colour would look like one.
 * @template {HTMLElement} Cell
 * @param {Cell} cell
 * @param {string} description
 */
export function emptied(cell, description) {
  cell.classList.add("empty");
  cell.title = description;
  return cell;
}

/**
 * The scale below a picture, with a key to the marks that the picture has.
 * @param {HTMLElement} picture
 * @param {{low: string, high: string, isTwoSided?: boolean, empty?: string}} scale `empty` says what hatching means.
 */
export function scaleOf(picture, { low, high, isTwoSided, empty = "" }) {
  const marks = Object.entries({ clipped: "beyond the scale", empty })
    .filter(([mark, meaning]) => meaning && picture.querySelector(`.${mark}`))
    .map(([mark, meaning]) => element("span", "", element("span", `swatch ${mark}`), meaning));
  return [
    element("div", "scale note", low, element("span", isTwoSided ? "two-sided" : ""), high),
    element("div", "marks note", ...marks),
  ];
}
