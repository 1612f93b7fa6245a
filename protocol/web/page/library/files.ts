// The files that the person gave to the page: networks, and the latest files of games. Each is kept once.

import { createStore, delMany, get, set } from "idb-keyval";
import type { NamedBytes } from "../../binding/instance";
import { idOf } from "./ids";
import { warnOfStorage } from "./persistence";

const store = createStore("damier", "files");
const notStored = new Map<string, NamedBytes>();

/** Gives its id. If it cannot be stored, it lasts as long as the page. */
export async function keepFile(file: NamedBytes) {
  const id = idOf(file.bytes);
  try {
    await set(id, file, store);
  } catch (error) {
    notStored.set(id, file);
    warnOfStorage(error);
  }
  return id;
}

export async function keptFile(id: string) {
  try {
    return notStored.get(id) ?? (await get<NamedBytes>(id, store));
  } catch {
    return undefined;
  }
}

export async function forgetFiles(ids: string[]) {
  for (const id of ids) notStored.delete(id);
  try {
    await delMany(ids, store);
  } catch {}
}
