// What a champion makes of each square and sub-board. Worth and importance keep their span of colour through a run.

import { cellOf, squares } from "../../../protocol/web/shared/geometry";
import { board } from "./board";
import { asOf, type HeatMaps, mean, type Run, report, type SubBoard, sum } from "./data";
import { brief, button, type Content, element, percent, runLabel, styled, whole } from "./dom";
import { emptied, heated, scaleOf } from "./heat";

/**
 * The distance from the middle at which colour is full. It leaves out the few extremes, which would make the rest pale.
 */
function spanOf(distances: number[]) {
  const sorted = distances.toSorted((one, other) => one - other);
  return sorted[Math.floor(0.97 * sorted.length)] || 0.01;
}

function distancesFromMean(values: (number | null)[]) {
  const middle = mean(values);
  return values.filter((value) => value !== null).map((value) => Math.abs(value - middle));
}

function card(title: string, remark: Content, picture: HTMLElement, scale: Parameters<typeof scaleOf>[1]) {
  const heading = element("h3", "", `${title} `, element("small", "", remark));
  return element("figure", "card", heading, picture, ...scaleOf(picture, scale));
}

/** A worth with as many decimals as a square has room for. */
function cellText(value: number) {
  return value.toFixed(Math.max(0, 3 - whole(Math.abs(value)).length));
}

function worthCard(piece: "man" | "king", worth: (number | null)[], span: number) {
  const middle = mean(worth);
  const picture = board((square) => {
    const value = worth[square - 1] ?? null;
    if (value === null) return emptied(element("div"), `Square ${square}: a ${piece} cannot stand here`);
    return heated(element("div", "", cellText(value)), (value - middle) / span, `Square ${square}: ${brief(value)}`);
  });
  picture.classList.add(piece);
  const scale = {
    low: (middle - span).toFixed(2),
    high: (middle + span).toFixed(2),
    isTwoSided: true,
    empty: "cannot stand here",
  };
  return card(`A ${piece}`, `${middle.toFixed(2)} on average`, picture, scale);
}

function squaresIn({ top, left, size }: SubBoard) {
  return squares.filter((square) => {
    const { x, y } = cellOf(square, "white");
    return [y - top, x - left].every((offset) => offset >= 0 && offset < size);
  });
}

/** Each square's share of the importance, where a sub-board's is divided evenly among its squares. */
function attentionOf(importance: number[]) {
  const covered = report.subBoards.map(squaresIn);
  const total = sum(importance) || 1;
  const partsOf = (square: number) =>
    covered.map((inside, node) => (inside.includes(square) ? (importance[node] ?? 0) / inside.length : 0));
  return squares.map((square) => sum(partsOf(square)) / total);
}

/** A cell for each sub-board, and a board that frames the one pointed at: at first the most important. */
function subBoardCards(importance: number[], span: number) {
  const frame = element("div", "window");
  const remark = document.createTextNode("");
  const cells = report.subBoards.map((subBoard, node) => {
    const value = importance[node] ?? 0;
    const inside = squaresIn(subBoard);
    const description = `${subBoard.size}×${subBoard.size}, ${inside[0]} to ${inside.at(-1)}: ${value ? brief(value) : "unused"}`;
    const point = () => {
      for (const other of cells) other.cell.ariaPressed = String(other.cell === cell);
      const { top, left, size } = subBoard;
      styled(frame, { x: 8 - size - left, y: 8 - size - top, size });
      remark.data = description;
    };
    const cell = value ? heated(button("", point), value / span, description) : emptied(button("", point), description);
    cell.addEventListener("pointerenter", point);
    return { cell, size: subBoard.size, point };
  });
  cells[importance.indexOf(Math.max(...importance))]?.point();

  const grids = [3, 4, 5, 6, 7, 8].map((size) => {
    // In reverse, as the player sits at the bottom.
    const members = cells
      .filter((member) => member.size === size)
      .map(({ cell }) => cell)
      .reverse();
    return styled(element("div", "grid", element("small", "", `${size}×${size}`), ...members), { across: 9 - size });
  });

  const attention = attentionOf(importance);
  const most = Math.max(...attention) || 1;
  const picture = board((square) => {
    const share = attention[square - 1] ?? 0;
    return heated(element("div", "", String(square)), share / most, `Square ${square}: ${brief(100 * share)}%`);
  });
  picture.append(frame);
  return [
    card("Sub-boards", "that matter", element("div", "grids", ...grids), {
      low: "0",
      high: brief(span),
      empty: "unused",
    }),
    card("Focus", remark, picture, { low: "0%", high: percent(most) }),
  ];
}

/** Adds a run's row of maps to the page, and returns the way to show a generation in it. */
export function showHeatMaps(parent: HTMLElement, run: Run) {
  const row = parent.appendChild(element("div", "cards maps"));
  const worthSpan = spanOf(run.heatMaps.flatMap(({ man, king }) => [man, king].flatMap(distancesFromMean)));
  const importanceSpan = spanOf(run.heatMaps.flatMap(({ subBoards }) => subBoards));
  let shown: HeatMaps | undefined;
  const heading = (text: string) =>
    report.runs.length > 1
      ? element("h3", "", runLabel(run), " ", element("small", "", text))
      : element("h3", "", text);
  row.append(heading("No champion is there to show."));

  return (generation: number) => {
    const maps = asOf(run.heatMaps, generation) ?? run.heatMaps[0];
    if (!maps || maps === shown) return;
    shown = maps;
    row.replaceChildren(
      heading(`The champion of generation ${whole(maps.generation)}`),
      worthCard("man", maps.man, worthSpan),
      worthCard("king", maps.king, worthSpan),
      ...subBoardCards(maps.subBoards, importanceSpan),
    );
  };
}
