// The npm package. The board's page uses the same rules.ts and thinker.ts, and more of their calls.

import { startRules } from "./rules.js";

export { Board } from "./board.js";
export type {
  BestLines,
  ChosenMove,
  Colour,
  Ending,
  Grade,
  Heading,
  Limits,
  Line,
  Move,
  Outcome,
  Ply,
  Result,
  Review,
  ReviewedMove,
  Score,
  Solution,
} from "./calls.js";
export { type CallOptions, Engine, type EngineOptions } from "./engine.js";
export { type Game, parsePdn } from "./pdn.js";
export { Refusal } from "./refusal.js";

await startRules();
