// The drawing of a man or a king, for each page to make SVG elements of in its own way.

type Maker<Shape> = (tag: string, attributes: Record<string, string | number>, ...children: Shape[]) => Shape;

const paints = {
  black: { face: "#302d2b", edge: "#141312", groove: "#ffffff24", gold: "#e9c552" },
  white: { face: "#f8f3e8", edge: "#bfb399", groove: "#6b5a3433", gold: "#b8860f" },
};
const CROWN = { class: "crown", d: "M36 59 32.5 40l10 7.5L50 35l7.5 12.5 10-7.5L64 59z" };

/** @param letter b or w for a man, B or W for a king. */
export function discOf<Shape>(letter: string, make: Maker<Shape>) {
  const colour = letter.toLowerCase() === "b" ? "black" : "white";
  const isKing = letter !== letter.toLowerCase();
  const { face, edge, groove, gold } = paints[colour];
  const ring = (r: number) =>
    make("circle", { cx: 50, cy: 48.5, r, fill: "none", stroke: groove, "stroke-width": 1.8 });
  return make(
    "svg",
    { class: `disc ${colour}`, viewBox: "0 0 100 100", "aria-hidden": "true" },
    make("circle", { cx: 50, cy: 54, r: 39.5, fill: "#0000002b" }),
    make("circle", { cx: 50, cy: 52, r: 38, fill: edge }),
    make("circle", { cx: 50, cy: 48.5, r: 38, fill: face }),
    ring(28.5),
    isKing
      ? make("path", { ...CROWN, fill: gold, stroke: gold, "stroke-width": 2, "stroke-linejoin": "round" })
      : ring(19),
  );
}
