import { Board } from "./board.js";
import type { BestLines, ChosenMove, Limits, Review, Solution } from "./calls.js";
import { fullData, smallData } from "./data.js";
import { Refusal } from "./refusal.js";
import { Thinker } from "./thinker.js";

export interface EngineOptions {
  /** From 1, for a beginner, to 10, full strength and the default. */
  level?: number;
  /** Makes the book and the levels below 10 repeat their choices. */
  seed?: number;
  /** Until `loadFull`, it loads only a small network, and no book or endgame tables. */
  small?: boolean;
}

export interface CallOptions extends Limits {
  /** Stops the call, which is rejected with the signal's reason. */
  signal?: AbortSignal;
}

const A_SECOND = { milliseconds: 1000 };
const NODES_A_REVIEWED_MOVE = { nodes: 200_000 };

/** An engine in a worker of its own. Calls are answered in turn, and bad input rejects them with a Refusal. */
export class Engine {
  /** Only `search` heeds it. It may be changed between calls. */
  level: number;
  private readonly seed?: number;
  private data: typeof fullData;
  private readonly thinker = new Thinker(undefined, () => this.data());

  constructor({ level = 10, seed, small, ...others }: EngineOptions = {}) {
    refuseAny(others);
    this.level = level;
    this.seed = seed;
    this.data = small ? smallData : fullData;
  }

  /** Loads the full network, the book and the endgame tables. A small engine plays on meanwhile. */
  async loadFull() {
    await fullData();
    this.data = fullData;
  }

  /** Chooses a move, by default in a second. At level 10 with a limit of time, it opens from the book. */
  async search(board: Board, { signal, ...limits }: CallOptions = {}): Promise<ChosenMove> {
    const request = { ...gameOf(board), ...limitsOr(A_SECOND, limits), level: this.level, seed: this.seed };
    return this.thinker.ask("chooseMove", request, { signal });
  }

  /** The best lines, by default one in a second. `onProgress` gets those of each depth. */
  async analyse(
    board: Board,
    { signal, onProgress, lines, ...limits }: CallOptions & { lines?: number; onProgress?(best: BestLines): void } = {},
  ): Promise<BestLines> {
    const request = { ...gameOf(board), ...limitsOr(A_SECOND, limits), lines };
    const { faults: _, ...best } = await this.thinker.ask("analyse", request, { signal, onProgress });
    return best;
  }

  /** Proves the result and the first moves that keep it, as far as it can: by default in a second. */
  async solve(
    board: Board,
    { signal, milliseconds, nodes, ...others }: Omit<CallOptions, "depth"> = {},
  ): Promise<Solution> {
    refuseAny(others);
    const request = { ...gameOf(board), ...limitsOr(A_SECOND, { milliseconds, nodes }) };
    const { faults: _, ...solution } = await this.thinker.ask("solve", request, { signal });
    return solution;
  }

  /** Grades each move of a game. The limits are for a move, by default 200,000 nodes. `onProgress` counts the plies. */
  async review(
    pdn: string,
    { signal, onProgress, ...limits }: CallOptions & { onProgress?(plies: number): void } = {},
  ): Promise<Review> {
    const request = { pdn, place: "", ...limitsOr(NODES_A_REVIEWED_MOVE, limits) };
    return this.thinker.ask("review", request, { signal, onProgress });
  }

  /** Aborts all calls, and frees the worker until the next. An idle engine does not keep Node running. */
  close() {
    this.thinker.close();
  }
}

function refuseAny(options: object) {
  for (const name of Object.keys(options)) throw new Refusal(`unknown option '${name}'`);
}

function gameOf(board: Board) {
  if (!(board instanceof Board)) throw new Refusal("the position must be a Board, such as new Board(fen)");
  return { fen: board.start, moves: board.history() };
}

function limitsOr(usual: Limits, { milliseconds, nodes, depth, ...others }: Limits): Limits {
  refuseAny(others);
  if (milliseconds === undefined && nodes === undefined && depth === undefined) return usual;
  return { milliseconds: milliseconds === Infinity ? undefined : milliseconds, nodes, depth };
}
