// The caller's end of a worker. Most pages have no shared memory, so a search cannot be told to stop. A call that is no
// longer wanted gets a moment to end by itself, and then its worker is replaced.

import workerSource from "#supplied/worker";
import type { ThinkingCalls } from "./calls.js";
import { type Data, fullData } from "./data.js";
import type { Folder, NamedBytes } from "./instance.js";
import { Refusal } from "./refusal.js";
import { compiled } from "./rules.js";
import { startThread } from "./threads.js";
import type { Order, Report } from "./worker.js";

const GRACE_MILLISECONDS = 200;

interface Options<Progress> {
  /** Once it is aborted there is no more progress, and the call is rejected with its reason. */
  signal?: AbortSignal;
  /** What it throws aborts the call. */
  onProgress?: (found: Progress) => void;
  file?: NamedBytes;
  /** The call is likely to be aborted. Tables are slow to open, so the next worker opens them meanwhile. */
  isOpenEnded?: boolean;
}

/** One running worker, whose data and folder of tables never change. It takes one order at a time. */
class EngineWorker {
  readonly opened: Promise<unknown>;
  private readonly thread = startThread<Report>(workerSource, this.hear.bind(this), this.end.bind(this));
  private call?: Record<"resolve" | "reject" | "onProgress", (value: unknown) => void>;
  private isEnded = false;

  constructor(
    private readonly data: Data,
    private readonly folder: Folder | null,
  ) {
    const start = { module: compiled, data, folder };
    this.opened = this.send({ start, name: folder ? "useTables" : "about", request: { folder: folder?.name } });
    this.opened.catch((error) => this.end(error));
  }

  runsWith(data: Data, folder: Folder | null) {
    return !this.isEnded && data === this.data && folder === this.folder;
  }

  send(order: Order, onProgress = (_: unknown) => {}) {
    this.thread.ref?.();
    return new Promise((resolve, reject) => {
      this.call = { resolve, reject, onProgress };
      this.thread.postMessage(order);
    }).finally(() => this.thread.unref?.());
  }

  end(reason?: unknown) {
    this.isEnded = true;
    this.thread.terminate();
    this.call?.reject(reason);
  }

  private hear(report: Report) {
    if (report.kind === "reply") this.call?.resolve(report.value);
    if (report.kind === "progress") this.call?.onProgress(report.value);
    if (report.kind === "refusal") this.call?.reject(new Refusal(report.message));
    if (report.kind === "crash") this.end(new Error(report.message));
  }
}

/** Says what a folder of tables holds. It is opened in a worker of its own, so a bad one harms no other. */
export async function checkTables(folder: Folder) {
  const worker = new EngineWorker(await fullData(), folder);
  return (await worker.opened.finally(() => worker.end())) as ThinkingCalls["useTables"]["reply"];
}

export class Thinker {
  private worker?: EngineWorker;
  private spare?: EngineWorker;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly calls = new Set<AbortController>();

  /** These give the folder of endgame tables and the data that the next call is to use. */
  constructor(
    private readonly tables: () => Folder | null = () => null,
    private readonly data: () => Promise<Data> = fullData,
  ) {}

  /** Calls are answered in turn. */
  async ask<Name extends keyof ThinkingCalls>(
    name: Name,
    request: ThinkingCalls[Name]["request"],
    { signal, onProgress, file, isOpenEnded }: Options<ThinkingCalls[Name]["progress"]> = {},
  ) {
    signal?.throwIfAborted();
    const call = new AbortController();
    const abort = () => call.abort(signal?.reason);
    const onFound = (found: unknown) => {
      try {
        if (!call.signal.aborted) onProgress?.(found as ThinkingCalls[Name]["progress"]);
      } catch (error) {
        call.abort(error);
      }
    };
    const answer = this.queue.then(async () => {
      call.signal.throwIfAborted();
      const data = await this.data();
      const folder = this.tables();
      call.signal.throwIfAborted();
      const worker = this.workerWith(data, folder);
      await worker.opened;
      call.signal.throwIfAborted();
      if (isOpenEnded && folder) this.spare ??= new EngineWorker(data, folder);
      let timer: number | undefined;
      const endSoon = () => {
        timer = setTimeout(() => worker.end(), GRACE_MILLISECONDS);
      };
      call.signal.addEventListener("abort", endSoon);
      return worker.send({ name, request, file }, onFound).finally(() => {
        clearTimeout(timer);
        call.signal.removeEventListener("abort", endSoon);
      });
    });
    this.queue = answer.catch(() => {});
    this.calls.add(call);
    signal?.addEventListener("abort", abort);
    try {
      return (await new Promise<unknown>((resolve, reject) => {
        call.signal.addEventListener("abort", () => reject(call.signal.reason));
        answer.then(resolve, reject);
      })) as ThinkingCalls[Name]["reply"];
    } finally {
      this.calls.delete(call);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Aborts all calls and ends the worker. A later call starts another. */
  close() {
    for (const call of this.calls) call.abort();
    this.worker?.end();
  }

  private workerWith(data: Data, folder: Folder | null): EngineWorker {
    if (this.worker?.runsWith(data, folder)) return this.worker;
    this.worker?.end();
    this.worker = this.spare ?? new EngineWorker(data, folder);
    this.spare = undefined;
    // The spare may have other tables, or have failed.
    return this.workerWith(data, folder);
  }
}
