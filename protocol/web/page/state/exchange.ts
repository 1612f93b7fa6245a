// What comes into the page and goes out of it: files, pasted text and links.

import type { Cursor } from "../../binding/calls";
import { ask } from "../../binding/rules";
import { openChampion } from "./champion";
import { openGames } from "./collection";
import { textOf } from "./file_text";
import { attempt, messageOf, notice, tell } from "./notices";
import { openFromText } from "./study";
import { openTables } from "./thinking";

const MAX_FILE_MEGABYTES = 64;
const MAX_FEN_BYTES = 800;

/** More lines are PDN, which may have a FEN on each. */
const looksLikeFen = (text: string) => text.length <= MAX_FEN_BYTES && /^["']?\s*[bw]\s*:.*$/i.test(text.trim());

/** A FEN, PDN, or one of the board's links. */
export async function openText(text: string, name = "The pasted text") {
  notice.value = null;
  const linked = gameAtAddress(text.trim());
  if (linked) openFromText(linked);
  else if (looksLikeFen(text)) openFromText(ask("newGame", { fen: text }));
  else await openGames({ name, bytes: new TextEncoder().encode(text) });
}

/** Games, a position, a network, or endgame tables. */
export async function openFiles(files: File[]) {
  const [file] = files;
  if (!file) return;
  if (files.some(({ name }) => name.endsWith(".endgame"))) return openTables(files);
  if (files.length > 1) throw new Error("Open one file at a time.");
  const { name } = file;
  if (file.size > MAX_FILE_MEGABYTES * 2 ** 20)
    throw new Error(`${name}: larger than the limit of ${MAX_FILE_MEGABYTES} MiB`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${name}: cannot be read. If it is a folder of endgame tables, choose it in the settings.`);
  });
  const bytes = new Uint8Array(buffer);
  const start = await textOf(bytes.subarray(0, MAX_FEN_BYTES));
  notice.value = null;
  if (/\.net$/i.test(name) || start.startsWith("DAMIERNN")) await openChampion({ name, bytes });
  else if (bytes.length <= MAX_FEN_BYTES && looksLikeFen(start)) await openText(start);
  else await openGames({ name, bytes });
}

export async function copy(text: string, what: string) {
  if (!navigator.clipboard) throw new Error("This browser keeps the clipboard from the page: select the text instead.");
  await navigator.clipboard.writeText(text);
  tell({ text: `The ${what} is copied.` });
}

// All is after the "#", which a browser sends to no server.
const linkWith = (parts: Record<string, string>) => `${location.href.split("#")[0]}#${new URLSearchParams(parts)}`;
export const positionLink = (fen: string) => linkWith({ fen });
export const gameLink = ({ pdn, place }: Cursor) => linkWith({ pdn, at: place });

/** Undefined unless the text is a link to a game or a position, on whatever copy of the board. */
function gameAtAddress(address: string) {
  const parts = new URLSearchParams(/^\w+:\/\/[^#\n]*#(.*)$/.exec(address)?.[1]);
  const [fen, pdn] = [parts.get("fen"), parts.get("pdn")];
  if (fen === null && pdn === null) return undefined;
  try {
    return fen ? ask("newGame", { fen }) : ask("play", { pdn: pdn ?? "", place: parts.get("at") ?? "", moves: [] });
  } catch (error) {
    throw new Error(`The link cannot be opened: ${messageOf(error)}`);
  }
}

function openLink() {
  const address = location.href;
  // Or else a reload would leave the game that was opened since.
  if (location.hash) history.replaceState(null, "", address.split("#")[0]);
  const linked = gameAtAddress(address);
  if (linked) openFromText(linked);
}

export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

export function acceptInput() {
  attempt(openLink);
  addEventListener("hashchange", () => attempt(openLink));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    attempt(() => openFiles(files));
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping(event)) attempt(() => openText(text));
  });
}
