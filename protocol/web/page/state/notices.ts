// What the page tells the person: a message beside the board, and words for a screen reader.

import { signal } from "@preact/signals";
import { capitalised } from "../words";

export interface Notice {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

const NOTICE_MILLISECONDS = 5000;
const MILLISECONDS_TO_ACT = 12_000;

export const notice = signal<Notice | null>(null);
export const announcement = signal("");

/** An error stays until it is dismissed or replaced. */
export function tell(shown: Notice) {
  notice.value = shown;
  if (shown.isError) return;
  setTimeout(
    () => {
      if (notice.value === shown) notice.value = null;
    },
    shown.action ? MILLISECONDS_TO_ACT : NOTICE_MILLISECONDS,
  );
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Work that was called off is no error. */
function tellError(error: unknown) {
  if (!(error instanceof DOMException && error.name === "AbortError")) tell({ text: messageOf(error), isError: true });
}

export function tellFaults([first, ...others]: string[]) {
  if (first) tellError(others.length > 0 ? `${first} (and ${others.length} more)` : first);
}

/** Does something that the rules may refuse, and says whether they allowed it. The reason is shown for a moment. */
export function explained(work: () => void) {
  try {
    work();
    return true;
  } catch (error) {
    tell({ text: `${capitalised(messageOf(error))}.` });
    return false;
  }
}

/** Does something that may fail, and shows why if it does. */
export async function attempt(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    tellError(error);
  }
}
