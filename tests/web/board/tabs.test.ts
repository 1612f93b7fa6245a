// Two tabs of one browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allSaved,
  anotherTab,
  comment,
  drop,
  eventually,
  followLink,
  goTo,
  hasComments,
  hasMoves,
  loaded,
  newGame,
  openRow,
  press,
  quietly,
  region,
  resign,
  rows,
  shows,
  study,
  type,
  visit,
} from "./fixtures.js";
import { storedIn } from "./storage.js";

test("the game that each tab is offered is its own, and both are kept", () =>
  visit(async (one) => {
    const other = await anotherTab(one);
    await type(one, "9-13");
    await type(other, "12-16");
    await resign(one);
    await resign(other);
    await press(other, "Flip the board");
    await hasMoves(await loaded(one), /^9-13/);
    await hasMoves(await loaded(other), /^12-16/);
    await goTo(one, "Games");
    await shows(rows(one), /Dundee.*0–1 .*Edinburgh.*0–1$/);
    await hasMoves(await anotherTab(other).then((third) => goTo(third, "Play").then(() => third)), "");
  }));

test("only the tab in which a game was last played runs its clock, and the other follows it", () =>
  visit(async (one) => {
    await one.context().clock.install();
    await loaded(one);
    await newGame(one, ["Both sides", "30+0"]);
    await type(one, "11-15");
    const other = await anotherTab(one);
    await shows(region(other, "Status"), /^Paused/);
    await type(other, "23-19");
    await hasMoves(one, "11-15 23-19");
    await shows(region(one, "Status"), /^Paused/);
    await press(one, "Continue");
    await shows(region(other, "Status"), /^Paused/);
    await resign(one);
    await one.context().clock.fastForward(31 * 60_000);
    await shows(region(other, "Status"), /^White wins Black resigned/);
    await press(other, "Flip the board");
    assert.match((await allSaved(await loaded(other))).join(), /^[^*]*"Black resigned".* 1\. 11-15 23-19 \*$/);
  }));

test("a reload shows each tab's own analysis and file", () =>
  visit(async (one) => {
    const file = (name: string) => ({ [`${name}.pdn`]: `[Black "${name}"]\n1. 11-15 *\n\n`.repeat(2) });
    await drop(one, file("One"));
    await shows(rows(one, "File"), /^One/);
    await study(one, "1. 11-15 *");
    await comment(one, "Mine.");
    const other = await anotherTab(one);
    await drop(other, file("Other"));
    await shows(rows(other, "File"), /^Other/);
    await followLink(other, "1. 9-13 21-17 *");
    await press(other, "Next move");
    await hasComments(await loaded(one), "Mine.");
    await goTo(one, "Games");
    await shows(rows(one, "File"), /^One/);
    await hasMoves(await loaded(other), "9-13 21-17");
  }, quietly));

test("a tab sees another's edits, stays at its move, and undoes only its own", () =>
  visit(async (one) => {
    await study(one, "1. 11-15 23-19 (1... 22-18) *");
    await press(one, "1… 23-19");
    await press(one, "Good");
    await press(one, "Write a comment");
    const other = await anotherTab(one);
    await comment(other, "Theirs.");
    await eventually(() => one.getByRole("textbox", { name: "Comment" }).inputValue(), "Theirs.");
    await press(other, "1… 22-18");
    await press(other, "Promote the variation");
    await shows(one.locator(".variation .ply[aria-current=true]"), "1…23-19!");
    await press(one, "Undo");
    await hasMoves(other, "11-15 22-18 23-19");
    await hasComments(other, "Theirs.");
  }));

function hearingNothing() {
  BroadcastChannel.prototype.postMessage = () => {};
}

test("a tab that has missed the other's changes undoes none of them", () =>
  visit(
    async (one) => {
      await newGame(one, ["Both sides"]);
      await type(one, "11-15");
      const other = await anotherTab(one);
      await resign(one);
      await openRow(one, "Casual game");
      await comment(one, "First.");
      await eventually(async () => JSON.stringify(await storedIn(one, "damier-library", "games")), /First\./);
      await type(other, "23-19");
      await shows(region(other, "Status"), /^Black wins White resigned/);
      await goTo(one, "Play");
      await newGame(one, []);
      await resign(one);
      await eventually(async () => Object.keys(await storedIn(one, "damier-library", "games")).length, 2);
      const [first = "", second = ""] = await allSaved(other);
      assert.match(first, /"1-0".* 1\. 11-15 \{First\.\} \(1\. 11-15 23-19\) \*$/);
      assert.match(second, /"Black resigned"/);
    },
    { before: hearingNothing, isQuiet: true },
  ));
