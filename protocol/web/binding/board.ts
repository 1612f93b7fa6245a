import type { Colour, Ending, Move, Position, Result } from "./calls.js";
import { parsePdn } from "./pdn.js";
import { Refusal } from "./refusal.js";
import { ask } from "./rules.js";

/** A position and the moves that led to it. Squares are numbered from 1 to 32, and Black starts on 1 to 12. */
export class Board {
  /** The FEN before the first move. */
  readonly start: string;
  private moves: string[] = [];
  private position: Position;

  /** Without a FEN, such as "B:W26,27:B22", it is the start of a game. */
  constructor(fen?: string) {
    this.position = ask("position", { fen, moves: [] });
    this.start = this.position.fen;
  }

  /** At the end of the main line of the text's one game. */
  static fromPdn(pdn: string) {
    const [game, ...others] = parsePdn(pdn);
    if (!game || others.length > 0) throw new Refusal("there are several games: give the pdn of one from parsePdn");
    const { plies } = game.line;
    const setUp = plies.findLastIndex((ply) => ply.setUp);
    const board = new Board(plies[setUp]?.setUp ?? game.start);
    board.play(plies.slice(Math.max(setUp, 0)).map(({ text }) => text));
    return board;
  }

  get turn(): Colour {
    return this.position.side;
  }

  fen() {
    return this.position.fen;
  }

  /** A letter for each square from 1 to 32: b or w for a man, B or W for a king, or a dot. */
  pieces() {
    return this.position.pieces;
  }

  legalMoves(): Move[] {
    return this.position.moves.map(copyOf);
  }

  /** The moves so far. */
  history() {
    return [...this.moves];
  }

  /** Plays a move, such as "11-15" or "10x17x26". A draw has to be claimed, so play may go on after one. */
  push(move: Move | string): Move {
    const position = ask("position", { fen: this.start, moves: [...this.moves, (move as Move)?.text ?? move] });
    const played = position.last?.move as Move;
    this.position = position;
    this.moves.push(played.text);
    return copyOf(played);
  }

  /** Takes the last move back. */
  pop(): Move {
    const { last } = this.position;
    if (!last) throw new Refusal("there is no move to take back");
    this.play(this.moves.slice(0, -1));
    return last.move;
  }

  /** How the rules end the game here, if they do. */
  ending(): Ending | null {
    return this.position.ending && { ...this.position.ending };
  }

  /** "1-0" if Black has won, and "*" while the game goes on. */
  result(): Result {
    return this.position.ending?.result ?? "*";
  }

  isGameOver() {
    return this.position.ending !== null;
  }

  /** The game, with these tags and its result. */
  pdn(tags: Record<string, string> = {}) {
    const game = ask("play", { ...ask("newGame", { fen: this.start }), moves: this.moves });
    return ask("tag", { ...game, tags: Object.entries({ Result: this.result(), ...tags }) }).pdn;
  }

  private play(moves: string[]) {
    this.position = ask("position", { fen: this.start, moves });
    this.moves = moves;
  }
}

const copyOf = ({ text, path, captured }: Move): Move => ({ text, path: [...path], captured: [...captured] });
