import type { Colour } from "../../binding/calls";
import { cellOf } from "../../shared/geometry";

export interface Arrow {
  path: number[];
  kind: "best" | "other" | "poor";
}

const HEAD_LENGTH = 0.3;

function ArrowShape({ path, kind, bottom }: Arrow & { bottom: Colour }) {
  const cells = path.map((square) => cellOf(square, bottom));
  const [first, second] = cells;
  const [before, last] = cells.slice(-2);
  if (!first || !second || !before || !last) return null;
  // Every hop is diagonal, so these are steps of 1 or -1 each way.
  const [dx, dy] = [Math.sign(last.x - before.x), Math.sign(last.y - before.y)];
  const start = {
    x: first.x + 0.17 * Math.sign(second.x - first.x),
    y: first.y + 0.17 * Math.sign(second.y - first.y),
  };
  const neck = { x: last.x - HEAD_LENGTH * dx, y: last.y - HEAD_LENGTH * dy };
  const wing = (side: number) => ({ x: neck.x + 0.17 * side * dy, y: neck.y - 0.17 * side * dx });
  const points = (list: { x: number; y: number }[]) => list.map(({ x, y }) => `${x},${y}`).join(" ");
  return (
    <g class={`arrow ${kind}`} data-path={path.join("-")}>
      <polyline points={points([start, ...cells.slice(1, -1), neck])} />
      <polygon points={points([wing(1), last, wing(-1)])} />
    </g>
  );
}

/** The first is drawn on top. */
export function Arrows({ arrows, bottom }: { arrows: Arrow[]; bottom: Colour }) {
  return (
    <svg class="arrows" viewBox="-0.5 -0.5 8 8" aria-hidden="true">
      {arrows.toReversed().map((arrow) => (
        <ArrowShape key={arrow.path.join()} {...arrow} bottom={bottom} />
      ))}
    </svg>
  );
}
