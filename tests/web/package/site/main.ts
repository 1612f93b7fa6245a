// A site that wants an opponent, and later the whole engine.

import { Board, Engine } from "damier";

const show = (text: string) => document.querySelector("output")?.append(`${text}\n`);

const engine = new Engine({ small: true, level: 5 });
const board = new Board("B:W26,27:B22");
const signal = AbortSignal.timeout(100);
await engine.analyse(new Board(), { milliseconds: Infinity, signal }).catch((error) => show(error.name));
show(board.push((await engine.search(board)).move).text);

await new Promise((pressed) => document.querySelector("button")?.addEventListener("click", pressed));
await engine.loadFull();
engine.level = 10;
show((await engine.search(new Board("W:WK23:BK14"), { depth: 1 })).score.text);
