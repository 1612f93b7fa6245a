// The package's rules and PDN, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, parsePdn, Refusal } from "damier";

/** For assert.throws and assert.rejects. */
export const refusal = (cause: RegExp) => (error: unknown) => error instanceof Refusal && cause.test(error.message);

function perft(board: Board, depth: number): number {
  if (depth === 1) return board.legalMoves().length;
  let count = 0;
  for (const move of board.legalMoves()) {
    board.push(move);
    count += perft(board, depth - 1);
    assert.deepEqual(board.pop(), move);
  }
  return count;
}

test("a board counts the published 7,361 lines of five plies", () => assert.equal(perft(new Board(), 5), 7361));

test("a jump in its short form is given whole, and ends the game", () => {
  const board = new Board("B:W14,22:B10");
  assert.deepEqual(board.push("10x26"), { text: "10x17x26", path: [10, 17, 26], captured: [14, 22] });
  assert.deepEqual([board.history(), board.turn, board.pieces().indexOf("b") + 1], [["10x17x26"], "white", 26]);
  assert.deepEqual(board.ending(), { result: "1-0", reason: "White has no pieces left" });
});

test("the third occurrence of a position is a draw until it is taken back", () => {
  const board = new Board("B:WK32:BK1");
  for (const move of "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32".split(" ")) board.push(move);
  assert.deepEqual([board.result(), board.isGameOver()], ["1/2-1/2", true]);
  board.pop();
  assert.deepEqual([board.result(), board.isGameOver()], ["*", false]);
});

test("a board refuses bad input by its cause, and stays as it was", () => {
  const board = new Board("B:W26,27:B22");
  assert.throws(() => board.push("22-25"), refusal(/a capture is compulsory/));
  for (const odd of [undefined, null, 7, {}])
    assert.throws(() => board.push(odd as never), refusal(/must be a string/));
  assert.throws(() => board.pop(), refusal(/no move to take back/));
  assert.throws(() => new Board("B:W33:B1"), refusal(/33/));
  assert.throws(() => new Board(""), refusal(/FEN/));
  assert.throws(() => board.pdn({ 'A "b"] [C': "d" }), refusal(/name of a tag/));
  assert.deepEqual([board.fen(), board.history()], ["B:W26,27:B22", []]);
});

test("PDN is read with its notes, and a board's game is written and read back", () => {
  const board = new Board("B:W14,22:B10");
  board.push("10x26");
  const name = 'Zoë "Z" <b>';
  const [first, second] = parsePdn(`${board.pdn({ Black: name })}\n1. 11-15 {Old Faithful} 23-19 (22-18) *`);
  assert.deepEqual([first.tags.Black, first.heading.result], [name, "1-0"]);
  assert.equal(Board.fromPdn(first.pdn).fen(), "W:W:B26");
  const [opening, reply] = second.line.plies;
  assert.deepEqual([opening.comment, reply.variations[0].plies[0].text], ["Old Faithful", "22-18"]);
  assert.deepEqual(Board.fromPdn('1. 11-15 /FEN "B:W30:B1"/ 1-5').fen(), "W:W30:B5");
  assert.throws(() => Board.fromPdn(first.pdn + second.pdn), refusal(/several games/));
});

test("a fault in a game is thrown, or told to one who asks", () => {
  const text = "1. 11-15 *\n\n1. 11-15 23-14 *";
  assert.throws(() => parsePdn(text), refusal(/game 2.*23-14/));
  const faults: string[] = [];
  const plies = parsePdn(text, (fault) => faults.push(fault)).map(({ heading }) => heading.plies);
  assert.deepEqual([plies, faults.length], [[1, 1], 1]);
  assert.throws(() => parsePdn(""), Refusal);
});
