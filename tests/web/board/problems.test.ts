// Solve in Analyse, and a file of problems with the engine hidden.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  anotherTab,
  button,
  clickOnce,
  drop,
  eventually,
  goTo,
  hasComments,
  hasMoves,
  loaded,
  moves,
  OPENING,
  press,
  problemOf,
  published,
  quietly,
  region,
  SHOT,
  shared,
  shows,
  squaresOf,
  study,
  type,
  visit,
} from "./fixtures.js";

const says = (page: Page, expected: string | RegExp) => shows(region(page, "Problem"), expected);

/** From the position after 14-9 13x22. */
async function finishShot(page: Page) {
  await type(page, "9x2");
  await says(page, /^9x2 keeps the win/);
  const defence = (await moves(page)).split(" ").at(-1) ?? "";
  await type(page, { "7-10": "15x6", "7-11": "15x8" }[defence] ?? "2x11");
  await says(page, "Solved The win is proved.");
}

test("Solve proves a win, and its line joins the game with a star until that is undone", () =>
  visit(async (page) => {
    await study(page, problemOf("A shot", SHOT, "1/2-1/2"));
    const before = await shared(page, "PDN");
    await press(page, "Solve");
    await shows(
      region(page, "Solution"),
      /^White wins .*Every other move is worse\. The stated result, “Draw”, is wrong/,
    );
    await shows(region(page, "First moves"), "14-9 wins");
    await press(page, "Add line");
    await hasMoves(page, /^14-9\* 13x22 9x2/);
    await hasComments(page, "White wins. Only 14-9 wins.");
    assert.match(await shared(page, "PDN"), /14-9 \$7/);
    await page.keyboard.press("Control+z");
    await hasMoves(page, "");
    assert.equal(await shared(page, "PDN"), before);
    await shows(region(page, "Solution"), /^White wins Add line/);
  }));

test("Solve says that it has no proof, and stops by its button or when the position changes", () =>
  visit(async (page) => {
    await study(page, OPENING);
    await press(page, "Solve");
    await shows(region(page, "Solution"), /^No proof Stop Nothing is proved\. The search prefers \d+-\d+, at /);
    await press(page, "Stop");
    await shows(region(page, "Solution"), /^No proof Go on Nothing is proved/);
    await press(page, "Go on");
    await button(page, "Stop").waitFor();
    await type(page, "11-15");
    await region(page, "Engine").waitFor();
    await press(page, "Previous move");
    await shows(region(page, "Solution"), /^No proof Go on/);
    await press(page, "Close the solution");
    await region(page, "Engine").waitFor();
  }));

test("a problem is solved against the engine, which shows nothing, and is remembered", () =>
  visit(async (page) => {
    const file = problemOf("A shot", SHOT, "0-1", "{A secret.} 14-9 {Another.} 13x22 9x2");
    await drop(page, { "two.pdn": file + problemOf("Kings", "W:WK23:BK14", "0-1") });
    await shows(region(page, "Problems"), /0 of 2 solved/);
    const other = await anotherTab(page);
    await press(page, "Try the problems");
    await says(page, /^White to play and win/);
    await page.keyboard.press("End");
    assert.doesNotMatch(await page.locator("#app").innerText(), /secret|Another|14-9/);
    assert.equal(await page.locator(".arrow, .evaluation, .score, .chip").count(), 0);

    await type(page, "15-11");
    await says(page, "15-11 does not win That is proved, so it is taken back.");
    assert.equal(await squaresOf(page, ".piece"), "6 7 13 14 15 17");
    await type(page, "14-9");
    await says(page, /^14-9 keeps the win That is proved/);
    await loaded(page);
    await hasMoves(page, "14-9 13x22");
    await finishShot(page);
    await shows(region(other, "Problems"), /1 of 2 solved/);
    await other.close();

    await press(page, "Next");
    await says(page, /^White to play and draw The file's result is proved wrong/);
    assert.ok(await button(page, "Skip").isDisabled());
    await page.goBack();
    await loaded(page);
    await shows(region(page, "Problems"), /1 of 2 solved/);
    await press(page, "Try the problems");
    await shows(region(page, "Game"), "Kings 2 of 2");
    await press(page, "The list");
    await press(page, "Solved: try it again");
    await press(page, "Show the answer");
    await press(page, "Analyse it");
    await hasComments(page, "A secret. Another.");
  }));

test("a list of FENs is a file of problems, whose answers can be stepped through and do not count as solved", () =>
  visit(async (page) => {
    await drop(page, { "problems.txt": `${SHOT}\r\nB:W9,15,17:B6,7,13\r\n${OPENING}\r\n` });
    await press(page, "Try the problems");
    await press(page, "Show the answer");
    await says(page, /^The answer It is proved/);
    await hasMoves(page, /^14-9\* 13x22 9x2/);
    await page.keyboard.press("ArrowRight");
    await eventually(() => squaresOf(page, ".piece"), "6 7 9 15 22");

    // Here the side that wins moves second.
    await press(page, "Next");
    await says(page, /^White to play and win/);
    await hasMoves(page, "13x22");
    await finishShot(page);
    await goTo(page, "Games");
    await shows(region(page, "Problems"), /1 of 3 solved/);
  }, quietly));

test("a move that only the search refuses is called so, and may be played anyway", () =>
  visit(async (page) => {
    await drop(page, { "deep.pdn": problemOf("Deep", OPENING, "1/2-1/2", "11-15 24-20").repeat(2) });
    await clickOnce(button(page, "Try the problem").first());
    await says(page, /^Black to play and draw/);
    await type(page, "14-17");
    await says(page, /^14-17 seems to lose The search says so, without a proof/);
    await hasMoves(page, "");
    await press(page, "Play it anyway");
    await says(page, /^14-17 stands Nothing is proved/);
    await hasMoves(page, /^14-17 2\dx1\d$/);
    await press(page, "Show the answer");
    await says(page, "The file's answer Damier has no proof of it.");
    await hasMoves(page, "11-15 24-20");
  }, quietly));

const gems = published("gem.pdn");
test("the 162 gems are problems", { skip: !gems && "gem.pdn is not here" }, () =>
  visit(async (page) => {
    await drop(page, { "gem.pdn": gems });
    await shows(region(page, "Problems"), /0 of 162 solved/);
    await press(page, "Try the problems");
    await says(page, /^Black to play and win/);
  }),
);
