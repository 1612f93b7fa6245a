// Both ends of a worker, in a browser and in Node.

interface Port {
  postMessage(message: unknown): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

interface Thread {
  postMessage(message: unknown): void;
  terminate(): void;
  /** In Node, these make the program wait for the thread, and let it exit. */
  ref?(): void;
  unref?(): void;
}

interface NodeThread extends Thread {
  on<Value>(event: "message" | "error", listener: (value: Value) => void): this;
}

/** Node is asked for its module at run time, so that no bundler looks for it. */
declare const process: {
  getBuiltinModule(name: "node:worker_threads"): {
    parentPort: Port;
    Worker: new (source: string, options: { eval: true }) => NodeThread;
  };
};

let address: string | undefined;

/** There is only one source. */
export function startThread<Report>(
  source: string,
  hear: (report: Report) => void,
  fail: (error: Error) => void,
): Thread {
  if (typeof Worker === "undefined") {
    const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(source, { eval: true });
    return worker.on("message", hear).on("error", fail);
  }
  address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = () => fail(new Error("The engine's worker could not be started."));
  return worker;
}

/** For the worker itself. */
export const parentPort = (): Port =>
  "WorkerGlobalScope" in globalThis ? self : process.getBuiltinModule("node:worker_threads").parentPort;
