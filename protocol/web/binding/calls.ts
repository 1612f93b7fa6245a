// What the C++ adapter, protocol/web/adapter.cpp, takes and gives. Squares are numbered from 1 to 32.

import type { Colour } from "../shared/geometry.js";

export type { Colour };
export type Result = "1-0" | "0-1" | "1/2-1/2" | "*";
export type Grade = "sound" | "inaccuracy" | "mistake" | "blunder";
export type Outcome = "win" | "draw" | "loss";
export type Goal = Exclude<Outcome, "loss">;
export type Deck = "3move" | "2move" | "11man";

/** A game, and the place of a ply in it: "" before the first move, "4" in the main line, "4.0.2" in a variation. */
export interface Cursor {
  pdn: string;
  place: string;
}

/** A game without notes, from the FEN or else the start. */
export interface Moves {
  fen?: string;
  moves: string[];
}

/** The first that is reached ends a search. The milliseconds may be Infinity, for one that is to be aborted. */
export interface Limits {
  milliseconds?: number;
  nodes?: number;
  depth?: number;
}

/** The main line of a game that is in play, like that of one with a result, cannot be changed. */
export interface Editable extends Cursor {
  isInPlay?: boolean;
}

export interface Move {
  text: string;
  /** The starting square and every landing square. */
  path: number[];
  /** One for each hop of a jump. */
  captured: number[];
}

/** From Black's side. The value is in hundredths of a man, and the chances are in thousandths. */
export interface Score {
  text: string;
  value: number;
  chances: Record<Colour | "draw", number>;
}

export interface Ending {
  result: Result;
  reason: string;
}

export interface Position {
  fen: string;
  side: Colour;
  /** A letter for each square: b or w for a man, B or W for a king, or a dot. */
  pieces: string;
  moves: Move[];
  /** The move that led here, and the pieces before it. */
  last: { move: Move; before: string } | null;
  ending: Ending | null;
  opening: string;
  book: { move: Move; score: Score }[];
}

export interface Ply {
  place: string;
  previous: string;
  /** The FEN that the board is set to before it, if any. */
  setUp: string;
  number: number;
  mover: Colour;
  text: string;
  mark: string;
  isOnlyMove: boolean;
  comment: string;
  variations: Line[];
}

export interface Line {
  preface: string;
  plies: Ply[];
  postscript: string;
  /** The variations that go on after the end of the main line. */
  tries: Line[];
}

export interface Heading extends Record<Colour | "event" | "date" | "termination" | "opening", string> {
  result: Result;
  firstMover: Colour;
  plies: number;
  hasNotes: boolean;
  /** In a file, the FEN of a set-up position that has a move to make. */
  problem?: string;
}

export interface GameRecord {
  heading: Heading;
  tags: Record<string, string>;
  /** The first position's FEN. */
  start: string;
  line: Line;
}

export interface Ballot {
  fen: string;
  moves: string;
  name: string;
}

export interface ChosenMove {
  move: Move;
  score: Score;
  /** The line that is expected, from this move on. */
  moves: Move[];
  depth: number;
  nodes: number;
}

export interface BestLines {
  depth: number;
  nodesPerSecond: number;
  lines: { score: Score; moves: Move[] }[];
}

/** For the side to move. The distance is the plies to the next capture or man's move, or 0 if not known. */
export interface TableMove {
  move: Move;
  value: { outcome: Outcome; distance: number };
}

export interface ReviewedMove {
  grade: Grade;
  score: Score;
  bestScore: Score;
  better: Move | null;
}

export interface Review {
  moves: ReviewedMove[];
  losingPly: number | null;
  /** The game with the review's marks and better lines. */
  pdn: string;
}

/** A file's games that play a move, and how many of them each side won or drew. */
export interface PlayedMove extends Record<Colour | "draw" | "games", number> {
  move: Move;
}

/** What is proved about a position. */
export interface Solution {
  /** In words, such as "Black has at least a draw". */
  verdict: string;
  /** "*" unless the bounds meet. They are for the side to move. */
  result: Result;
  atLeast: Outcome;
  atMost: Outcome;
  /** The first moves that are proved to give `atLeast`, unless that is a loss, and those that may. */
  keeping: Move[];
  open: Move[];
  /** The line with its variations, or "" if there is none. */
  pdn: string;
  /** The search's, where the result is open. */
  opinion: { move: Move; score: Score } | null;
  nodes: number;
}

