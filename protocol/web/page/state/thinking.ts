// The worker that plays and analyses, and the endgame tables that it is given.

import { effect, signal, untracked } from "@preact/signals";
import type { Folder } from "../../binding/instance";
import { checkTables, Thinker } from "../../binding/thinker";
import { attempt, tell, tellFaults } from "./notices";

export const tables = signal<(Folder & { pieces: number }) | null>(null);
export const newThinker = () => new Thinker(() => tables.peek());
export const thinker = newThinker();

/** Works on what `subject` gives, unless that is null. When it changes, the work is called off and starts again. */
export function keepWorking<Subject>(
  subject: () => Subject | null,
  work: (subject: Subject, signal: AbortSignal) => Promise<void>,
) {
  effect(() => {
    const present = subject();
    if (present === null) return;
    const controller = new AbortController();
    untracked(() => attempt(() => work(present, controller.signal)));
    return () => controller.abort();
  });
}

/** The folder is tried in a worker of its own, so a bad one leaves the present tables in use. */
export async function openTables(picked: File[]) {
  const name = picked[0]?.webkitRelativePath.split("/")[0] || "tables";
  const folder = { name, files: picked.filter((file) => file.webkitRelativePath.split("/").length <= 2) };
  tell({ text: `Checking ${name}…` });
  const { pieces, faults } = await checkTables(folder);
  tables.value = { ...folder, pieces };
  tell({ text: `Damier now uses endgame tables for up to ${pieces} pieces.` });
  tellFaults(faults);
}
