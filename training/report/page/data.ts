// What the trainer puts into the page, and ways to look things up in it.

interface Report {
  version: string;
  chartLicence: string;
  subBoards: SubBoard[];
  runs: Run[];
}

/** Every list that has generations is in their order. */
export interface Run {
  name: string;
  /** The name of the folder that the user gave: its own, or that of all the seeds. */
  folder: string;
  /** The share of its budget that is used. */
  progress: number;
  settings: [name: string, value: string][];
  /** The log, by columns. */
  figures: { generation: number[] } & Record<string, (number | null)[]>;
  /** Generation 0 is the founder, before any evolution. */
  measurements: Measurement[];
  /** Whose champion is best.net; 0 for the network that the run began with. */
  bestGeneration: number;
  ratings: Ratings | null;
  /** Why the ratings are stale, if they are. */
  ratingsFault: string;
  /** Each has its champion first. */
  tournaments: { generation: number; players: Standing[] }[];
  ancestors: Ancestor[];
  games: Game[];
  heatMaps: HeatMaps[];
}

export interface Game {
  generation: number;
  black: string;
  white: string;
  result: string;
  /** What it counted for in training, from −1 for White's win to 1 for Black's. */
  value: number | null;
  /** Why it ended, if that is known: "repetition", "adjudication: ...". */
  termination: string;
  /** A letter for each square: b and w for men, B and W for kings. */
  start: string;
  whiteStarts: boolean;
  /** Each has its path, the letter of the piece as it lands, and the squares as jumped: "11-15b 19x10x1W15,6". */
  moves: string;
  /** By the number of plies played. */
  comments: Record<number, string>;
}

export interface Ratings {
  /** Of a pairing. */
  games: number;
  nodes: number;
  champions: { generation: number; elo: number; low: number; high: number }[];
  pairings: { generation: number; opponent: number; wins: number; draws: number; losses: number }[];
}

/** Player 0 is nobody, and a founder is born in generation 0. */
export type Standing = [
  id: number,
  parent: number,
  born: number,
  points: number,
  wins: number,
  draws: number,
  losses: number,
  survives: 0 | 1,
];
export type Ancestor = [id: number, parent: number, mate: number, born: number, lastPlayed: number, titles: number];

export type Opponent = "piece counter" | "built-in network";
export type Measurement = {
  generation: number;
  opponent: Opponent;
  wins: number;
  draws: number;
  losses: number;
  score: number;
  low: number;
  high: number;
};
export type HeatMaps = { generation: number; man: (number | null)[]; king: (number | null)[]; subBoards: number[] };
/** Its place is as White sees the board. */
export type SubBoard = { size: number; top: number; left: number };

export const report: Report = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * A long run keeps only some generations of a list: this finds the last item that is no later than the one asked for.
 */
export function asOf<Item extends { generation: number }>(items: Item[], generation: number) {
  return items.findLast((item) => item.generation <= generation);
}

/** Scores against different opponents say nothing of each other, and a resumed run may have met both. */
export function measurementsAgainst(run: Run, opponent: Opponent) {
  return run.measurements.filter((measurement) => measurement.opponent === opponent);
}

export function lastGeneration(run: Run) {
  return run.figures.generation.at(-1) ?? 0;
}

export function sum(values: (number | null)[]) {
  return values.filter((value) => value !== null).reduce((total, value) => total + value, 0);
}

export function mean(values: (number | null)[]) {
  return sum(values) / values.filter((value) => value !== null).length;
}
