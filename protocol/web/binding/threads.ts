// Both ends of a worker, in a browser and in Node.

interface Port {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

/** Node is asked for its module at run time, so that no bundler looks for it. */
declare const process: {
  getBuiltinModule(name: "node:worker_threads"): {
    parentPort: Port;
    Worker: new (
      source: string,
      options: { eval: true },
    ) => Record<"ref" | "unref" | "terminate", () => void> & {
      postMessage(message: unknown): void;
      on<Value>(event: "message" | "error", listener: (value: Value) => void): void;
    };
  };
};

export interface Thread<Report> {
  post(message: unknown): void;
  end(): void;
  /** A thread without a listener lets Node exit. */
  listen(listener: { onReport(report: Report): void; onFailure(error: Error): void } | null): void;
}

let address: string | undefined;

/** There is only one source. */
export function startThread<Report>(source: string): Thread<Report> {
  let current: Parameters<Thread<Report>["listen"]>[0] = null;
  if (typeof Worker === "undefined") {
    const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(source, { eval: true });
    worker.on<Report>("message", (report) => current?.onReport(report));
    worker.on<Error>("error", (error) => current?.onFailure(error));
    return {
      post: (message) => worker.postMessage(message),
      end: () => worker.terminate(),
      listen(listener) {
        current = listener;
        listener ? worker.ref() : worker.unref();
      },
    };
  }
  address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }) => current?.onReport(data);
  worker.onerror = () => current?.onFailure(new Error("The engine's worker could not be started."));
  return {
    post: (message) => worker.postMessage(message),
    end: () => worker.terminate(),
    listen(listener) {
      current = listener;
    },
  };
}

/** For the worker itself. */
export const parentPort = (): Port =>
  "WorkerGlobalScope" in globalThis ? self : process.getBuiltinModule("node:worker_threads").parentPort;
