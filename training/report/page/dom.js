// Elements and text. Strings become text nodes and never markup, whatever file they came from.

import { colourName } from "#groups";

/** @typedef {Node | string} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Content} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {Content} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = element("button", "", label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * Sets custom properties, which report.css turns into places and colours.
 * @template {HTMLElement} Target
 * @param {Target} target
 * @param {Record<string, number | string>} properties
 */
export function styled(target, properties) {
  for (const [name, value] of Object.entries(properties)) target.style.setProperty(`--${name}`, String(value));
  return target;
}

/**
 * @param {Content[]} headings
 * @param {{cells: Content[], className?: string}[]} rows
 */
export function table(headings, rows) {
  const head = element("tr", "", ...headings.map((heading) => element("th", "", heading)));
  const body = rows.map((row) => element("tr", row.className, ...row.cells.map((cell) => element("td", "", cell))));
  return element("table", "", element("thead", "", head), element("tbody", "", ...body));
}

/**
 * The name of a run or of a group of seeds, or some other text about it, after a dot of its colour.
 * @param {import("#data").Run | import("#groups").Group} run
 */
export function runLabel(run, text = run.name) {
  const label = styled(element("span", "keyed", text), { key: `var(${colourName(run)})` });
  label.title = run.name;
  return label;
}

/**
 * Makes a button start and stop a repeated step, and returns the way to stop it.
 * @param {HTMLElement} control
 * @param {number} milliseconds
 * @param {{rewind: () => void, step: () => void, isAtEnd: () => boolean}} show
 */
export function playButton(control, milliseconds, { rewind, step, isAtEnd }) {
  let timer = 0;
  const stop = () => {
    window.clearInterval(timer);
    control.ariaPressed = "false";
  };
  control.addEventListener("click", () => {
    if (control.ariaPressed === "true") return stop();
    if (isAtEnd()) rewind();
    control.ariaPressed = "true";
    timer = window.setInterval(() => (isAtEnd() ? stop() : step()), milliseconds);
  });
  return stop;
}

/** @param {number} value */
export function whole(value) {
  return Math.round(value).toLocaleString("en");
}

/** @param {number} value */
export function brief(value, digits = 3) {
  return Math.abs(value) >= 10 ** digits
    ? whole(value)
    : value.toLocaleString("en", { maximumSignificantDigits: digits });
}

/**
 * "+12", "−3", "0".
 * @param {number} value
 */
export function signed(value, decimals = 0) {
  return value.toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: decimals }).replace("-", "−");
}

/**
 * "8 to 40", or "40" if the values are all written alike.
 * @param {number[]} values
 * @param {(value: number) => string} format
 */
export function spanText(values, format) {
  return [...new Set([Math.min(...values), Math.max(...values)].map((value) => format(value)))].join(" to ");
}

/** @param {number} share */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}
