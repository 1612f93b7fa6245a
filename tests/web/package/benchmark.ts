// Measures the installed package beside the native engine, turn and turn about. tests/benchmarks/node_speed runs it.
// Usage: node benchmark.js DAMIER ROUNDS

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Board, Engine } from "damier";

const [damier, rounds] = process.argv.slice(2);
const FENS = [
  "B:W21-32:B1-12",
  "B:W17,19,21,23-25,27-32:B1-3,5-12,15",
  "B:W13,19,20,22,23,26,27,30-32:B1-3,6,7,10-12,14,15",
  "W:W14,20,25,26,31,32:B5,6,7,12,15,18",
];
// Each row searches the positions in turn, so many times. The engines' start, with a first search, is left out.
const ROWS = [
  { nodes: 10_000, times: 50 },
  { nodes: 1_000_000, times: 1 },
];
const FIRST = { fen: FENS[1], nodes: 1_000_000 };

type Search = typeof FIRST;

/** In processor seconds, of all threads. */
async function inNode(searches: Search[]) {
  const engine = new Engine();
  const search = ({ fen, nodes }: Search) => engine.search(new Board(fen), { nodes });
  await search(FIRST);
  const before = process.cpuUsage();
  const moves = [];
  for (const each of searches) moves.push((await search(each)).move.text);
  const { user, system } = process.cpuUsage(before);
  engine.close();
  return { moves, seconds: (user + system) / 1e6 };
}

function natively(searches: Search[]) {
  const run = (all: Search[]) => {
    const input = all.map(({ fen, nodes }) => `position fen ${fen}\ngo nodes ${nodes}\n`).join("");
    const script = 'TIMEFORMAT="%U %S"; time "$0" --hash 32';
    const { stdout, stderr } = spawnSync("bash", ["-c", script, damier], { input, encoding: "utf8", maxBuffer: 1e8 });
    const [user, system] = stderr.split(" ").map(Number);
    return { moves: [...stdout.matchAll(/^bestmove (\S+)/gm)].map(([, move]) => move), seconds: user + system };
  };
  const [start, whole] = [run([FIRST]), run([FIRST, ...searches])];
  return { moves: whole.moves.slice(1), seconds: whole.seconds - start.seconds };
}

console.log(`Node ${process.version}, ${rounds} rounds, native kernel ${process.env.DAMIER_SIMD ?? "the best"}.\n`);
console.log("| Nodes a search | Node's share of the native speed: median | Range |\n|--:|--:|---|");
for (const { nodes, times } of ROWS) {
  const searches = Array.from({ length: times }, () => FENS.map((fen) => ({ fen, nodes }))).flat();
  const shares = [];
  while (shares.length < Number(rounds)) {
    const [node, native] = [await inNode(searches), natively(searches)];
    assert.deepEqual(node.moves, native.moves, "both must make the same searches");
    shares.push(Math.round((100 * native.seconds) / node.seconds));
  }
  shares.sort((a, b) => a - b);
  console.log(`| ${nodes} | ${shares[shares.length >> 1]}% | ${shares[0]} to ${shares.at(-1)} |`);
}
