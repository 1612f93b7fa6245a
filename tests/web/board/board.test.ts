// The board as a whole.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isFirefox } from "../browser.js";
import {
  choose,
  goTo,
  hasComments,
  hasMoves,
  host,
  moves,
  native,
  newGame,
  openRow,
  press,
  region,
  shared,
  shows,
  study,
  type,
  visit,
} from "./fixtures.js";

test("its search counts the same nodes as the native one", () =>
  visit(async (page) => {
    const nodes = native("damier bench").match(/^(\d+) nodes/m)?.[1];
    await press(page, "Settings");
    await press(page, "Measure");
    await shows(page.getByLabel("Speed"), /nps/);
    assert.equal((await page.getByLabel("Speed").innerText()).match(/^bench: (\d+) nodes/m)?.[1], nodes);
  }));

test("a host is asked for the page and nothing else, and the page goes on without it", async () => {
  const requests: unknown[] = [];
  const { server, address } = await host();
  server.on("request", ({ url }) => requests.push(url));
  await visit(
    async (page) => {
      await type(page, "11-15");
      await hasMoves(page, /^11-15 \S+$/);
      server.close().closeAllConnections();
      await goTo(page, "Review");
      await press(page, "Your last game");
      await region(page, "Verdict").waitFor();
    },
    { address },
  );
  assert.deepEqual(requests, ["/board.html"]);
});

test("a reload loses nothing", () =>
  visit(async (page) => {
    await newGame(page, ["Both sides"]);
    await type(page, "9-13", "21-17");
    await newGame(page, ["Black", "2"]);
    await type(page, "11-15");
    await page.reload();
    await hasMoves(page, /^11-15 \S+$/);
    const played = await moves(page);

    await study(page, "1. 10-14 {The first study.} *");
    await type(page, "9-13");
    await study(page, "1. 12-16 (1. 11-16) *");
    await press(page, "1. 11-16");
    await press(page, "Write a comment");
    await page.keyboard.type("Half a thou");
    await page.reload();
    await shows(page.locator(".ply[aria-current=true]"), /11-16/);
    assert.match(await shared(page, "PDN"), /1\. 12-16 \(1\. 11-16 \{Half a thou\}\)/);
    await press(page, "Undo");
    await hasComments(page, "");
    await page.reload();
    await press(page, "Redo");
    await hasComments(page, "Half a thou");
    await openRow(page, "Denny");
    await hasMoves(page, "10-14 9-13");

    await goTo(page, "Play");
    await hasMoves(page, played);
    await shows(region(page, "Players"), /Damier level 2/);
    await goTo(page, "Games");
    await page.getByRole("listitem").filter({ hasText: "Edinburgh" }).getByText("Continue").click();
    await hasMoves(page, "9-13 21-17");
  }));

test("the theme is the system's until another is chosen", { skip: isFirefox && "its driver cannot set a theme" }, () =>
  visit(
    async (page) => {
      const isDark = async () => {
        const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        return Number(colour.match(/\d+/)) < 128;
      };
      assert.ok(await isDark());
      await press(page, "Settings");
      await choose(page, "Light");
      await page.reload();
      await page.getByRole("navigation").waitFor();
      assert.ok(!(await isDark()));
    },
    { colorScheme: "dark" },
  ),
);
