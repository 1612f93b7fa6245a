// On every screen and at every size, nothing overflows or is covered. With SHOTS=FOLDER, each is also pictured there.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { isFirefox } from "../browser.js";
import {
  button,
  choose,
  click,
  drop,
  eventually,
  followLink,
  goTo,
  hasMoves,
  newGame,
  press,
  problemOf,
  region,
  resign,
  rows,
  SHOT,
  shows,
  visit,
} from "./fixtures.js";

const phones = [
  [320, 568],
  [360, 640],
  [390, 664],
  [568, 320],
  [640, 360],
  [844, 390],
];
const desktops = [
  [1280, 800],
  [800, 600],
  [768, 1024],
];

/** Runs in the page, and lists what is wrong with it. */
function faultsOfLayout() {
  const faults = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight)
    faults.push(`the page is ${scrollWidth} by ${scrollHeight}`);

  const top = document.querySelector("dialog") ?? document.body;
  const all = (selector: string) => [...top.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const nameOf = (each: Element) => (each.ariaLabel || each.textContent || each.tagName).slice(0, 40);
  const isInSight = (each: Element) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [
      { x: left + 2, y },
      { x: right - 2, y },
      { x, y: top + 2 },
      { x, y: bottom - 2 },
    ];
    return points.every(({ x, y }) => each.contains(document.elementFromPoint(x, y)));
  };
  // These must be seen without scrolling, and the rest with it.
  const fixed = ".square, .top button, .panel > :not(.body) button, .notice, .footer button";
  const first =
    ".body > :first-child:not(.invitation), .set-up .choice, .puzzle .body .button, .solution .button, .summary button, .line";
  for (const each of all(top.querySelector(".notice") ? fixed : `${fixed}, ${first}`))
    if (!isInSight(each)) faults.push(`${nameOf(each)} is out of sight`);
  const scrolled = all("*").map((each) => ({ each, left: each.scrollLeft, top: each.scrollTop }));
  for (const each of all("button:not(.square, .line *), input:not([hidden]), select, textarea, summary")) {
    each.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (!isInSight(each)) faults.push(`${nameOf(each)} is cut or covered`);
  }
  for (const { each, left, top } of scrolled) each.scrollTo(left, top);
  for (const each of all(".button, .choice span, .top, .panel, .panel > *, .shelf, .form, .footer, .chances"))
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${nameOf(each)} overflows`);
  return faults;
}

const problems = Array.from({ length: 60 }, (_, index) =>
  problemOf(`The Borderland Classics, problem ${index + 1}`, SHOT, "0-1"),
);
const annotated = `[Event "World Championship, game 12"]\n[Black "Marion Franklin Tinsley"]\n[White "Derek Oldbury"]\n[Result "1-0"]
1. 11-15 {The usual start, and a note that is long enough to need more than one line on any screen.} 22-18 (1... 23-19 2. 8-11)
2. 15x22 25x18 3. 8-11 18-14 4. 9x18 23x14 5. 10x17 21x14 6. 6-10 14-9 7. 5x14 *`;

async function tour(page: Page, look: (name: string) => Promise<void>): Promise<void> {
  const lookAtDialog = async (name: string) => {
    await press(page, name);
    await look(name);
    await press(page, "Close");
  };
  await look("first");
  for (const name of ["Help", "Settings"]) await lookAtDialog(name);
  await press(page, "New game");
  await choose(page, "A ballot");
  await look("new game");
  await choose(page, "The start");
  await press(page, "Close");
  await newGame(page, ["Both sides", "30+0"]);
  await click(page, 11, 15, 22, 18);
  await drop(page, { "a file with a long name.pdn": "1. 11-15 22-18 2. 9-13 *" });
  await page.getByRole("alert").waitFor();
  await look("error");
  await press(page, "Dismiss");
  await resign(page);
  await look("resigned");

  await followLink(page, annotated);
  await hasMoves(page, /^11-15 22-18/);
  await page.locator(".arrow.best").waitFor({ state: "attached" });
  if (await button(page, "Lines").isVisible()) await press(page, "Lines");
  await look("lines");
  await page.getByRole("checkbox", { name: "Engine" }).uncheck();
  if (await button(page, "Lines").isVisible()) await press(page, "Lines");
  await press(page, "Next move");
  await look("analyse");
  await press(page, "Write a comment");
  await look("comment");
  await press(page, "Write a comment");
  for (const name of ["Open", "Save, share", "Edit the game's details"]) await lookAtDialog(name);
  await press(page, "Set up");
  await look("set up");
  await click(page, 18, 19);
  await page.locator("output.fault").waitFor();
  await look("set up wrongly");
  await press(page, "Cancel");

  await goTo(page, "Review");
  await look("no review");
  await press(page, "Review this game");
  await region(page, "Verdict").waitFor();
  await look("review");
  await press(region(page, "White's play"), "Try again");
  await look("puzzle");
  await click(page, ...((await page.locator(".arrow.poor").getAttribute("data-path")) ?? "").split("-").map(Number));
  await button(page, "Try another move").waitFor();
  await look("puzzle refused");

  await goTo(page, "Games");
  await look("games");
  await drop(page, { "borderland classics.pdn": problems.join("") });
  await rows(page, "File").first().waitFor();
  await look("file");
  await rows(page, "File").nth(1).click();
  await look("problem");
  await press(page, "Solve");
  await button(page, "Add line").waitFor();
  await look("solution");

  await goTo(page, "Games");
  await press(page, "Try the problems");
  await shows(region(page, "Problem"), /and win/);
  await click(page, 15, 11);
  await shows(region(page, "Problem"), /taken back/);
  await look("problem refused");
  await press(page, "Show the answer");
  await hasMoves(page, /^14-9/);
  await look("problem answered");

  await drop(page, { "games.pdn": `${annotated}\n1. 11-15 1/2-1/2\n1. 11-15 0-1\n1. 9-14 1-0\n`.repeat(40) });
  await shows(region(page, "File").getByRole("heading"), "games.pdn");
  await rows(page, "File").nth(1).click();
  await look("moves in the file");
}

for (const [kind, sizes] of Object.entries({ phones, desktops }))
  test(`on ${kind}, nothing overflows or is covered`, () =>
    visit(
      async (page) => {
        const faults: string[] = [];
        await page.setViewportSize({ width: sizes[0]?.[0] ?? 0, height: sizes[0]?.[1] ?? 0 });
        await tour(page, async (name) => {
          // The tour goes on at the first size.
          for (const [width = 0, height = 0] of sizes.toReversed()) {
            await page.setViewportSize({ width, height });
            await eventually(() => page.evaluate(() => [innerWidth, innerHeight]), [width, height]);
            if (process.env.SHOTS) await page.screenshot({ path: join(process.env.SHOTS, `${name} ${width}.png`) });
            for (const fault of await page.evaluate(faultsOfLayout))
              faults.push(`${name}, ${width} by ${height}: ${fault}`);
          }
        });
        assert.deepEqual(faults, []);
      },
      { hasTouch: kind === "phones" && !isFirefox },
    ));
