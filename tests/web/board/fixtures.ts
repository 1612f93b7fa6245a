// The way to open the board, and what a person does and sees on it. .ci/web sets DAMIER_SOURCE.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { downloadsPath, native, PATIENCE_MILLISECONDS, programs, scratch, watched } from "../harness.js";

export { native, scratch };

export const boardFile = join(programs, "damier-board.html");
export const boardAddress = pathToFileURL(boardFile).href;
const inSource = (path: string) => join(process.env.DAMIER_SOURCE ?? "", path);
export const paperNetwork = readFileSync(inSource("weights/paper.net"));

/** A published file of games or problems, unless it is not beside the checkout. */
export function published(name: string) {
  const file = inSource(`../shared/data/pdn/${name}`);
  return existsSync(file) ? readFileSync(file) : "";
}

/** 14-9 13x22 9x2, and Black's man on 7 is lost. */
export const SHOT = "W:W14,15,17:B6,7,13";
/** 14-17 gives a man away, and no proof reaches so far. */
export const OPENING = "B:W21,22,24-26,28-32:B1-5,7,8,11,12,14";
/** The kings draw, until 23-18 gives White's away. */
export const LOST = '[FEN "B:WK23:BK10"]\n[Result "1-0"]\n1. 10-14 {Mine.} 23-18 2. 14x23 *';

export const problemOf = (name: string, fen: string, result: string, answer = "") =>
  `[Event "${name}"]\n[Result "${result}"]\n[FEN "${fen}"]\n${answer} *\n\n`;

export function scratchFile(name: string, contents: string | Uint8Array) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/**
 * Runs the checks on the board.
 * `before` runs in each tab before the page's own script. `isQuiet` turns the engine's analysis off.
 */
export async function visit(
  check: (page: Page) => Promise<void>,
  {
    address = boardAddress,
    before,
    isQuiet,
    ...options
  }: BrowserContextOptions & { address?: string; before?: () => void; isQuiet?: boolean } = {},
) {
  await watched(address, options, async (context) => {
    if (before) await context.addInitScript(before);
    const page = await loaded(await context.newPage(), address);
    if (isQuiet) await page.evaluate(turnAnalysisOff);
    await check(page);
  });
}

export const quietly = { isQuiet: true };

/** Without an address, it is reloaded. */
export async function loaded(page: Page, address?: string): Promise<Page> {
  await (address ? page.goto(address) : page.reload());
  await page.getByRole("navigation").waitFor();
  return page;
}

export const anotherTab = async (page: Page): Promise<Page> => loaded(await page.context().newPage(), page.url());

export const followLink = (page: Page, pdn: string) =>
  page.goto(`${page.url().split("#")[0]}#${new URLSearchParams({ pdn })}`);

/** A web host of this machine, which answers every request with one page. */
export async function host(page: () => string | Buffer = () => readFileSync(boardFile)) {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(page()));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = server.address() as AddressInfo;
  return { server, address: `http://127.0.0.1:${port}/board.html` };
}

/**
 * It would take a whole core. This cannot be done in `before`: a page from disk that reads localStorage as early as that
 * is now and then given an empty one by Chromium.
 */
function turnAnalysisOff() {
  const [key, newValue] = ["damier.analysis.on", "false"];
  localStorage.setItem(key, newValue);
  dispatchEvent(new StorageEvent("storage", { key, newValue }));
}

/** Waits until what is read equals or matches what is expected. */
export async function eventually(read: () => Promise<unknown>, expected: unknown) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const seen = await read();
    if (expected instanceof RegExp ? expected.test(String(seen)) : isDeepStrictEqual(seen, expected)) return;
    if (Date.now() > deadline) assert.fail(`expected ${expected}, but saw ${seen}`);
    await sleep(30);
  }
}

export const shows = (place: Locator, expected: string | RegExp) =>
  eventually(async () => (await place.allInnerTexts()).join(" ").replace(/\s+/g, " ").trim(), expected);

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });
/** The pointer then leaves, or the next click might be half of a double one. */
export async function clickOnce(control: Locator): Promise<void> {
  // A tab in the background draws few frames, and a click waits for two.
  if (control.page().context().pages().length > 1) await control.page().bringToFront();
  await control.click();
  await control.page().mouse.move(0, 0);
}
export const press = (within: Page | Locator, name: string) => clickOnce(button(within, name));
export const choose = (page: Page, name: string) => clickOnce(page.getByRole("radio", { name, exact: true }));
export const region = (page: Page, name: string): Locator => page.getByRole("region", { name, exact: true });
export const goTo = (page: Page, screen: string) => press(page.getByRole("navigation"), screen);
export const square = (page: Page, number: number): Locator => page.locator(`.square[data-square="${number}"]`);

