// The charts of the log, with a line for each run.

import { colourName, lastGeneration, mean } from "#data";
import { brief, byId, element, percent, whole } from "#dom";

/**
 * @typedef {import("#data").Run} Run
 * @typedef {{x: number, y: number, measurement?: import("#data").Measurement}} Point
 * @typedef {import("chart.js").Chart<"line", Point[]>} LineChart
 * @typedef {import("chart.js").ChartDataset<"line", Point[]>} Line
 */

/**
 * @typedef {object} Topic
 * @property {string} title
 * @property {string} [unit]
 * @property {(run: Run) => Point[]} points
 * @property {(value: number) => string} [format]
 * @property {(runs: Run[]) => {min: number, max?: number}} [range]
 */

/** @type {typeof import("chart.js").Chart} */
const Chart = Reflect.get(window, "Chart");

/**
 * A column of the log, or one divided by another.
 * @param {string} name
 * @param {string} [divisor]
 * @returns {Topic["points"]}
 */
function column(name, divisor) {
  return ({ figures }) =>
    figures.generation
      .map((x, row) => ({ x, y: (figures[name]?.[row] ?? NaN) / (divisor ? (figures[divisor]?.[row] ?? NaN) : 1) }))
      .filter(({ y }) => Number.isFinite(y));
}

/** @type {Topic} */
const strength = {
  title: "Strength",
  unit: "the champion's score against a piece counter, with 95% intervals",
  points: (run) =>
    run.measurements.map((measurement) => ({ x: measurement.generation, y: measurement.score, measurement })),
  format: percent,
  // In whole tenths, with room for every interval and for the even score.
  range: (runs) => {
    const measurements = runs.flatMap((run) => run.measurements);
    const lowest = measurements.reduce((least, { low }) => Math.min(least, low), 0.4);
    const highest = measurements.reduce((most, { high }) => Math.max(most, high), 0.6);
    return { min: Math.max(0, Math.floor(10 * lowest) / 10), max: Math.min(1, Math.ceil(10 * highest) / 10) };
  },
};

// What every log has. Any other column is a figure of the preset, and gets a chart of its own.
const commonColumns = new Set("generation games seconds black_wins white_wins draws plies champion points".split(" "));

const units = new Map([
  ["king_value", "the champion's, in men"],
  ["step_size", "the champion's geometric mean"],
  ["learning_rate", "the champion's"],
  ["outlook_weight", "of later scores, in a label"],
  ["result_weight", "of the result, in a label"],
  ["loss", "the champion's error in its lessons"],
  ["positions", "gathered to learn from"],
]);

/** @param {Run[]} runs */
function topicsOf(runs) {
  const logged = runs.flatMap((run) => Object.keys(run.figures)).filter((name) => !commonColumns.has(name));
  /** @type {Topic[]} */
  const topics = [
    strength,
    { title: "Draws", unit: "of the tournament's games", points: column("draws", "games"), format: percent },
    ...[...new Set([...units.keys(), ...logged])].map((name) => ({
      title: name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "),
      unit: units.get(name),
      points: column(name),
    })),
    { title: "Game length", unit: "in plies", points: column("plies", "games") },
    { title: "Time", unit: "seconds a generation", points: column("seconds"), range: () => ({ min: 0 }) },
  ];
  return topics.filter((topic) => topic === strength || runs.some((run) => topic.points(run).length > 0));
}

/**
 * A small chart has no room for more points than this, so longer series are shown by the means of their stretches.
 * @param {Point[]} points
 */
function thinned(points) {
  const stretch = Math.ceil(points.length / 420);
  return Array.from({ length: Math.ceil(points.length / stretch) }, (_, place) => {
    const members = points.slice(place * stretch, (place + 1) * stretch);
    return { x: Math.round(mean(members.map(({ x }) => x))), y: mean(members.map(({ y }) => y)) };
  });
}

/**
 * A moving mean over about a tenth of the run, in which nearer points count for more. A short run is left as it is.
 * @param {Point[]} points
 */
function trend(points) {
  const reach = Math.floor(points.length / 16);
  return points.map(({ x }, middle) => {
    let [total, weights] = [0, 0];
    for (let offset = -reach; offset <= reach; ++offset) {
      const point = points[middle + offset];
      const weight = point ? reach + 1 - Math.abs(offset) : 0;
      total += weight * (point?.y ?? 0);
      weights += weight;
    }
    return { x, y: total / weights };
  });
}

/** @param {string} name */
function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/**
 * The figures themselves, faintly, and their trend.
 * @param {Topic} topic
 * @param {Run} run
 * @returns {Line[]}
 */
function linesOf(topic, run) {
  const ink = colour(colourName(run));
  const points = topic === strength ? topic.points(run) : thinned(topic.points(run));
  const isCrowded = points.length > 200;
  const common = { label: run.name, backgroundColor: ink, clip: /** @type {const} */ (false) };
  const figures =
    topic === strength
      ? {
          showLine: false,
          pointRadius: isCrowded ? 1 : 2.5,
          pointBorderWidth: 0,
          borderColor: ink + (isCrowded ? "20" : "66"),
        }
      : { borderWidth: 1, pointRadius: points.length === 1 ? 3 : 0, borderColor: `${ink}40` };
  return [
    { ...common, ...figures, data: points },
    { ...common, data: trend(points), borderColor: ink, borderWidth: 2, pointRadius: 0, pointHoverRadius: 0 },
  ];
}

