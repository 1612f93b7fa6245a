// What is charted, and under which title.

import { type Measurement, measurementsAgainst, type Run } from "./data";
import { brief, percent, signed } from "./dom";
import { settingOf } from "./groups";
import type { Point } from "./series";
import { eloOf } from "./statistics";

export interface Topic {
  title: string;
  unit?: string;
  points: (run: Run) => Point[];
  format?: (value: number) => string;
  range?: (points: Point[]) => { min?: number; max?: number; suggestedMin?: number; suggestedMax?: number };
  /** The value of an even match. Such a topic has intervals, and a large chart. */
  level?: number;
}

/** A column of the log, or one divided by another. */
function column(name: string, divisor?: string): Topic["points"] {
  return ({ figures }) =>
    figures.generation
      .map((x, row) => ({ x, y: (figures[name]?.[row] ?? NaN) / (divisor ? (figures[divisor]?.[row] ?? NaN) : 1) }))
      .filter(({ y }) => Number.isFinite(y));
}

/** The least and the greatest of these bounds and of every interval. */
function extentOf(points: Point[], least: number, greatest: number): [number, number] {
  return [
    points.reduce((lowest, { y, low = y }) => Math.min(lowest, low), least),
    points.reduce((highest, { y, high = y }) => Math.max(highest, high), greatest),
  ];
}

function scorePoint({ generation, score, low, high, wins, draws, losses }: Measurement) {
  const elo = eloOf(score);
  const lead = Number.isFinite(elo) ? `, ${signed(elo)} Elo` : "";
  return { x: generation, y: score, low, high, remark: `+${wins} =${draws} -${losses}${lead}` };
}

/** An infinite Elo is drawn at the finite end of its interval. */
function eloPoint({ generation, score, low, high, wins, draws, losses }: Measurement) {
  const drawn = score <= 0 ? high : score >= 1 ? low : score;
  const isBound = drawn !== score;
  const remark = `+${wins} =${draws} -${losses}${isBound ? ", drawn at the end of its interval" : ""}`;
  return { x: generation, y: eloOf(drawn), low: eloOf(low), high: eloOf(high), remark, isBound };
}

const elo: Topic = {
  title: "Elo",
  unit: "of the champion against the built-in network",
  points: (run) => measurementsAgainst(run, "built-in network").map(eloPoint),
  format: signed,
  level: 0,
  // The interval of a low score reaches far down, and would flatten the line if it set the scale.
  range: (points) => ({ suggestedMin: points.reduce((lowest, { y }) => Math.min(lowest, y), 0) - 20, suggestedMax: 0 }),
};

const strength: Topic = {
  title: "Strength",
  unit: "the champion's score against a piece counter",
  points: (run) => measurementsAgainst(run, "piece counter").map(scorePoint),
  format: percent,
  level: 0.5,
  range: (points) => {
    const [lowest, highest] = extentOf(points, 0.4, 0.6);
    return { min: Math.max(0, Math.floor(10 * lowest) / 10), max: Math.min(1, Math.ceil(10 * highest) / 10) };
  },
};

export const rating: Topic = {
  title: "Rating",
  unit: "Elo above the first champion",
  points: (run) =>
    run.ratings?.champions.map(({ generation, elo, low, high }) => ({ x: generation, y: elo, low, high })) ?? [],
  format: signed,
  level: 0,
  range: (points) => {
    const [suggestedMin, suggestedMax] = extentOf(points, 0, 50);
    return { suggestedMin, suggestedMax };
  },
};

// What every log has. Any other column is a figure of the preset, and gets a chart of its own.
const commonColumns = new Set("generation games seconds black_wins white_wins draws plies champion points".split(" "));

/** @param hasOneParent Whether the runs are of the evolution strategy. */
function knownFigures(hasOneParent: boolean): Map<string, { title?: string; unit: string }> {
  return new Map([
    ["king_value", { unit: "the champion's, in men" }],
    ["weight_rms", { title: "Size of the weights", unit: "their root mean square" }],
    ["step_size", { unit: "the champion's geometric mean" }],
    ["step_rms", { title: "RMS step size", unit: "the champion's root mean square" }],
    ["sigma", { title: "Mutation strength", unit: "σ of a child's noise" }],
    ["learning_rate", { unit: hasOneParent ? "of the parent's step" : "the champion's" }],
    ["td_weight", { title: "TD weight", unit: "of the TD target, in a label" }],
    ["result_weight", { unit: "of the result, in a label" }],
    ["loss", { unit: "the champion's training error" }],
    ["nodes", { title: "Search", unit: "nodes a move in self-play" }],
    ["positions", { unit: "gathered to learn from" }],
  ]);
}

/** Strength, and whatever else the log of any of these runs has. */
export function topicsOfLog(runs: Run[]) {
  const known = knownFigures(runs.every((run) => settingOf(run, "preset") === "es"));
  const logged = runs.flatMap((run) => Object.keys(run.figures)).filter((name) => !commonColumns.has(name));
  const topics: Topic[] = [
    {
      title: "Draws",
      unit: "of the games, by the rules or stopped",
      points: column("draws", "games"),
      format: (share) => `${brief(100 * share)}%`,
    },
    ...[...new Set([...known.keys(), ...logged])].map((name) => ({
      title: name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " "),
      points: column(name),
      ...known.get(name),
    })),
    { title: "Game length", unit: "in plies", points: column("plies", "games") },
    { title: "Time", unit: "seconds a generation", points: column("seconds"), range: () => ({ min: 0 }) },
  ];
  const hasPoints = (topic: Topic) => runs.some((run) => topic.points(run).length > 0);
  const measured = [elo, strength].filter(hasPoints);
  return [...(measured.length > 0 ? measured : [strength]), ...topics.filter(hasPoints)];
}
