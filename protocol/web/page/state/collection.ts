// The file of games that is open in this tab.

import { batch, computed, signal } from "@preact/signals";
import type { Heading } from "../../binding/calls";
import type { NamedBytes } from "../../binding/instance";
import { ask } from "../../binding/rules";
import { forgetFiles, keepFile, keptFile } from "../library/files";
import { browserStorage, inherited, ofThisTab } from "../library/web_storage";
import { codePage, textOf } from "./file_text";
import { type Filter, passes } from "./filter";
import { attempt, tell } from "./notices";
import { opened, openFromText } from "./study";
import { goTo } from "./view";

const GAMES_AT_A_TIME = 100;
// Copies of the person's files, for the tabs that have them open to read again after a reload.
const FILES_TO_KEEP = 8;

export interface Collection {
  handle: number;
  name: string;
  headings: Heading[];
  faults: string[];
  note: string;
}

export const fileId = inherited<string | null>("tab.file", null);
export const collection = signal<Collection | null>(null);
/** The file that is being read, and its games so far. */
export const reading = signal<{ name: string; size: number } | null>(null);

export const noFilter: Filter & { fen: string } = { words: "", result: "", fen: "" };
export const filter = inherited("tab.filter", noFilter);

/** How many rows a list shows, and how far it is scrolled. */
export const listTop = { rows: 50, scroll: 0 };
export const fileListPlace = ofThisTab("tab.fileList", listTop);
/** Which list a narrow screen shows. */
export const shelf = ofThisTab<"file" | "library">("tab.shelf", "library");

/** The indices of the games that pass the filter. */
export const foundGames = computed(() => {
  if (!collection.value) return [];
  const { handle, headings } = collection.value;
  const { fen } = filter.value;
  const isWanted = passes(filter.value);
  const indices = fen ? ask("gamesThatReach", { handle, fen }) : [...headings.keys()];
  return indices.filter((index) => headings[index] && isWanted(headings[index]));
});

export function listFileGames(wanted: typeof noFilter) {
  batch(() => {
    filter.value = wanted;
    fileListPlace.value = listTop;
    shelf.value = "file";
    goTo("games");
  });
}

/** The index of the game on the analysis board, if it is one of this file's. */
export const openedIndex = computed(() => {
  const { row } = opened.value;
  return row && row.file === fileId.value ? row.index : undefined;
});

export const fileGame = (index: number) =>
  ask("gameAt", { handle: collection.value?.handle ?? 0, index, fen: filter.value.fen });

export function openFileGame(index: number) {
  if (fileId.value) openFromText(fileGame(index), { file: fileId.value, index });
}

async function read({ name, bytes }: NamedBytes): Promise<Collection> {
  const handle = ask("openFile", { file: name }, { name, bytes: new TextEncoder().encode(await textOf(bytes)) });
  const headings: Heading[] = [];
  try {
    for (;;) {
      const { more, size, faults, note, ...found } = ask("readGames", { handle, count: GAMES_AT_A_TIME });
      headings.push(...found.headings);
      if (!more) return { handle, name, headings, faults, note };
      reading.value = { name, size };
      await new Promise((done) => setTimeout(done));
    }
  } catch (error) {
    ask("closeFile", { handle });
    throw error;
  } finally {
    reading.value = null;
  }
}

function replace(next: Collection | null, id: string | null) {
  const old = collection.value;
  batch(() => {
    collection.value = next;
    fileId.value = id;
  });
  if (old) ask("closeFile", { handle: old.handle });
}

async function keep(file: NamedBytes) {
  const id = await keepFile(file);
  const latest = [...new Set([id, ...(browserStorage.read<string[]>("files") ?? [])])];
  browserStorage.write("files", latest.slice(0, FILES_TO_KEEP));
  await forgetFiles(latest.slice(FILES_TO_KEEP));
  return id;
}

/** A lone game goes on the analysis board, and several are listed. */
export async function openGames(file: NamedBytes) {
  const games = await read(file);
  if (games.headings.length > 1) {
    replace(games, await keep(file));
    return listFileGames(noFilter);
  }
  const game = ask("gameAt", { handle: games.handle, index: 0, fen: "" });
  ask("closeFile", { handle: games.handle });
  const [fault] = games.faults;
  const run = () => openFromText(game);
  if (fault) return tell({ text: fault, isError: true, action: { label: "Open anyway", run } });
  run();
  if (games.note) tell({ text: games.note });
}

export const closeCollection = () => replace(null, null);

async function readAgain() {
  const id = fileId.value;
  const file = id && (await keptFile(id));
  if (!file) return;
  const games = await read(file);
  if (fileId.value === id) replace(games, id);
  else ask("closeFile", { handle: games.handle });
}

// This also reads the file that the tab had before its reload.
codePage.subscribe(() => attempt(readAgain));
