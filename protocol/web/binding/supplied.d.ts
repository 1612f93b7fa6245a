// What supply.js makes of the compiled engine and its data.

/** A file, as base64 of gzip. That of the worker is its script, as it is. */
declare module "#supplied/*" {
  const text: string;
  export default text;
}

/** Emscripten's loader, with the parts of its run time that web.cmake exports. */
declare module "#supplied/runtime" {
  export interface Runtime {
    _damier_call(name: number, request: number): number;
    _free(pointer: number): void;
    stringToNewUTF8(text: string): number;
    UTF8ToString(pointer: number): string;
    WORKERFS: {
      stream_ops: {
        read(stream: { node: { contents: File } }, to: Int8Array, at: number, length: number, position: number): number;
      };
    };
    FS: {
      ErrnoError: new (code: number) => object;
      mkdir(path: string): void;
      chdir(path: string): void;
      writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
      unlink(path: string): void;
      mount(type: unknown, options: { files: File[] }, path: string): void;
    };
  }
  export default function load(options: {
    onProgress(json: string): void;
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Runtime>;
}
