// The caller's end of a worker. Most pages have no shared memory, so a search cannot be told to stop. A call that is no
// longer wanted gets a moment to end by itself, and then its worker is replaced.

import workerSource from "#supplied/worker";
import type { ThinkingCalls } from "./calls.js";
import { type Data, fullData } from "./data.js";
import type { Folder, NamedBytes } from "./instance.js";
import { Refusal } from "./refusal.js";
import { compiled } from "./rules.js";
import { startThread, type Thread } from "./threads.js";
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

export class Thinker {
  private worker?: { thread: Thread<Report>; data: Data };
  private mounted: Folder | null = null;
  private spare?: { thinker: Thinker; opened: Promise<unknown> };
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
      await this.mountTables();
      const data = await this.data();
      call.signal.throwIfAborted();
      if (isOpenEnded) this.startSpare();
      return this.send({ name, request, file }, data, call.signal, onFound);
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
    this.endWorker();
  }

  /** Opens a folder of tables in a new worker, and says what it holds. */
  async open(folder: Folder) {
    this.endWorker();
    const found = await this.send({ name: "useTables", request: { folder: folder.name }, folder }, await this.data());
    this.mounted = folder;
    return found as ThinkingCalls["useTables"]["reply"];
  }

  private endWorker() {
    this.worker?.thread.end();
    this.worker = undefined;
    this.mounted = null;
  }

  private async mountTables() {
    const folder = this.tables();
    if (folder === this.mounted) return;
    this.endWorker();
    const spare = this.spare;
    this.spare = undefined;
    await spare?.opened;
    if (folder && spare?.thinker.mounted === folder) {
      this.worker = spare.thinker.worker;
      this.mounted = folder;
      return;
    }
    spare?.thinker.close();
    if (folder) await this.open(folder);
  }

  private startSpare() {
    if (!this.mounted || this.spare) return;
    const thinker = new Thinker(undefined, this.data);
    // If it fails, the tables are opened again when they are needed, and the fault is shown then.
    this.spare = { thinker, opened: thinker.open(this.mounted).catch(() => {}) };
  }

  private send(order: Order, data: Data, signal?: AbortSignal, onProgress?: (found: unknown) => void) {
    if (this.worker?.data !== data) this.endWorker();
    const start = this.worker ? undefined : { module: compiled, data };
    this.worker ??= { thread: startThread(workerSource), data };
    const { thread } = this.worker;
    let timer: number | undefined;
    let onAbort = () => {};
    return new Promise((resolve, reject) => {
      const giveUp = (reason: unknown) => {
        this.endWorker();
        reject(reason);
      };
      onAbort = () => {
        timer = setTimeout(() => giveUp(signal?.reason), GRACE_MILLISECONDS);
      };
      signal?.addEventListener("abort", onAbort);
      thread.listen({
        onFailure: giveUp,
        onReport(report) {
          if (report.kind === "reply") resolve(report.value);
          if (report.kind === "progress") onProgress?.(report.value);
          if (report.kind === "refusal") reject(new Refusal(report.message));
          if (report.kind === "crash") giveUp(new Error(report.message));
        },
      });
      try {
        thread.post({ ...order, start } satisfies Order);
      } catch (error) {
        giveUp(error);
      }
    }).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      thread.listen(null);
    });
  }
}
