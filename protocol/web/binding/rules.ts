// The engine on the caller's own thread. It never searches, so it answers at once while the other one thinks.

import wasm from "#supplied/wasm";
import type { RuleCalls } from "./calls.js";
import { type Data, unpacked } from "./data.js";
import { Instance, type NamedBytes } from "./instance.js";

export let compiled: WebAssembly.Module;
let instance: Instance;

/** With the book, a position comes with its book moves. */
export async function startRules(data: Pick<Data, "book"> = {}) {
  compiled = await WebAssembly.compile(await unpacked(wasm));
  instance = await Instance.start(compiled, data);
}

/** Throws a Refusal for bad input. */
export function ask<Name extends keyof RuleCalls>(name: Name, request: RuleCalls[Name]["request"], file?: NamedBytes) {
  return instance.call(name, request, file) as RuleCalls[Name]["reply"];
}
