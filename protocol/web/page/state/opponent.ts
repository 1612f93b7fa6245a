// The engine's part in a match: its moves, its hints, and its answer to the offer of a draw.

import { computed, signal } from "@preact/signals";
import type { Colour, Move } from "../../binding/calls";
import { fileOf } from "./champion";
import {
  agreeDraw,
  isOver,
  isPersons,
  isPlayedHere,
  match,
  matchCursor,
  matchPosition,
  playInMatch,
  timeLeft,
  turn,
} from "./match";
import { announcement, tell } from "./notices";
import { keepWorking, pause, thinker } from "./thinking";
import { screen } from "./view";

export const FULL_STRENGTH = 10;
const MOVE_MILLISECONDS = 1000;
const MAX_MOVE_MILLISECONDS_ON_A_CLOCK = 5000;
const HINT_MILLISECONDS = 500;
const LOW_CLOCK_MILLISECONDS = 20_000;

/** Changes whenever what was being thought about no longer holds. It is null while there is nothing to play. */
const subject = computed(() => (isOver.value || screen.value !== "play" ? null : turn.value));

export const isEnginesTurn = computed(() => !isOver.value && !isPersons(match.value, matchPosition.value.side));
const enginesSubject = computed(() => (isEnginesTurn.value && isPlayedHere.value ? subject.value : null));
export const hint = signal<Move | "wanted" | null>(null);
/** The engine's colour, while it has an offer to answer. */
export const drawOfferedTo = signal<Colour | null>(null);

async function makeMove(signal: AbortSignal) {
  const cursor = matchCursor.value;
  const { level, champion, clock } = match.value;
  const remaining = clock ? timeLeft(clock, matchPosition.value.side) : Infinity;
  const paused = remaining > LOW_CLOCK_MILLISECONDS && pause();
  const file = champion ? await fileOf(champion) : undefined;
  const limits = clock
    ? { milliseconds: MAX_MOVE_MILLISECONDS_ON_A_CLOCK, clock: { remaining, increment: clock.increment } }
    : { milliseconds: MOVE_MILLISECONDS };
  const request = { ...cursor, level, network: file?.name, ...limits };
  const { move } = await thinker.ask("chooseMove", request, { signal, file });
  await paused;
  signal.throwIfAborted();
  playInMatch(move.text);
}

async function findHint(signal: AbortSignal) {
  const request = { ...matchCursor.value, milliseconds: HINT_MILLISECONDS };
  const { move } = await thinker.ask("chooseMove", request, { signal });
  hint.value = move;
  announcement.value = `Try ${move.path.join(" to ")}.`;
}

async function answerOffer(signal: AbortSignal, side: Colour) {
  const accepts = await thinker.ask("acceptsDraw", { ...matchCursor.value, side }, { signal });
  drawOfferedTo.value = null;
  if (accepts) agreeDraw();
  else tell({ text: "Your opponent declines the draw, and wants to play on." });
}

subject.subscribe(() => {
  hint.value = null;
  drawOfferedTo.value = null;
});
keepWorking(() => enginesSubject.value, makeMove);
keepWorking(() => (hint.value === "wanted" ? subject.value : null), findHint);
keepWorking(() => drawOfferedTo.value, answerOffer);
