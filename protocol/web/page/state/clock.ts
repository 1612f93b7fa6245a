// Runs the match's clock: from its first move, and only in the tab that plays it, while it is in sight.

import { computed, effect, signal, untracked } from "@preact/signals";
import {
  forfeit,
  isOver,
  isPlayedHere,
  match,
  matchPosition,
  matchRecord,
  storeClock,
  timeLeft,
  turn,
  turnTime,
} from "./match";
import { screen } from "./view";

const TICK_MILLISECONDS = 100;

const isVisible = signal(!document.hidden);
const isInSight = computed(() => isVisible.value && screen.value === "play");

export const isClockRunning = computed(() => {
  const { clock, givenPlies } = match.value;
  const hasBegun = matchRecord.value.heading.plies > givenPlies;
  return clock !== null && hasBegun && !isOver.value && isPlayedHere.value && isInSight.value;
});

// A page is hidden before a reload, and before a phone ends it.
document.addEventListener("visibilitychange", () => {
  isVisible.value = !document.hidden;
});
effect(() => {
  if (!isInSight.value) untracked(storeClock);
});
effect(() => {
  if (!isClockRunning.value) return;
  turn.value;
  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    turnTime.value += now - last;
    last = now;
    const { clock } = match.value;
    const { side } = matchPosition.value;
    if (clock && timeLeft(clock, side) === 0) forfeit(side, "ran out of time");
  }, TICK_MILLISECONDS);
  return () => clearInterval(timer);
});
