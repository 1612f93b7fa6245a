// A list of games, its filter and its rows.

import { type Signal, useComputed } from "@preact/signals";
import { MessageSquare } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Heading } from "../../binding/calls";
import type { listTop } from "../state/collection";
import { type Filter, isOutcome, outcomeNames } from "../state/filter";
import { attempt } from "../state/notices";
import { Button, Dot, fieldOf, named, Select } from "../widgets/controls";
import { colours, counted, detailsOf, hasNames, playerName, resultFigures, resultNames, titleOf } from "../words";

type Place = Signal<typeof listTop>;

interface ShelfProps {
  label: string;
  isChosen: boolean;
  place: Place;
  /** The shelf goes back to its place when this changes. */
  contents?: unknown;
  children: ComponentChildren;
}

export function Shelf({ label, isChosen, place, contents, children }: ShelfProps) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => element.current?.scrollTo(0, place.peek().scroll), [contents, isChosen]);
  function keepPlace() {
    if (element.current?.checkVisibility()) place.value = { ...place.value, scroll: element.current.scrollTop };
  }
  // A click may leave the screen before its last scroll is told of.
  return (
    <section
      class={`card column shelf ${isChosen ? "chosen" : ""}`}
      aria-label={label}
      ref={element}
      onScroll={keepPlace}
      onClickCapture={keepPlace}
    >
      {children}
    </section>
  );
}

interface FiltersProps {
  value: Filter;
  onChange: (filter: Filter) => void;
  found: number;
  all: number;
  children?: ComponentChildren;
}

export function Filters({ found, all, children, ...filter }: FiltersProps) {
  const { words, result } = filter.value;
  return (
    <div class="row filters">
      <input
        type="search"
        aria-label="Player or event"
        placeholder="Player or event"
        value={words}
        onInput={({ currentTarget: { value } }) =>
          filter.onChange({ words: value, result: isOutcome(result) && !value.trim() ? "" : result })
        }
      />
      <Select
        label="Result"
        options={named({ "": "Any result", ...outcomeNames, ...resultNames })}
        isDisabled={(option) => isOutcome(option) && !words.trim()}
        {...fieldOf(filter, "result")}
      />
      {children}
      <output class="faint">
        {found < all && `${found.toLocaleString("en")} of `}
        {counted(all, "game")}
      </output>
    </div>
  );
}

interface RowsProps<Item> {
  items: Item[];
  place: Place;
  row: (item: Item) => ComponentChildren;
}

export function Rows<Item>({ items, place, row }: RowsProps<Item>) {
  // Only this is followed, and not each step of a scroll.
  const rows = useComputed(() => place.value.rows).value;
  function showMore() {
    place.value = { ...place.value, rows: 2 * rows };
  }
  return (
    <>
      <ul>{items.slice(0, rows).map(row)}</ul>
      {items.length > rows && <Button kind="quiet" label="Show more" onClick={showMore} />}
    </>
  );
}

interface RowProps {
  heading: Heading;
  /** It is on the analysis board. */
  isOpen?: boolean;
  onOpen?: () => void;
  children?: ComponentChildren;
}

export function GameRow({ heading, isOpen, onOpen, children }: RowProps) {
  return (
    <li class="row">
      <button
        type="button"
        class="game"
        aria-current={isOpen}
        disabled={!onOpen}
        onClick={() => onOpen && attempt(onOpen)}
      >
        <span class="names">
          {hasNames(heading)
            ? colours.map((colour) => (
                <span key={colour}>
                  <Dot colour={colour} /> {playerName(heading, colour)}
                </span>
              ))
            : titleOf(heading)}
        </span>
        <small>
          {heading.hasNotes && <MessageSquare size={12} role="img" aria-label="Annotated" />}
          {detailsOf(heading)}
        </small>
        <b title={resultNames[heading.result]}>{resultFigures[heading.result]}</b>
      </button>
      {children}
    </li>
  );
}
