// The worker that plays and analyses, and the endgame tables that it is given.

import { effect, signal, untracked } from "@preact/signals";
import type { Folder } from "../../binding/instance";
import { checkTables, Thinker } from "../../binding/thinker";
import { attempt, tell, tellFaults } from "./notices";

const PAUSE_MILLISECONDS = 450;

export const tables = signal<(Folder & { pieces: number }) | null>(null);
export const newThinker = () => new Thinker(() => tables.peek());
export const thinker = newThinker();

/** Works on what `subject` gives, unless that is null. When it changes, the work is called off and starts again. */
export function keepWorking<Subject>(
  subject: () => Subject | null,
  work: (signal: AbortSignal, subject: Subject) => Promise<void>,
) {
  effect(() => {
    const present = subject();
    if (present === null) return;
    const controller = new AbortController();
    untracked(() => attempt(() => work(controller.signal, present)));
    return () => controller.abort();
  });
}

/** Time to see the person's own move land, before the engine answers it. */
export const pause = () => new Promise((done) => setTimeout(done, PAUSE_MILLISECONDS));

/** A bad folder leaves the present tables in use. */
export async function openTables(picked: File[]) {
  const name = picked[0]?.webkitRelativePath.split("/")[0] || "tables";
  const folder = { name, files: picked.filter((file) => file.webkitRelativePath.split("/").length <= 2) };
  tell({ text: `Checking ${name}…` });
  const { pieces, faults } = await checkTables(folder);
  tables.value = { ...folder, pieces };
  tell({ text: `Damier now uses endgame tables for up to ${pieces} pieces.` });
  tellFaults(faults);
}