/** @type {import("chart.js").Plugin<"line">} */
const errorBars = {
  id: "errorBars",
  beforeDatasetsDraw({ ctx: canvas, data, scales: { x: across, y: up } }) {
    if (!across || !up) return;
    for (const line of data.datasets) {
      canvas.strokeStyle = String(line.borderColor);
      canvas.lineWidth = 1.25;
      canvas.beginPath();
      for (const { x, measurement } of /** @type {Point[]} */ (line.data)) {
        if (!measurement) continue;
        canvas.moveTo(across.getPixelForValue(x), up.getPixelForValue(Math.max(0, measurement.low)));
        canvas.lineTo(across.getPixelForValue(x), up.getPixelForValue(Math.min(1, measurement.high)));
      }
      canvas.stroke();
    }
  },
};

/** @param {import("#data").Measurement} measurement */
function describe({ score, low, high, wins, draws, losses }) {
  const elo = Math.round(400 * Math.log10(score / (1 - score)));
  const lead = Number.isFinite(elo) ? `, ${elo > 0 ? "+" : ""}${elo} Elo` : "";
  return `${percent(score)} (${percent(low)} to ${percent(high)}), +${wins} =${draws} -${losses}${lead}`;
}

/**
 * @param {Topic} topic
 * @param {Run[]} runs
 * @param {(generation: number) => void} choose
 * @returns {import("chart.js").ChartOptions<"line">}
 */
function optionsOf(topic, runs, choose) {
  const format = topic.format ?? ((value) => brief(value, 5));
  const ticks = { color: colour("--faint"), maxRotation: 0, maxTicksLimit: topic === strength ? 11 : 6 };
  const [rule, evenScore] = [colour("--rule"), colour("--faint")];
  const lineColour = (/** @type {{tick?: {value: number}}} */ { tick }) =>
    topic === strength && tick?.value === 0.5 ? evenScore : rule;
  const grid = { color: lineColour, drawBorder: false, tickColor: "transparent" };
  const isFigure = (/** @type {{datasetIndex?: number}} */ { datasetIndex = 0 }) => datasetIndex % 2 === 0;
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    interaction: { mode: "nearest", axis: "x", intersect: false },
    onClick: (event, _, chart) => choose(Math.round(chart.scales.x?.getValueForPixel(event.x ?? 0) ?? 1)),
    scales: {
      x: {
        type: "linear",
        min: 0,
        max: Math.max(...runs.map(lastGeneration)),
        grid: { ...grid, display: false },
        ticks: {
          ...ticks,
          maxTicksLimit: 10,
          precision: 0,
          includeBounds: false,
          callback: (value) => whole(Number(value)),
        },
        title: { display: topic === strength, text: "generation", color: ticks.color },
      },
      y: { ...topic.range?.(runs), grid, ticks: { ...ticks, callback: (value) => format(Number(value)) } },
    },
    plugins: {
      legend: {
        display: topic === strength && runs.length > 1,
        align: "end",
        onClick: () => {},
        labels: { color: colour("--ink"), usePointStyle: true, boxHeight: 7, filter: isFigure },
      },
      tooltip: {
        filter: isFigure,
        displayColors: runs.length > 1,
        callbacks: {
          title: ([item]) => (item ? `Generation ${whole(item.parsed.x)}` : ""),
          label: ({ raw, dataset }) => {
            const { y, measurement } = /** @type {Point} */ (raw);
            return (runs.length > 1 ? `${dataset.label}: ` : "") + (measurement ? describe(measurement) : format(y));
          },
        },
      },
    },
  };
}

/**
 * Draws the charts, and returns the way to mark a generation on them. A click on one chooses a generation.
 * @param {Run[]} runs
 * @param {(generation: number) => void} choose
 */
export function showCharts(runs, choose) {
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.font.size = 11;
  let marked = 0;

  const markers = topicsOf(runs).map((topic) => {
    const canvas = element("canvas");
    canvas.role = "img";
    canvas.ariaLabel = `${topic.title} by generation`;
    const isEmpty = runs.every((run) => topic.points(run).length === 0);
    const unit = isEmpty ? "not measured yet: see --measure-every" : (topic.unit ?? "");
    const cursor = element("div", "cursor");
    const heading = element("h3", "", `${topic.title} `, element("small", "", unit));
    const plot = element("div", "plot", canvas, cursor);
    byId("charts").append(element("figure", topic === strength ? "card chart strength" : "card chart", heading, plot));

    // The cursor is an element of its own, so that the slider redraws no chart.
    const mark = (/** @type {Pick<LineChart, "chartArea" | "scales">} */ { chartArea: area, scales }) => {
      cursor.style.cssText = `left: ${scales.x?.getPixelForValue(marked)}px; top: ${area.top}px; height: ${area.height}px`;
    };
    const lines = () => runs.flatMap((run) => linesOf(topic, run));
    /** @type {LineChart} */
    const chart = new Chart(canvas, {
      type: "line",
      data: { datasets: lines() },
      options: optionsOf(topic, runs, choose),
      plugins: [errorBars, { id: "cursor", afterUpdate: mark }],
    });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      chart.data.datasets = lines();
      chart.options = optionsOf(topic, runs, choose);
      chart.update();
    });
    return () => mark(chart);
  });

  return (/** @type {number} */ generation) => {
    marked = generation;
    for (const mark of markers) mark();
  };
}
