// Reads the person's files for a worker's engine. Each read of a file is a call to another process, which costs as
// much for a few bytes as for a block, so the latest blocks are kept.

/** A worker has it, and the page's types lack it. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const BLOCK_BYTES = 64 << 10;
const MAX_BLOCKS = 256;

/** The least recently used comes first. */
const blocks = new Map<string, Uint8Array>();

function blockOf(file: File, index: number) {
  const key = `${index} ${file.name}`;
  const start = index * BLOCK_BYTES;
  const block =
    blocks.get(key) ?? new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, start + BLOCK_BYTES)));
  blocks.delete(key);
  blocks.set(key, block);
  for (const oldest of blocks.keys()) {
    if (blocks.size <= MAX_BLOCKS) break;
    blocks.delete(oldest);
  }
  return block;
}

/** Up to `length` bytes, and fewer at the end of a block or of the file. All files must be of one folder. */
export function bytesAt(file: File, position: number, length: number) {
  const start = position % BLOCK_BYTES;
  return blockOf(file, Math.floor(position / BLOCK_BYTES)).subarray(start, start + length);
}
