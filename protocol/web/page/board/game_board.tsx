// A board on which moves are entered, shown and announced.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Colour, Position } from "../../binding/calls";
import { slide } from "../../shared/animation";
import { cellOf, letterOn } from "../../shared/geometry";
import { announcement, explained, tell } from "../state/notices";
import { useKeys } from "../widgets/keys";
import { spoken } from "../words";
import { type Arrow, Arrows } from "./arrows";
import { Board, pieceAt } from "./board";
import { extended, highlightsOf, movesAlong, piecesOn } from "./move_entry";

/** Plays a move from its text, or throws the reason why it is illegal. */
export type MoveTaker = (text: string) => void;

interface Props {
  position: Position;
  bottom: Colour;
  arrows?: Arrow[];
  /** Left out while it is not the person's turn. */
  onMove?: MoveTaker;
}

export function GameBoard({ position, bottom, arrows = [], onMove }: Props) {
  const element = useRef<HTMLFieldSetElement>(null);
  // `shownHops` of the trail are behind the piece already, and are not to be animated.
  const [entry, setEntry] = useState({ fen: "", trail: [] as number[], shownHops: 0 });
  const trail = onMove && entry.fen === position.fen ? entry.trail : [];
  const moves = onMove ? position.moves : [];
  const { last } = position;

  const shown = useRef(position);
  useLayoutEffect(() => {
    const before = shown.current;
    shown.current = position;
    if (!element.current || before.fen === position.fen) return;
    announcement.value = spoken(position);
    const hops = entry.fen === before.fen ? entry.shownHops : 0;
    if (last?.before === before.pieces)
      slide(element.current, bottom, last.move.path.slice(hops), last.move.captured.slice(hops));
    else if (before.last?.before === position.pieces)
      slide(element.current, bottom, before.last.move.path.toReversed());
    setEntry({ fen: "", trail: [], shownHops: 0 });
  }, [position]);

  useLayoutEffect(() => {
    if (!element.current || trail.length < 2) return;
    slide(element.current, bottom, trail.slice(entry.shownHops));
    const next = new Set(movesAlong(moves, trail).map(({ path }) => path[trail.length]));
    announcement.value = `Jump on to ${[...next].join(" or ")}.`;
  }, [entry]);

  const follow = (next: number[], shownHops = 0) => setEntry({ fen: position.fen, trail: next, shownHops });

  useKeys(({ key }) => {
    if (key === "Escape") follow([]);
    return false;
  });

  function sendTo(square: number, isDragged: boolean) {
    const next = extended(moves, trail, square);
    if (!next) return false;
    const whole = movesAlong(moves, next).find(({ path }) => path.length === next.length);
    follow(whole ? [] : next, (isDragged && next.at(-1) === square ? next : trail).length - 1);
    if (whole && onMove) explained(() => onMove(whole.text));
    if (!whole && next.at(-1) !== square)
      tell({ text: `More than one jump ends on ${square}. Pick the way, square by square.` });
    return true;
  }

  // The engine says why.
  function refuse(square: number) {
    if (onMove && trail.length === 1) explained(() => onMove([...trail, square].join("-")));
  }

  function onPress(square: number) {
    if (trail.length > 0 && sendTo(square, false)) return false;
    if (square === trail.at(-1)) return true;
    if (onMove && letterOn(position.pieces, square).toLowerCase() === position.side[0]) {
      follow([square]);
      return true;
    }
    refuse(square);
    if (trail.length === 1) follow([]);
    return false;
  }

  function onRelease(square: number | undefined) {
    if (square !== undefined && square !== trail.at(-1) && !sendTo(square, true)) refuse(square);
  }

  return (
    <Board
      pieces={piecesOn(position, trail)}
      bottom={bottom}
      highlights={highlightsOf(last?.move, moves, trail)}
      onPress={onPress}
      onRelease={onRelease}
      onCancel={() => follow([])}
      element={element}
    >
      {last?.move.captured.map((square) => pieceAt(cellOf(square, bottom), square, last.before, "ghost"))}
      <Arrows arrows={trail.length > 1 ? [] : arrows} bottom={bottom} />
    </Board>
  );
}
