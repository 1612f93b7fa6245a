// A game's moves, with their variations and comments.

import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameRecord, Line } from "../../binding/calls";
import { moveNumber, numbered, resultFigures } from "../words";

const markClasses: Record<string, string> = { "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

interface Props {
  place: string;
  onPlace: (place: string) => void;
}

const Comment = ({ text }: { text: string }) => (text ? <span class="comment">{text} </span> : null);

function Variations({ lines, ...props }: Props & { lines: Line[] }) {
  return lines.map((line, number) => (
    <div key={number} class="variation">
      <Moves line={line} {...props} />
      <Comment text={line.postscript} />
    </div>
  ));
}

function Moves({ line, place, onPlace }: Props & { line: Line }) {
  return (
    <>
      <Comment text={line.preface} />
      {line.plies.map((ply, index) => {
        const before = line.plies[index - 1];
        const isNumbered = ply.mover === "black" || !before || before.comment || before.variations.length > 0;
        const marks = ply.mark + (ply.isOnlyMove ? "*" : "");
        return (
          <Fragment key={ply.place}>
            <button
              type="button"
              class="ply"
              aria-label={numbered(ply) + marks}
              title={ply.isOnlyMove ? "The only move" : undefined}
              aria-current={ply.place === place}
              tabIndex={ply.place === place ? 0 : -1}
              onClick={() => onPlace(ply.place)}
            >
              {isNumbered && <small>{moveNumber(ply)}</small>}
              <span class={markClasses[ply.mark]}>{ply.text + marks}</span>
            </button>{" "}
            <Comment text={ply.comment} />
            <Variations lines={ply.variations} place={place} onPlace={onPlace} />
          </Fragment>
        );
      })}
    </>
  );
}

export function MoveList({ record, empty, ...props }: Props & { record: GameRecord; empty: string }) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const list = element.current;
    if (!list) return;
    const showCurrent = () => {
      const current = list.querySelector<HTMLElement>("[aria-current=true]");
      list.scrollTop = current ? current.offsetTop + (current.offsetHeight - list.clientHeight) / 2 : 0;
    };
    showCurrent();
    const sizes = new ResizeObserver(showCurrent);
    sizes.observe(list);
    return () => sizes.disconnect();
  }, [props.place, record.start, record.heading.plies]);
  const { line, heading } = record;
  return (
    <section class="moves" aria-label="Moves" ref={element}>
      <Moves line={line} {...props} />
      <b class="result">{resultFigures[heading.result]}</b>
      <Variations lines={line.tries} {...props} />
      {line.plies.length + line.tries.length === 0 && heading.result === "*" && <p class="faint">{empty}</p>}
    </section>
  );
}
