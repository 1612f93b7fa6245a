import type { GameRecord } from "./calls.js";
import { Refusal } from "./refusal.js";
import { ask } from "./rules.js";

export interface Game extends GameRecord {
  /** This game alone, in standard form. */
  pdn: string;
}

/**
 * All games of a text, with their comments and variations.
 * @param onFault Is told of each fault in a game, which is then kept as far as it can be read. By default it throws.
 */
export function parsePdn(text: string, onFault: (fault: string) => void = refuse): Game[] {
  if (typeof text !== "string") throw new Refusal(`the PDN must be a string, not ${typeof text}`);
  const file = { name: "PDN", bytes: new TextEncoder().encode(text) };
  const handle = ask("openFile", { file: file.name }, file);
  try {
    const { headings, faults } = ask("readGames", { handle, count: 2 ** 31 });
    for (const fault of faults) onFault(fault);
    return headings.map((_, index) => {
      const { pdn } = ask("gameAt", { handle, index, fen: "" });
      return { ...ask("record", { pdn }), pdn };
    });
  } finally {
    ask("closeFile", { handle });
  }
}

function refuse(fault: string) {
  throw new Refusal(fault);
}
