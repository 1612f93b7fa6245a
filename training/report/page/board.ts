// The elements of a board, which the heat maps and the replay fill.

import { type Colour, cellOf, squares, translation } from "../../../protocol/web/shared/geometry";
import { element } from "./dom";

export function put(thing: HTMLElement, square: number, bottom: Colour) {
  thing.style.translate = translation(cellOf(square, bottom));
  thing.dataset.square = String(square);
  return thing;
}

export function board(draw: (square: number) => HTMLElement, bottom: Colour = "black") {
  const drawn = squares.map((square) => put(draw(square), square, bottom));
  for (const square of drawn) square.classList.add("square");
  return element("div", "board", ...drawn);
}

export function svgElement(tag: string, attributes: Record<string, string | number>, ...children: Element[]): Element {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}
