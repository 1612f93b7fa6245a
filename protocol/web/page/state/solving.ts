// Solve: the proof of the position on the analysis board.

import { computed, effect, signal } from "@preact/signals";
import type { Outcome, Solution } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { tellFaults } from "./notices";
import { edit, editable, setUp, study, studyId, studyPosition } from "./study";
import { keepWorking, thinker } from "./thinking";
import { screen, showsLines } from "./view";

// A call that is stopped gives nothing, so the proof is begun again with more nodes each time. The last takes minutes.
const ROUNDS = [30_000, 120_000, 500_000, 2_000_000, 8_000_000, 32_000_000, 128_000_000];

export const worthOf: Record<Outcome, number> = { loss: -1, draw: 0, win: 1 };

interface Solving {
  subject: string;
  /** The next one. */
  round: number;
  solution: Solution | null;
  isRunning: boolean;
}

const subject = computed(() => `${studyId.value} ${studyPosition.value.fen} ${study.value.place}`);
const latest = signal<Solving | null>(null);
/** It is shown at its own position, and is there again when the person comes back. */
export const solving = computed(() => (latest.value?.subject === subject.value ? latest.value : null));
const isRunning = computed(() => Boolean(latest.value?.isRunning));
export const canGoOn = computed(() => (solving.value?.round ?? 0) < ROUNDS.length);

function change(changes: Partial<Solving>) {
  if (latest.value) latest.value = { ...latest.value, ...changes };
}

/** It goes on from where it was stopped. */
export function startSolving() {
  showsLines.value = true;
  latest.value = { subject: subject.value, round: 0, solution: null, ...solving.value, isRunning: canGoOn.value };
}

export const stopSolving = () => change({ isRunning: false });

export function closeSolution() {
  latest.value = null;
}

export function addToGame({ pdn }: Solution) {
  edit(ask("addSolution", { ...editable(), solution: pdn }));
  showsLines.value = false;
}

const doubtOf = ({ atLeast, atMost }: Solution) => worthOf[atMost] - worthOf[atLeast];

async function solve(signal: AbortSignal) {
  const cursor = study.value;
  try {
    for (const [round, nodes] of [...ROUNDS.entries()].slice(latest.value?.round)) {
      const { faults, ...found } = await thinker.ask("solve", { ...cursor, nodes }, { signal });
      tellFaults(faults);
      const known = latest.value?.solution;
      // It leaves nodes over only when nothing is open.
      const isComplete = doubtOf(found) === 0 && found.nodes < nodes;
      change({
        round: isComplete ? ROUNDS.length : round + 1,
        solution: known && doubtOf(known) < doubtOf(found) ? known : found,
      });
      if (isComplete) return;
    }
  } finally {
    if (!signal.aborted) stopSolving();
  }
}

effect(() => {
  if (isRunning.value && (!solving.value || screen.value !== "analyse" || setUp.value)) stopSolving();
});
keepWorking(() => isRunning.value || null, solve);
