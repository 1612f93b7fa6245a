// What the engine and the tables make of the position on the analysis board.

import { computed, signal } from "@preact/signals";
import type { BestLines, Result, TableMove } from "../../binding/calls";
import { setting } from "../library/web_storage";
import { tellFaults } from "./notices";
import { solving } from "./solving";
import { setUp, study, studyId, studyPosition } from "./study";
import { keepWorking, tables, thinker } from "./thinking";
import { screen } from "./view";

// A search that is no longer wanted costs its worker and hash table, unless it ends soon. So the first ones are
// short, for a person who is stepping through a game. Each finds the hash table of the one before.
const LAST_SEARCH_MILLISECONDS = 600_000;
const SEARCH_MILLISECONDS = [150, 200, 200, 300, 400, LAST_SEARCH_MILLISECONDS];

export const isEngineOn = setting("analysis.on", true);
export const lineCount = setting("analysis.lines", 3);

interface Findings {
  fen: string;
  /** By the tables, or else "*". */
  result: Result;
  tableMoves: TableMove[];
  best: BestLines | null;
  isDone: boolean;
}
/** The latest, which may be of the position before: the evaluation bar waits there for the next. */
export const latestFindings = signal<Findings | null>(null);
export const findings = computed(() =>
  isEngineOn.value && !solving.value && latestFindings.value?.fen === studyPosition.value.fen
    ? latestFindings.value
    : null,
);

/** Typing a comment changes the game but not this, and so leaves the search alone. */
const subject = computed(() => {
  const { fen, moves } = studyPosition.value;
  const isWanted = screen.value === "analyse" && isEngineOn.value && !setUp.value && !solving.value && moves.length > 0;
  return isWanted ? `${studyId.value} ${fen} ${study.value.place} ${lineCount.value}` : null;
});

async function analyse(signal: AbortSignal) {
  const cursor = study.value;
  const { fen } = studyPosition.value;
  const probed = await thinker.ask("probe", cursor, { signal });
  tellFaults(probed.faults);

  const found: Findings = { fen, result: probed.result, tableMoves: probed.moves, best: null, isDone: false };
  const onProgress = (best: BestLines) => {
    if (best.depth < (found.best?.depth ?? 0)) return;
    found.best = best;
    latestFindings.value = { ...found };
  };
  // Where the tables know the result, the search only chooses among equals.
  for (const milliseconds of SEARCH_MILLISECONDS.slice(0, probed.moves.length > 0 ? 1 : undefined)) {
    const request = { ...cursor, lines: lineCount.value, milliseconds };
    const isOpenEnded = milliseconds === LAST_SEARCH_MILLISECONDS;
    tellFaults((await thinker.ask("analyse", request, { signal, onProgress, isOpenEnded })).faults);
  }
  latestFindings.value = { ...found, isDone: true };
}

keepWorking(() => subject.value && [subject.value, tables.value], analyse);
