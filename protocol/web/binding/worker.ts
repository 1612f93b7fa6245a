// The worker in which the engine searches. It gets one order at a time.

import type { Data } from "./data.js";
import { type Folder, Instance, type NamedBytes } from "./instance.js";
import { Refusal } from "./refusal.js";
import { parentPort } from "./threads.js";

export interface Order {
  /** With the first order. */
  start?: { module: WebAssembly.Module; data: Data; folder: Folder | null };
  name: string;
  request: object;
  file?: NamedBytes;
}

export type Report = { kind: "progress" | "reply"; value: unknown } | { kind: "refusal" | "crash"; message: string };

const port = parentPort();
const report = (message: Report) => port.postMessage(message);
let instance: Instance;

port.onmessage = async ({ data: { start, name, request, file } }: MessageEvent<Order>) => {
  try {
    if (start)
      instance = await Instance.start(start.module, start.data, (value) => report({ kind: "progress", value }));
    if (start?.folder) instance.mount(start.folder);
    report({ kind: "reply", value: instance.call(name, request, file) });
  } catch (error) {
    if (error instanceof Refusal) report({ kind: "refusal", message: error.message });
    else report({ kind: "crash", message: `The engine failed: ${error}` });
  }
};
