// The library, from one tab.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allSaved,
  button,
  choose,
  clickOnce,
  comment,
  drop,
  eventually,
  followLink,
  goTo,
  hasComments,
  hasMoves,
  host,
  loaded,
  newGame,
  openRow,
  paperNetwork,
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

test("a game of a file or a link joins the library at its first edit, and comes back with its notes", () =>
  visit(async (page) => {
    await drop(page, { "club.pdn": '[Black "Ryan"]\n1. 11-15 23-19 *\n\n[Black "Long"]\n1. 9-14 *\n' });
    await openRow(page, "Long", "File");
    await type(page, "9-14");
    await openRow(page, "Ryan", "File");
    await comment(page, "From the file.");
    await followLink(page, "1. 12-16 *");
    await hasMoves(page, "12-16");
    await comment(page, "From the link.");
    await page.goBack();
    await hasComments(page, "From the file.");
    await openRow(page, "Long", "File");
    await openRow(page, "Ryan", "File");
    await hasComments(page, "From the file.");
    await followLink(page, "1. 12-16 *");
    await hasComments(page, "From the link.");
    await press(page, "Open the original");
    await hasComments(page, "");
    assert.deepEqual(
      (await allSaved(page)).map((game) => game.match(/\{.*/)?.[0]),
      ["{From the file.} 1. 11-15 23-19 *", "{From the link.} 1. 12-16 *"],
    );
  }, quietly));

test("a played game and its notes are one record, also while it goes on", () =>
  visit(async (page) => {
    await newGame(page, ["Both sides"]);
    await type(page, "11-15", "23-19");
    await press(page.getByRole("main"), "Analyse");
    await comment(page, "Taken back.");
    await type(page, "8-11");
    await goTo(page, "Play");
    await hasMoves(page, "11-15 23-19");
    await press(page, "Take back");
    await type(page, "22-18");
    await resign(page);
    await newGame(page, []);
    await openRow(page, "Single Corner");
    await comment(page, "A past game.");
    await study(page, "1. 9-13 *");
    const [game = "", ...others] = await allSaved(page);
    assert.match(game, /"0-1".* 1\. 11-15 22-18 \{A past game\.\} \(1\.\.\. 23-19 \{Taken back\.\} 2\. 8-11\) \*$/);
    assert.deepEqual(others, []);
  }, quietly));

test("a comment box that is left open writes in no other game", () =>
  visit(async (page) => {
    await study(page, "{One.} 1. 11-15 *");
    await press(page, "Write a comment");
    await page.keyboard.type(" More.");
    await followLink(page, "{Two.} 1. 9-13 *");
    await hasMoves(page, "9-13");
    await page.keyboard.type("x");
    await hasComments(page, "Two.");
    assert.equal(await page.getByRole("textbox", { name: "Comment" }).count(), 0);
    assert.match((await allSaved(page)).join(), /^[^{]*\{One\. More\.\} 1\. 11-15 \*$/);
  }));

test("Delete can be undone, at once or later", () =>
  visit(async (page) => {
    for (const move of ["9-13", "12-16"]) {
      await newGame(page, ["Both sides"]);
      await type(page, move);
    }
    await goTo(page, "Games");
    await button(page, "Delete the game").first().dblclick();
    await shows(rows(page), /^Black White .*Edinburgh · 1 move$/);
    await press(page, "Undo");
    await eventually(() => rows(page).count(), 2);
    await clickOnce(button(page, "Delete the game").first());
    await loaded(page);
    assert.equal((await allSaved(page)).length, 1);
    await goTo(page, "Play");
    await hasMoves(page, "");
    await goTo(page, "Games");
    await clickOnce(page.getByText("1 deleted game"));
    await press(page, "Restore");
    assert.equal((await allSaved(page)).length, 2);
  }));

test("a change that the page had no time to store is found by the next", () =>
  visit(async (page) => {
    await study(page, "1. 11-15 *");
    await comment(page, "Stored.");
    // A transaction that never ends keeps the page's own waiting.
    await page.evaluate(async () => {
      const request = indexedDB.open("damier-library");
      await new Promise((done) => request.addEventListener("success", done));
      const games = request.result.transaction("games", "readwrite").objectStore("games");
      const spin = () => games.count().addEventListener("success", spin);
      spin();
    });
    await comment(page, " Waiting.");
    const next = await page.context().newPage();
    const address = page.url();
    await page.close();
    await loaded(next, address);
    await loaded(next);
    assert.match((await allSaved(next)).join(), /^[^{]*\{Stored\. Waiting\.\} 1\. 11-15 \*$/);
  }));

for (const isGranted of [true, false])
  test(`a hosted page asks for persistent storage, and ${isGranted ? "is quiet if it gets it" : "says that it is denied"}`, async () =>
    visit(
      async (page) => {
        await page.evaluate((answer) => {
          navigator.storage.persist = async () => {
            document.title = "Asked";
            return answer;
          };
        }, isGranted);
        await newGame(page, ["Both sides"]);
        await type(page, "11-15");
        await eventually(() => page.title(), "Asked");
        await goTo(page, "Games");
        await shows(
          region(page, "Your games"),
          isGranted ? /^Your games Save all Black/ : /has not agreed to keep your games/,
        );
      },
      { address: (await host()).address },
    ));

function withoutStorage() {
  const deny = () => {
    throw new DOMException("Access is denied.", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: deny });
  IDBFactory.prototype.open = deny;
}

test("where storage is denied, a network plays and the games can be saved, with one warning", () =>
  visit(
    async (page) => {
      await drop(page, { "best.net": paperNetwork });
      await choose(page, "1");
      await press(page, "Start the game");
      await type(page, "11-15");
      await hasMoves(page, /^11-15 \S+$/);
      await shows(
        page.getByRole("alert"),
        /^This browser cannot keep your work, so save it before you leave\. \([^)]*\)$/,
      );
      assert.match((await allSaved(page)).join(), /best\.net level 1.* 1\. 11-15 \S+ \*$/);
    },
    { before: withoutStorage },
  ));
