// One running copy of the compiled engine.

import load, { type Runtime } from "#supplied/runtime";
import { bytesAt } from "./block_cache.js";
import type { Data } from "./data.js";
import { Refusal } from "./refusal.js";

const WASI_EIO = 29;

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

export interface Folder {
  name: string;
  files: File[];
}

function asJson(_: string, value: unknown) {
  // Half of a surrogate pair, as a field may be left with, has no form in UTF-8.
  if (typeof value === "string") return value.toWellFormed();
  // JSON has none for these, which a refusal is to name.
  return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? `${value}` : value;
}

export class Instance {
  private constructor(private readonly runtime: Runtime) {}

  static async start(module: WebAssembly.Module, data: Data, onProgress: (found: unknown) => void = () => {}) {
    const runtime = await new Promise<Runtime>((resolve, reject) => {
      load({
        onProgress: (json) => onProgress(JSON.parse(json)),
        instantiateWasm: (imports, receive) => void WebAssembly.instantiate(module, imports).then(receive, reject),
      }).then(resolve, reject);
    });
    for (const [name, bytes] of Object.entries(data)) runtime.FS.writeFile(`/${name}`, bytes, { canOwn: true });
    // In an empty folder, a file can have the name that the person knows it by.
    runtime.FS.mkdir("/files");
    runtime.FS.chdir("/files");
    return new Instance(runtime);
  }

  /** The file, if there is one, can be read during the call. */
  call(name: string, request: object, file?: NamedBytes): unknown {
    const { FS, stringToNewUTF8, UTF8ToString, _damier_call, _free } = this.runtime;
    const json = JSON.stringify(request, asJson);
    if (file) FS.writeFile(file.name, file.bytes);
    const pointers = [stringToNewUTF8(name), stringToNewUTF8(json)] as const;
    const answer = JSON.parse(UTF8ToString(_damier_call(...pointers)));
    for (const pointer of pointers) _free(pointer);
    if (file) FS.unlink(file.name);
    if ("error" in answer) throw new Refusal(answer.error);
    return answer.value;
  }

  /** Lets a worker's engine read the folder's files where they lie, a piece at a time. */
  mount({ name, files }: Folder) {
    const { FS, WORKERFS } = this.runtime;
    WORKERFS.stream_ops.read = ({ node }, to, at, length, position) => {
      try {
        const bytes = bytesAt(node.contents, position, length);
        to.set(bytes, at);
        return bytes.length;
      } catch {
        // The file has changed or gone. The engine names it, and plays on without it.
        throw new FS.ErrnoError(WASI_EIO);
      }
    };
    FS.mkdir(name);
    FS.mount(WORKERFS, { files }, name);
  }
}
