// The squares and pieces, and the ways to point at them. It knows nothing of moves.

import { type ComponentChildren, h, type RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Colour } from "../../binding/calls";
import { discOf } from "../../shared/disc";
import { type Cell, cellOf, letterOn, squareAt, squares, translation } from "../../shared/geometry";
import { showsNumbers } from "../state/view";
import { pieceNames } from "../words";

/** How a square is picked out. */
export type Highlight = "last" | "selected" | "target" | "must-capture" | "jumped";

const spokenHighlights: Partial<Record<Highlight, string>> = {
  selected: "selected",
  target: "can move here",
  "must-capture": "can capture",
  jumped: "captured",
};

interface Props {
  pieces: string;
  bottom: Colour;
  highlights?: Map<number, Highlight>;
  /** A square is pressed by the pointer or the keyboard. It returns whether the piece there may be dragged. */
  onPress: (square: number) => boolean;
  /** A dragged piece is let go: on its own square, on another, or on none. */
  onRelease?: (square: number | undefined) => void;
  onCancel?: () => void;
  element?: RefObject<HTMLFieldSetElement | null>;
  children?: ComponentChildren;
}

/** A row has a dark square in every other column, so going up or down also goes one column aside, and back. */
function squareTowards(key: string, { x, y }: Cell, bottom: Colour) {
  const cells: Record<string, Cell> = {
    ArrowLeft: { x: x - 2, y },
    ArrowRight: { x: x + 2, y },
    ArrowUp: { x: x ^ 1, y: y - 1 },
    ArrowDown: { x: x ^ 1, y: y + 1 },
  };
  return cells[key] && squareAt(cells[key], bottom);
}

/** The piece that a position has on a square, drawn at a cell. */
export const pieceAt = (cell: Cell, square: number, pieces: string, kind: string) => (
  <div key={`piece ${square}`} class={kind} style={{ translate: translation(cell) }} data-square={square}>
    {discOf(letterOn(pieces, square), h)}
  </div>
);

export function Board({ pieces, bottom, highlights, onPress, onRelease, onCancel, element, children }: Props) {
  const [focused, setFocused] = useState(bottom === "black" ? 11 : 22);
  const [drag, setDrag] = useState<{ square: number; to?: Cell } | null>(null);

  function pointedAt(event: PointerEvent & { currentTarget: HTMLElement }): Cell {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    return { x: (8 * (event.clientX - left)) / width, y: (8 * (event.clientY - top)) / width };
  }

  return (
    <fieldset
      class="board"
      aria-label="Board"
      ref={element}
      // The focus stays where it is, so that the arrow keys still step through the game.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => {
        if (event.button !== 0 || !event.isPrimary) return;
        const square = squareAt(pointedAt(event), bottom);
        if (square === undefined) return onCancel?.();
        if (!onPress(square)) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ square });
      }}
      onPointerMove={(event) => {
        if (!drag || !event.isPrimary) return;
        const { x, y } = pointedAt(event);
        const within = (along: number) => Math.min(7.25, Math.max(-0.25, along - 0.5));
        setDrag({ ...drag, to: { x: within(x), y: within(y) } });
      }}
      onPointerUp={(event) => {
        if (!event.isPrimary) return;
        if (drag) onRelease?.(squareAt(pointedAt(event), bottom));
        setDrag(null);
      }}
      onPointerCancel={() => setDrag(null)}
      onKeyDown={(event) => {
        if (!event.key.startsWith("Arrow")) return;
        event.preventDefault();
        const next = squareTowards(event.key, cellOf(focused, bottom), bottom);
        event.currentTarget.querySelector<HTMLElement>(`.square[data-square="${next}"]`)?.focus();
      }}
    >
      {squares.map((square) => {
        const highlight = highlights?.get(square);
        const words = [square, pieceNames[letterOn(pieces, square)], highlight && spokenHighlights[highlight]];
        return (
          <button
            key={square}
            type="button"
            class={`square ${highlight ?? ""}`}
            style={{ translate: translation(cellOf(square, bottom)) }}
            data-square={square}
            aria-label={words.filter(Boolean).join(", ")}
            tabIndex={square === focused ? 0 : -1}
            onFocus={() => setFocused(square)}
            // A click without a count comes from the keyboard or a screen reader.
            onClick={(event) => event.detail === 0 && onPress(square)}
          >
            {showsNumbers.value && <span>{square}</span>}
          </button>
        );
      })}
      {squares
        .filter((square) => letterOn(pieces, square) !== ".")
        .map((square) => {
          const dragged = drag?.square === square ? drag.to : undefined;
          const kind = `piece ${dragged ? "dragged" : (highlights?.get(square) ?? "")}`;
          return pieceAt(dragged ?? cellOf(square, bottom), square, pieces, kind);
        })}
      {children}
    </fieldset>
  );
}
