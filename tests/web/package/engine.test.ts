// The package's engine, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { type BestLines, Board, Engine } from "damier";
import { native } from "../harness.js";
import { refusal } from "./board.test.js";

const SHOT = "W:W14,15,17:B6,7,13";
const FOR_EVER = { milliseconds: Infinity };
const start = new Board();

test("a search has the native engine's nodes and line, also in a small engine that has loaded the rest", async () => {
  const [, nodes, line] =
    [...native("damier --hash 32", "go depth 12\n").matchAll(/ nodes (\d+) .* pv (.*)/g)].at(-1) ?? [];
  const search = async (engine: Engine) => {
    const found = await engine.search(start, { depth: 12 });
    return [`${found.nodes}`, found.moves.map(({ text }) => text).join(" ")];
  };
  assert.deepEqual(await search(new Engine()), [nodes, line]);
  const small = new Engine({ small: true });
  assert.notDeepEqual(await search(small), [nodes, line]);
  await small.loadFull();
  assert.deepEqual(await search(small), [nodes, line]);
});

test("only the full engine opens from the book", async () => {
  const nodesOf = async (small: boolean) => (await new Engine({ small }).search(start, { milliseconds: 20 })).nodes;
  assert.equal(await nodesOf(false), 0);
  assert.ok((await nodesOf(true)) > 0);
});

test("with the small network, level 6 beats level 1, and a seed repeats the game", async () => {
  const engine = new Engine({ small: true, seed: 1 });
  const play = async () => {
    const board = new Board();
    while (!board.isGameOver()) {
      engine.level = board.turn === "black" ? 1 : 6;
      board.push((await engine.search(board, FOR_EVER)).move);
    }
    return board.pdn();
  };
  const game = await play();
  assert.match(game, /\[Result "0-1"\]/);
  assert.equal(await play(), game);
});

test("analysis reports each depth, and gives the last", async () => {
  const reports: BestLines[] = [];
  const best = await new Engine({ small: true }).analyse(start, {
    lines: 7,
    depth: 4,
    onProgress: (it) => reports.push(it),
  });
  assert.deepEqual(
    reports.map(({ depth }) => depth),
    [1, 2, 3, 4],
  );
  assert.deepEqual(best, reports.at(-1));
  assert.deepEqual(new Set(best.lines.map(({ moves }) => moves[0])), new Set(start.legalMoves()));
});

test("a call is stopped by its signal, by an error in its progress, or by close, and the next is answered", async () => {
  const engine = new Engine({ small: true });
  const answers = async () => assert.equal((await engine.search(new Board(SHOT), { depth: 8 })).move.text, "14-9");
  const [running, waiting] = [new AbortController(), new AbortController()];
  let first: Promise<unknown> | undefined;
  await new Promise((onProgress) => {
    first = engine.analyse(start, { ...FOR_EVER, signal: running.signal, onProgress });
  });
  const second = engine.search(start, { signal: waiting.signal });
  waiting.abort(new Error("second"));
  await assert.rejects(second, /second/);
  running.abort(new Error("first"));
  await assert.rejects(async () => first, /first/);
  await assert.rejects(engine.solve(start, { signal: running.signal }), /first/);
  await answers();

  await assert.rejects(engine.analyse(start, { ...FOR_EVER, onProgress: () => assert.fail("mine") }), /mine/);
  await answers();

  const calls = [engine.analyse(start, { ...FOR_EVER, onProgress: () => engine.close() }), engine.search(start)];
  await Promise.all(calls.map((call) => assert.rejects(call, { name: "AbortError" })));
  await answers();
});

test("an engine refuses bad input by its cause, and goes on", async () => {
  const engine = new Engine({ small: true });
  const odd = (value: unknown) => value as never;
  for (const [call, cause] of [
    [() => engine.search(odd(SHOT)), /must be a Board/],
    [() => engine.search(new Board("W:W:B1")), /no move to make/],
    [() => engine.search(start, odd({ movetime: 5 })), /unknown option 'movetime'/],
    [() => engine.search(start, { nodes: -1 }), /nodes must be .*-1/],
    [() => engine.search(start, { depth: 2.5 }), /depth must be .*2\.5/],
    [() => engine.search(start, { milliseconds: Number.NaN }), /milliseconds must be .*NaN/],
    [() => engine.analyse(start, { lines: 0 }), /must be a whole number from 1/],
    [() => engine.solve(start, odd({ depth: 5 })), /unknown option 'depth'/],
    [() => engine.review("1. 11-18"), /11-18/],
    [() => engine.review(odd(5)), /pdn must be a string/],
    [() => new Engine({ small: true, level: 11 }).search(start), /Level must be .*11/],
  ] as const)
    await assert.rejects(call, refusal(cause));
  await assert.rejects(engine.search(start, { nodes: odd(() => 5) }), { name: "DataCloneError" });
  assert.equal((await engine.solve(new Board(SHOT))).keeping[0].text, "14-9");
});
