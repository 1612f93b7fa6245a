// A game against the engine.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  choose,
  click,
  drop,
  eventually,
  goTo,
  hasMoves,
  loaded,
  moves,
  native,
  newGame,
  paperNetwork,
  press,
  region,
  resign,
  savedBy,
  scratch,
  scratchFile,
  shared,
  shows,
  type,
  visit,
} from "./fixtures.js";
import { storedIn } from "./storage.js";

test("the engine answers, hints, takes back and accepts a resignation", () =>
  visit(async (page) => {
    await newGame(page, ["White", "1"]);
    await shows(region(page, "Status"), /Your move/);
    const first = await moves(page);
    assert.match(first, /^(9|1[012])-1[3-6]$/);

    await press(page, "Hint");
    const path = await page.locator(".arrow.best").getAttribute("data-path");
    await click(page, ...(path ?? "").split("-").map(Number));
    await hasMoves(page, new RegExp(`^${first} ${path} \\S+$`));
    await press(page, "Take back");
    await hasMoves(page, first);

    await resign(page);
    await shows(region(page, "Status"), /You lose White resigned/);

    await goTo(page, "Games");
    await shows(region(page, "Your games"), /Damier level 1 You .* 1–0/);
    scratchFile("played.pdn", await savedBy(page, "Save all"));
    assert.match(native("damier pdn played.pdn"), new RegExp(`\\[Result "1-0"\\][^]*1\\. ${first} \\*`));
  }));

test("a game ends by the rules or by agreement unless the engine is winning", () =>
  visit(async (page) => {
    await newGame(page, ["Black", "10"], "B:W18:B14");
    await click(page, 14, 23);
    await shows(region(page, "Status"), /You win White has no pieces left/);
    await newGame(page, [], "B:WK31,K32:BK1");
    await press(page, "Offer draw");
    await page.getByText("declines the draw").waitFor();
    await newGame(page, [], "B:WK32:BK1");
    await press(page, "Offer draw");
    await shows(region(page, "Status"), /Draw The players agreed/);
  }));

test("a ballot is given, and cannot be taken back", () =>
  visit(async (page) => {
    await press(page, "New game");
    await choose(page, "Both sides");
    await choose(page, "A ballot");
    await page.getByRole("combobox", { name: "Ballot" }).selectOption("10-14 22-18 12-16");
    await press(page, "Start the game");
    await hasMoves(page, "10-14 22-18 12-16");
    await shows(region(page, "Status"), "White to move White Doctor");
    assert.ok(await button(page, "Take back").isDisabled());
    await press(page.getByRole("main"), "Analyse");
    assert.match(await shared(page, "PDN"), /\[DamierBallotPlies "3"\]/);

    await goTo(page, "Play");
    await press(page, "New game");
    await page.getByRole("combobox", { name: "Deck" }).selectOption("Eleven-man");
    await press(page, "Start the game");
    await shows(region(page, "Players"), /11 pieces.*11 pieces/);
  }));

test("the clock adds its increment, outlasts a reload, and ends the game", () =>
  visit(async (page) => {
    await page.clock.install();
    await page.reload();
    await newGame(page, ["Both sides", "1+1"]);
    await type(page, "11-15");
    await shows(page.getByRole("timer").first(), "1:01");
    await page.clock.fastForward(30_000);
    await page.reload();
    await shows(page.getByRole("timer").first(), "1:01");
    assert.match(await page.getByRole("timer").last().innerText(), /^0:([012]\d|30)$/);
    await page.clock.fastForward(31_000);
    await shows(region(page, "Status"), /Black wins White ran out of time/);
  }));

test("a result is final", () =>
  visit(async (page) => {
    await page.clock.install();
    await loaded(page);
    await newGame(page, ["Both sides"]);
    await type(page, "11-15");
    await resign(page);
    await shows(region(page, "Status"), /^Black wins White resigned/);
    assert.ok(await button(page, "Take back").isDisabled());

    await newGame(page, ["1+1"]);
    await type(page, "11-15");
    await press(page, "Offer draw");
    await page.clock.fastForward(61_000);
    await press(page, "Accept");
    await shows(region(page, "Status"), /^Black wins White ran out of time/);
    await press(page.getByRole("main"), "Analyse");
    await press(page, "Edit the game's details");
    await page.getByRole("textbox", { name: "Event" }).waitFor();
    assert.equal(await page.getByRole("radio").count(), 0);
  }));

test("a take-back puts the clocks back too", () =>
  visit(async (page) => {
    await page.clock.install({ time: 0 });
    await loaded(page);
    await page.clock.pauseAt(10_000_000);
    await newGame(page, ["Both sides", "3+2"]);
    await type(page, "11-15");
    await shows(page.getByRole("timer"), "3:02 3:00");
    await page.clock.runFor(7000);
    await type(page, "23-19");
    for (let times = 0; times < 10; ++times) {
      await type(page, "8-11");
      await shows(page.getByRole("timer"), "3:04 2:55");
      await page.clock.runFor(1000);
      await press(page, "Take back");
      await shows(page.getByRole("timer"), "3:02 2:55");
    }
  }));

test("a double click on New game opens its dialog and does nothing in it", () =>
  visit(async (page) => {
    await button(page, "New game").dblclick();
    await choose(page, "Both sides");
    await press(page, "Start the game");
    await type(page, "11-15", "23-19", "8-11");
    // One button pressed twice acts twice.
    await button(page, "Previous move").dblclick();
    await shows(page.locator(".ply[aria-current=true]"), "1.11-15");
  }));

test("a network that is dropped three times is kept once", () =>
  visit(async (page) => {
    for (const name of ["one.net", "two.net", "three.net"]) {
      await drop(page, { [name]: paperNetwork });
      await page.getByRole("radio", { name }).waitFor();
    }
    assert.equal(Object.keys(await storedIn(page, "damier", "files")).length, 1);
  }));

test("a dropped network is the opponent, also after a reload", () =>
  visit(async (page) => {
    native("damier-train new --out best.net");
    await drop(page, { "best.net": readFileSync(join(scratch, "best.net")) });
    await choose(page, "1");
    await press(page, "Start the game");
    await shows(region(page, "Players"), /best\.net level 1/);
    await page.reload();
    await type(page, "11-15");
    await hasMoves(page, /^11-15 2[1-4]-\d+$/);

    // It is that file which plays: without it the game cannot go on.
    await page.evaluate(() => void indexedDB.deleteDatabase("damier"));
    await page.reload();
    await press(page, "Take back");
    await type(page, "9-14");
    await shows(page.getByRole("alert"), /no longer has best\.net/);
    await eventually(() => moves(page), "9-14");
  }));
