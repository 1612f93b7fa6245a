// What each release stored in a browser opens whole.
// A file of `stored` has a browser's localStorage and IndexedDB after one visit: a few games, notes, a file and a review.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  allSaved,
  boardFile,
  clickOnce,
  eventually,
  goTo,
  hasComments,
  hasMoves,
  host,
  loaded,
  openRow,
  press,
  region,
  rows,
  shows,
  type,
  visit,
} from "./fixtures.js";
import { localValues, storeIn } from "./storage.js";

const dumpOf = (name: string) => JSON.parse(readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8"));

async function findsAll(page: Page) {
  await shows(region(page, "Puzzle"), /Puzzle 1 of 1 The move was/);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
  await press(page, "Back to the review");
  await shows(region(page, "Verdict"), /^1… 23-18 lost the game/);
  await goTo(page, "Play");
  await hasMoves(page, "11-15 22-18");
  await shows(page.getByRole("timer"), /^(30:00|2\d:\d\d) (30:00|2\d:\d\d)$/);

  await loaded(page);
  const saved = await allSaved(page);
  const expected = [
    /"evolved.net level 1".* 1\. 12-16 \S+ \*$/,
    /"0-1".*"Black resigned".* 1\. 9-13 21-17 \{Resigned too soon\.\} \*$/,
    / 1\. 11-15 22-18 \*$/,
    / 1\. 10-14 \{Left behind\.\} \*$/,
    /\{Mine\..*23-18\?\?/,
  ];
  assert.equal(saved.length, expected.length, saved.join("\n"));
  for (const [index, game] of expected.entries()) assert.match(saved[index] ?? "", game);
  await shows(region(page, "File"), /^club\.pdn .*1 of 2 games Long/);
  await clickOnce(page.getByText("1 deleted game"));
  await press(page, "Restore");
  await shows(rows(page), /Only seen/);
  await openRow(page, "Edinburgh");
  await hasComments(page, "Resigned too soon.");

  await goTo(page, "Games");
  await press(page.getByRole("listitem").filter({ hasText: "evolved.net" }), "Continue");
  await press(page, "Take back");
  await type(page, "9-14");
  await hasMoves(page, /^9-14 \S+$/);
  await eventually(async () => Object.keys(await localValues(page)).filter((key) => /\.(game|change)\./.test(key)), []);
}

for (const name of ["release-0.1.json", "library-1.json"])
  test(`the storage in ${name} opens whole`, async () => {
    let served = "<link rel=icon href=data:,><nav>An empty page</nav>";
    const { address } = await host(() => served);
    await visit(
      async (page) => {
        const { local, games, files = dumpOf("release-0.1.json").files } = dumpOf(name);
        await page.evaluate((values) => void Object.assign(localStorage, values), local);
        await storeIn(page, "damier", "files", files);
        if (games) await storeIn(page, "damier-library", "games", games);
        served = readFileSync(boardFile, "utf8");
        await findsAll(await loaded(page));
      },
      { address },
    );
  });

test("a stored game that cannot be read is listed and saved as it is", () =>
  visit(async (page) => {
    const pdn = "1. 11-18 {Mine.} *\n\n";
    await page.evaluate((old) => localStorage.setItem("damier.game.1", old), JSON.stringify({ id: 1, pdn, place: "" }));
    assert.deepEqual(await allSaved(await loaded(page)), [pdn.trim()]);
    await shows(rows(page), /^This game cannot be read/);
  }));
