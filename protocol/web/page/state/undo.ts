// This tab's edits of each game, to undo and to redo. Either is a merge, which spares what was done elsewhere since.

import type { Cursor } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { mergedPdn } from "../library/game";
import { ofThisTab } from "../library/web_storage";

const MAX_CHARACTERS = 500_000;

export type Way = "undo" | "redo";

interface Step {
  id: string;
  from: Cursor;
  to: Cursor;
}

const steps = { undo: ofThisTab<Step[]>("tab.undo", []), redo: ofThisTab<Step[]>("tab.redo", []) };

const lastOf = (way: Way, id: string) => steps[way].value.findLast((step) => step.id === id);
export const canWalk = (way: Way, id: string) => lastOf(way, id) !== undefined;

/** The oldest make room, as a tab's storage is small. */
function push(way: Way, step: Step) {
  let characters = 0;
  const tooOld = steps[way].value.findLastIndex(({ from, to }) => {
    characters += from.pdn.length + to.pdn.length;
    return characters > MAX_CHARACTERS;
  });
  steps[way].value = [...steps[way].value.slice(tooOld + 1), step];
}

function pop(way: Way, id: string) {
  const last = lastOf(way, id);
  steps[way].value = steps[way].value.filter((step) => step !== last);
  return last;
}

/** The step is the one that undoes an edit. */
export function remember(step: Step, joinsLast = false) {
  const isJoined = joinsLast && lastOf("undo", step.id)?.from.pdn === step.to.pdn;
  push("undo", { ...step, to: (isJoined && pop("undo", step.id)?.to) || step.to });
  if (canWalk("redo", step.id)) steps.redo.value = steps.redo.value.filter(({ id }) => id !== step.id);
}

/** The game after one step that way. */
export function walk(way: Way, id: string, present: Cursor) {
  const step = pop(way, id);
  if (!step) return present;
  const reached = ask("follow", { ...step.to, to: mergedPdn(step.from.pdn, step.to.pdn, present.pdn) });
  push(way === "undo" ? "redo" : "undo", { id, from: reached, to: ask("follow", { ...step.from, to: present.pdn }) });
  return reached;
}