/** What a problem asks of the person. */
export interface Task {
  player: Colour;
  goal: Goal | null;
  refutesStated: boolean;
}

/** On a move in a problem. referee.hpp has the rules. */
export interface Ruling {
  kind: "fails" | "keeps" | "solves";
  basis: "none" | "search" | "proof";
  goal: Goal;
  pliesBack: number;
  defence: Move | null;
}

interface Call<Request, Reply, Progress = never> {
  request: Request;
  reply: Reply;
  progress: Progress;
}

/** These answer at once, and are made on the caller's thread. */
export interface RuleCalls {
  about: Call<object, string>;
  newGame: Call<{ fen?: string }, Cursor>;
  heading: Call<{ pdn: string }, Heading>;
  record: Call<{ pdn: string }, GameRecord>;
  position: Call<Cursor | Moves, Position>;
  play: Call<Editable & { moves: string[] }, Cursor>;
  cut: Call<Editable, Cursor>;
  promote: Call<Editable, Cursor>;
  takeBack: Call<Cursor, Cursor>;
  comment: Call<Cursor & { text: string }, Cursor>;
  mark: Call<Cursor & { mark: string }, Cursor>;
  tag: Call<Cursor & { tags: [name: string, value: string][] }, Cursor>;
  /** Puts a Solution's PDN into the game. */
  addSolution: Call<Editable & { solution: string }, Cursor>;
  /** The same move in another version of the game. */
  follow: Call<Cursor & { to: string }, Cursor>;
  /** Of three versions of a game's PDN. merge.hpp has the rules. */
  merge: Call<{ base: string; mine: string; theirs: string }, string>;
  fen: Call<{ pieces: string; side: Colour }, string>;
  ballots: Call<{ deck: Deck }, Ballot[]>;
  /** Checks a .net file, and gives its architecture. */
  network: Call<{ file: string }, string>;
  /** Gives a handle. */
  openFile: Call<{ file: string }, number>;
  /** The headings are of the games that this call has read. The faults and the note come when there is no more. */
  readGames: Call<
    { handle: number; count: number },
    { more: boolean; size: number; headings: Heading[]; faults: string[]; note: string }
  >;
  closeFile: Call<{ handle: number }, unknown>;
  gamesThatReach: Call<{ handle: number; fen: string }, number[]>;
  movesPlayed: Call<{ handle: number; fen: string }, PlayedMove[]>;
  gameAt: Call<{ handle: number; index: number; fen: string }, Cursor>;
}

type Search = (Cursor | Moves) & Limits;

/** These search or read tables, and are made in a worker. */
export interface ThinkingCalls {
  useTables: Call<{ folder: string }, { pieces: number; faults: string[] }>;
  /** The result is "*" unless it is known. The moves are best first, or none if the tables do not know them all. */
  probe: Call<Cursor, { result: Result; moves: TableMove[]; faults: string[] }>;
  chooseMove: Call<
    Search & { level?: number; seed?: number; network?: string; clock?: { remaining: number; increment: number } },
    ChosenMove
  >;
  analyse: Call<Search & { lines?: number }, BestLines & { faults: string[] }, BestLines>;
  /** Whether the engine, which plays that side, agrees. */
  acceptsDraw: Call<Cursor & { side: Colour }, boolean>;
  /** The limits are for each move. The progress is the plies that are done. */
  review: Call<Cursor & Limits, Review, number>;
  /** Whether a move is as sound as a puzzle's answer. The nodes are for each one's first search. */
  judge: Call<Cursor & { move: string; answer: string; nodes: number }, boolean>;
  solve: Call<Search, Solution & { faults: string[] }>;
  poseProblem: Call<{ pdn: string; nodes: number }, Task & { defence: Move | null }>;
  /** The cursor is after the player's move. */
  judgeProblem: Call<Cursor & Task & { isTrusted: boolean; nodes: number }, Ruling>;
  /** What `damier bench` prints. */
  bench: Call<{ depth?: number }, string>;
}