export async function click(page: Page, ...numbers: number[]): Promise<void> {
  for (const number of numbers) await square(page, number).click();
}

export async function type(page: Page, ...moves: string[]): Promise<void> {
  for (const move of moves) {
    await page.getByLabel("Type a move").fill(move);
    await page.keyboard.press("Enter");
  }
}

export const squaresOf = (page: Page, selector: string): Promise<string> =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.dataset.square).join(" "));

/** The moves in the list, with those of the variations: "11-15 23-19?". */
export async function moves(page: Page) {
  const labels = await page.locator(".moves .ply").evaluateAll((all) => all.map((each) => each.ariaLabel));
  return labels.map((label) => label?.split(" ")[1]).join(" ");
}

export const hasMoves = (page: Page, expected: string | RegExp) => eventually(() => moves(page), expected);

export async function newGame(page: Page, choices: string[], fen?: string): Promise<void> {
  await press(page, "New game");
  for (const choice of fen ? [...choices, "A position"] : choices) await choose(page, choice);
  if (fen) await page.getByLabel("FEN").fill(fen);
  await press(page, "Start the game");
}

/** Puts a game or a FEN on the analysis board. The engine is off unless it is asked for, as it takes a whole core. */
export async function study(page: Page, text: string, { engine = false } = {}) {
  await goTo(page, "Analyse");
  await page.getByRole("checkbox", { name: "Engine" }).setChecked(engine);
  await press(page, "Open");
  await page.getByLabel("PDN or FEN").fill(text);
  await press(page, "Open the text");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Reviews the game on the board, and waits for the verdict. */
export async function review(page: Page): Promise<void> {
  await press(page, "Review game");
  await region(page, "Verdict").waitFor();
}

export async function resign(page: Page): Promise<void> {
  await press(page, "Resign");
  await press(page.getByRole("dialog"), "Resign");
}

/** Adds to the chosen move's comment. */
export async function comment(page: Page, text: string): Promise<void> {
  await press(page, "Write a comment");
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
  await page.keyboard.press("Escape");
}

export const hasComments = (page: Page, expected: string | RegExp) => shows(page.locator(".comment"), expected);

/** Not the deleted ones. */
export const rows = (page: Page, list = "Your games"): Locator => region(page, list).locator(".game:enabled");

export async function openRow(page: Page, text: string | RegExp, list?: string): Promise<void> {
  await goTo(page, "Games");
  await clickOnce(rows(page, list).filter({ hasText: text }));
}

/** Each game that Save all gives, on one line. */
export async function allSaved(page: Page): Promise<string[]> {
  await goTo(page, "Games");
  const games = (await savedBy(page, "Save all")).split(/(?<=\*\n\n)/);
  return games.map((game) => game.replace(/\s+/g, " ").trim());
}

export async function shared(page: Page, label: string): Promise<string> {
  await press(page, "Save, share");
  const text = await page.getByRole("textbox", { name: label, exact: true }).inputValue();
  await press(page, "Close");
  return text;
}

/**
 * Drops files on the page.
 * @param files By name.
 */
export async function drop(page: Page, files: Record<string, string | Uint8Array>) {
  await page.evaluate(
    (encoded) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of encoded)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, contents]) => ({ name, base64: Buffer.from(contents).toString("base64") })),
  );
}

/** The PDN that a button saves. The folder is watched, as Firefox's driver tells of no download. */
export async function savedBy(page: Page, name: string) {
  const before = readdirSync(downloadsPath);
  await press(page, name);
  const saved = async () => {
    const file = readdirSync(downloadsPath).find(
      (each) => !before.includes(each) && !/\.(part|crdownload)$/.test(each),
    );
    return file ? readFileSync(join(downloadsPath, file), "utf8") : "";
  };
  await eventually(saved, /\*\s+$/);
  return saved();
}
