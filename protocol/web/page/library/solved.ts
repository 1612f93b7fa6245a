// The problems that the person has solved, by their FENs, so a problem is known again in any file. Each has a key of its
// own, and so two tabs never write over each other.

import { signal } from "@preact/signals";
import { askForPersistence } from "./persistence";
import { browserStorage } from "./web_storage";

const SOLVED = "solved.";
const stored = () => browserStorage.keysStartingWith(SOLVED).map((key) => key.slice(SOLVED.length));

export const solvedProblems = signal<ReadonlySet<string>>(new Set(stored()));

function take(fens: string[]) {
  if (fens.some((fen) => !solvedProblems.value.has(fen)))
    solvedProblems.value = new Set([...solvedProblems.value, ...fens]);
}

export function rememberSolved(fen: string) {
  browserStorage.write(SOLVED + fen, Date.now());
  take([fen]);
  askForPersistence();
}

addEventListener("storage", ({ key }) => key?.includes(SOLVED) && take(stored()));
