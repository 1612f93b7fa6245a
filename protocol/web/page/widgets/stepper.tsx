// The row under a game that steps through it, takes a typed move and flips the board; and the keys that do the same.

import { ArrowUpDown, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Line } from "../../binding/calls";
import type { MoveTaker } from "../board/game_board";
import { explained, tell } from "../state/notices";
import { Button } from "./controls";
import { useKeys } from "./keys";
import { neighbours } from "./tree";

const isPlain = (event: KeyboardEvent) => !event.ctrlKey && !event.metaKey && !event.altKey;

export function TypedMove({ onMove }: { onMove?: MoveTaker }) {
  const input = useRef<HTMLInputElement>(null);
  useKeys((event) => {
    if (isPlain(event) && /^\d$/.test(event.key)) input.current?.focus();
    return false;
  });
  return (
    <input
      ref={input}
      class="typed-move"
      aria-label="Type a move"
      placeholder="Type a move"
      autocomplete="off"
      onKeyDown={({ key, currentTarget: field }) => {
        if (key === "Escape" || (key.startsWith("Arrow") && field.value === "")) field.blur();
        if (key !== "Enter" || field.value.trim() === "") return;
        if (!onMove) tell({ text: "It is not your move." });
        else if (explained(() => onMove(field.value.trim().replace(/(\d)\s+(?=\d)/g, "$1-")))) field.value = "";
        field.select();
      }}
    />
  );
}

interface Props {
  line: Line;
  place: string;
  /** Left out while the game may not be stepped through. */
  onPlace?: (place: string) => void;
  onMove?: MoveTaker;
  onFlip: () => void;
  children?: ComponentChildren;
}

export function Stepper({ line, place, onPlace, onMove, onFlip, children }: Props) {
  const byKey = onPlace ? neighbours(line, place) : {};
  useKeys((event) => {
    if (!isPlain(event)) return false;
    const to = byKey[event.key];
    if (to !== undefined) onPlace?.(to);
    if (event.key === "f") onFlip();
    return to !== undefined;
  });
  const leadingTo = (to?: string) => ({ disabled: to === undefined, onClick: () => onPlace?.(to ?? place) });
  return (
    <div class="row stepper">
      {children}
      <TypedMove onMove={onMove} />
      <Button kind="icon" icon={ChevronFirst} label="Start" {...leadingTo(byKey.Home)} />
      <Button kind="icon" icon={ChevronLeft} label="Previous move" {...leadingTo(byKey.ArrowLeft)} />
      <Button kind="icon" icon={ChevronRight} label="Next move" {...leadingTo(byKey.ArrowRight)} />
      <Button kind="icon" icon={ChevronLast} label="Last move" {...leadingTo(byKey.End)} />
      <Button kind="icon" icon={ArrowUpDown} label="Flip the board" onClick={onFlip} />
    </div>
  );
}
