// The engine's network, book and tables. Each is a module, so that Node and every bundler find it without being told,
// and fetch it only when it is asked for.

/** By the names that main.cpp reads. */
export type Data = Partial<Record<"network" | "book" | "tables", Uint8Array>>;

export async function unpacked(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** A failure is not remembered. */
function once<Value>(load: () => Promise<Value>) {
  let loading: Promise<Value> | undefined;
  return () => {
    loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

const bytesOf = async (module: Promise<{ default: string }>) => unpacked((await module).default);

export const book = once(() => bytesOf(import("#supplied/book")));

export const smallData = once(
  async (): Promise<Data> => ({ network: await bytesOf(import("#supplied/small_network")) }),
);

export const fullData = once(async (): Promise<Data> => {
  const [network, tables, itsBook] = await Promise.all([
    bytesOf(import("#supplied/network")),
    bytesOf(import("#supplied/tables")),
    book(),
  ]);
  return { network, tables, book: itsBook };
});
