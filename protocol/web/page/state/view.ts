// Which screen and dialog are shown, and how.

import { signal } from "@preact/signals";
import { inherited, ofThisTab, setting } from "../library/web_storage";
import { notice } from "./notices";

export const screens = ["play", "analyse", "review", "games"] as const;
/** The problems are reached from Games. */
export type Screen = (typeof screens)[number] | "problems";
export type Theme = "system" | "light" | "dark";

export type Dialog =
  | { kind: "new game"; fen?: string; withChampion?: boolean }
  | { kind: "open" | "share" | "details" | "settings" | "help" }
  | { kind: "question"; title: string; yes: string; run: () => void };

export const screen = inherited<Screen>("screen", "play");
export const dialog = signal<Dialog | null>(null);

export const theme = setting<Theme>("theme", "system");
export const showsNumbers = setting("numbers", true);
export const showsArrows = setting("arrows", true);
/** A small screen has room for the engine's lines or for the game's moves. */
export const showsLines = ofThisTab("tab.lines", false);

export function show(shown: Dialog | null) {
  // A notice belongs to the screen or dialog in which it was shown.
  if ((shown === null) !== (dialog.value === null)) notice.value = null;
  dialog.value = shown;
}

export function goTo(next: Screen) {
  screen.value = next;
  dialog.value = null;
}
