// The review of a game, and its puzzles.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { isFirefox } from "../browser.js";
import {
  button,
  click,
  comment,
  eventually,
  followLink,
  goTo,
  hasComments,
  hasMoves,
  LOST,
  newGame,
  openRow,
  press,
  quietly,
  region,
  resign,
  review,
  shared,
  shows,
  squaresOf,
  study,
  type,
  visit,
} from "./fixtures.js";

async function loseAndReview(page: Page) {
  await newGame(page, ["Both sides"], "W:WK23:BK14");
  await type(page, "23-18", "14x23");
  await review(page);
}

test("one click finds the move that lost, which becomes a puzzle", () =>
  visit(async (page) => {
    await study(page, LOST);
    await press(page, "Review game");
    await shows(region(page, "Verdict"), /^1… 23-18 lost the game/);
    await shows(region(page, "Black's play"), /No mistakes/);
    await shows(region(page, "White's play"), /1 blunder/);
    assert.equal(await page.getByRole("img", { name: "The score after each move" }).locator(".blunder").count(), 1);

    await press(page, "Try again");
    await type(page, "23-18");
    await shows(region(page, "Puzzle"), /Not that one/);
    await press(page, "Try another move");
    await page.reload();
    await type(page, "23-27");
    await shows(region(page, "Puzzle"), /That's it/);
    await press(page, "Next");
    await shows(region(page, "Puzzle"), /You solved 1 of 1/);

    // The list shows the marks and the person's words, and the file also has the score of every move.
    await goTo(page, "Analyse");
    await hasMoves(page, /^10-14 23-18\?\?/);
    const comments = (await page.locator(".comment").allInnerTexts()).join(" ");
    assert.match(comments, /Mine\./);
    assert.doesNotMatch(comments, /%|tables|by force/);
    assert.match(await shared(page, "PDN"), /Mine\.\s\[%eval\s0\.00\]/);
  }));

test("the better move is drawn on the position before the poor one, and can be played there", () =>
  visit(async (page) => {
    await study(page, LOST);
    await press(page, "Review game");
    await press(page, "Start");
    await press(page, "Show");
    await eventually(() => squaresOf(page, ".piece"), "14 23");
    assert.equal(await page.locator(".arrow.poor").getAttribute("data-path"), "23-18");
    const better = (await page.locator(".arrow.best").getAttribute("data-path")) ?? "";
    await click(page, ...better.split("-").map(Number));
    await shows(page.locator(".variation .ply[aria-current=true]"), `1…${better}`);
  }));

test("a review belongs to the game as it now stands", () =>
  visit(async (page) => {
    // After 5-9 Black will most likely lose, but not so surely that a game without a result counts as lost.
    await newGame(page, ["Both sides"], "B:W16,20,21,22,24,26,31,32:B2,4,5,6,7,10,11,13");
    await type(page, "5-9", "22-18");
    await press(page.getByRole("main"), "Analyse");
    await review(page);
    await goTo(page, "Play");
    await resign(page);
    await goTo(page, "Review");
    await press(page, "Review this game");
    await shows(region(page, "Verdict"), /^1\. 5-9 lost the game/);
  }, quietly));

test("Review shows the game that has just ended, and says which game it shows", () =>
  visit(async (page) => {
    await loseAndReview(page);
    await goTo(page, "Play");
    await newGame(page, []);
    await type(page, "9-13", "22-18");
    await resign(page);
    await goTo(page, "Review");
    await shows(region(page, "Game"), /^Black – White 0–1 .*Edinburgh · 1 move$/);
    await openRow(page, "1–0");
    await goTo(page, "Review");
    await region(page, "Verdict").waitFor();
    await shows(region(page, "Game"), /^Black – White 1–0 .* Your last game$/);
  }, quietly));

test("marks and comments stay when a game is reviewed again from Play", () =>
  visit(async (page) => {
    await loseAndReview(page);
    await goTo(page, "Analyse");
    await press(page, "2. 14x23");
    await comment(page, "Never again.");
    await goTo(page, "Play");
    await press(page, "Review game");
    await shows(region(page, "Verdict"), /^1… 23-18 lost the game/);
    await goTo(page, "Analyse");
    await hasMoves(page, /^23-18\?\?/);
    await hasComments(page, /Never again\./);
  }, quietly));

test("a sound move solves a puzzle whatever was tried before", () =>
  visit(async (page) => {
    await study(
      page,
      `1. 10-15 23-19 2. 15-18 22x15 3. 11x18 26-22 4. 7-11 22x15 5. 11x18 24-20 6. 6-10 30-26 7. 3-7 25-22
      8. 18x25 29x22 9. 9-13 27-23 10. 8-11 19-16 11. 12x19 23x16 12. 1-6 28-24 13. 5-9 0-1`,
    );
    await press(page, "Review game");
    const puzzle = region(page, "Puzzle");
    /** The puzzle is begun anew, and stays in the same page. */
    const verdictOn = async (move: string): Promise<string | undefined> => {
      await press(region(page, "Black's play"), "Try again");
      while (!(await puzzle.innerText()).includes("13. 5-9")) await press(page, "Skip");
      await type(page, move);
      await shows(puzzle, /That's it|Not that one/);
      const verdict = await puzzle.getByRole("heading").innerText();
      await press(page, "Back to the review");
      return verdict;
    };
    assert.equal(await verdictOn("10-15"), "That's it");
    await verdictOn("4-8");
    assert.equal(await verdictOn("10-15"), "That's it");
  }));

test("a double tap on a puzzle's Next is one tap", { skip: isFirefox && "its driver cannot touch" }, () =>
  visit(
    async (page) => {
      await followLink(page, '[FEN "W:WK23:BK14"]\n23-18 14x23 /FEN "W:WK22:BK13"/ 22-17 13x22 *');
      await press(page, "Review game");
      await press(page, "Try again");
      await press(page, "Show the answer");
      const { x, y } = (await button(page, "Next").boundingBox()) ?? assert.fail("no button");
      // The taps say when they were made, so a slow machine does not part them.
      const driver = await page.context().newCDPSession(page);
      const first = Date.now() / 1000;
      for (const timestamp of [first, first + 0.2]) {
        await driver.send("Input.dispatchTouchEvent", {
          type: "touchStart",
          touchPoints: [{ x: x + 20, y: y + 20 }],
          timestamp,
        });
        await driver.send("Input.dispatchTouchEvent", {
          type: "touchEnd",
          touchPoints: [],
          timestamp: timestamp + 0.05,
        });
        await shows(region(page, "Puzzle"), /^Puzzle 2 of 2 Find a better move/);
      }
      await press(page, "Show the answer");
      await shows(region(page, "Puzzle"), /^Puzzle 2 of 2 The move was/);
    },
    { isQuiet: true, hasTouch: true, viewport: { width: 360, height: 640 } },
  ),
);
