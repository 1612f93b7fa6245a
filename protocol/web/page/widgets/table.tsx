import type { ComponentChildren, HTMLAttributes } from "preact";
import { NoticeBar } from "./notice_bar";

interface Props {
  board: ComponentChildren;
  /** Rows of buttons, which stay in sight while the rest of the panel scrolls. */
  bars: ComponentChildren;
  name: string;
  children: ComponentChildren;
}

/** A board and its panel. */
export function Table({ board, bars, name, children }: Props) {
  return (
    <main class={`table ${name}`}>
      <div class="stage">{board}</div>
      <aside class="card column panel">
        <div class="column body">{children}</div>
        <NoticeBar />
        {bars}
      </aside>
    </main>
  );
}

interface StatusProps extends Pick<HTMLAttributes<HTMLElement>, "aria-label" | "aria-live" | "children"> {
  kind?: string;
  title: string;
  detail?: ComponentChildren;
}

/** A row of the panel: a heading over a line of detail, beside any buttons. */
export function Status({ kind = "", title, detail, children, ...aria }: StatusProps) {
  return (
    <section class={`row status ${kind}`} {...aria}>
      <div class="wide">
        <h2>{title}</h2>
        {detail !== undefined && <p class="faint">{detail}</p>}
      </div>
      {children}
    </section>
  );
}
