// Files and links from other people.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  boardAddress,
  button,
  clickOnce,
  comment,
  drop,
  eventually,
  goTo,
  hasComments,
  hasMoves,
  loaded,
  paperNetwork,
  press,
  published,
  quietly,
  region,
  review,
  rows,
  scratchFile,
  shared,
  shows,
  study,
  type,
  visit,
} from "./fixtures.js";

test("a file of thousands of games is filtered by player, result and position, also after a reload", () =>
  visit(async (page) => {
    const lines = ["1. 11-15 23-19 2. 8-11 22-17", "1. 11-15 22-17 2. 8-11 23-19", "1. 9-14 22-18"];
    const games = Array.from(
      { length: 3000 },
      (_, n) => `[Black "Player${n % 100}x"]\n[Result "${n % 2 ? "1-0" : "0-1"}"]\n${lines[n % 3]} *\n`,
    );
    await study(page, `${lines[0]} *`);
    await press(page, "Last move");
    await goTo(page, "Games");
    await page.locator("input[type=file]").setInputFiles(scratchFile("club.pdn", games.join("\n")));
    const count = region(page, "File").getByRole("status");
    await shows(count, "3,000 games");
    await page.getByLabel("Result").selectOption("Black wins");
    await shows(count, "1,500 of 3,000 games");
    await page.getByLabel("Reaches the position").check();
    await shows(count, "1,000 of 3,000 games");
    await page.getByLabel("Player or event").fill("player1x");
    await shows(count, "20 of 3,000 games");

    await page.reload();
    await shows(count, "20 of 3,000 games");
    await rows(page, "File").first().click();
    await hasMoves(page, "11-15 22-17 8-11 23-19");
    await shows(page.locator(".ply[aria-current=true]"), "23-19");

    const played = region(page, "Moves in the file").getByRole("button");
    const labels = () => played.evaluateAll((all) => all.map((each) => each.ariaLabel));
    await page.keyboard.press("Home");
    await eventually(labels, [
      "11-15: 2,000 games, 1000 won by Black, 0 drawn, 1000 won by White",
      "9-14: 1,000 games, 500 won by Black, 0 drawn, 500 won by White",
    ]);
    await played.last().press("Enter");
    await shows(played, "22-18 1,000 500 500");
  }));

const gameOf = (black: string, white: string, result: string): string =>
  `[Black "${black}"]\n[White "${white}"]\n[Result "${result}"]\n1. 11-15 *\n\n`;

async function finds(page: Page, words: string, result: string, count: RegExp): Promise<void> {
  await page.getByLabel("Player or event").fill(words);
  await page.getByLabel("Result").selectOption(result);
  await shows(region(page, "File").getByRole("status"), count);
}

test("a player is found with or without accents and capitals, with the games that he won, drew and lost", () =>
  visit(async (page) => {
    const asBlack = ["1-0", "1-0", "0-1", "1/2-1/2"].map((result) => gameOf("Müller, K", "Long", result));
    const asWhite = ["0-1", "1-0", "*"].map((result) => gameOf("Ryan", "K Müller", result));
    await drop(page, { "club.pdn": [...asBlack, ...asWhite, gameOf("Long", "Ryan", "1-0")].join("") });
    await finds(page, "muller", "Any result", /^7 of 8/);
    await finds(page, "MÜLLER", "The player won", /^3 of 8/);
    await finds(page, "k müller", "The player drew", /^1 of 8/);
    await finds(page, "Müller", "The player lost", /^2 of 8/);
    await finds(page, "muller long", "The player won", /^2 of 8/);
    await finds(page, "long muller", "The player won", /^1 of 8/);
  }));

const tinsley = published("tinsley.pdn");
test("Tinsley's 16 losses are found", { skip: !tinsley && "tinsley.pdn is not here" }, () =>
  visit(async (page) => {
    await drop(page, { "tinsley.pdn": tinsley });
    await finds(page, "tinsley", "The player lost", /^16 of/);
  }),
);

test("UTF-8, UTF-16 and Windows files give the same games and names", () =>
  visit(async (page) => {
    const text = `${gameOf("Müller", "Ørsted", "1-0")}${gameOf("Émile", "Long", "*")}`.replaceAll("\n", "\r\n");
    const marked = `\ufeff${text}`;
    const files = {
      "plain.pdn": Buffer.from(text),
      "marked.pdn": Buffer.from(marked),
      "little.pdn": Buffer.from(marked, "utf16le"),
      "big.pdn": Buffer.from(marked, "utf16le").swap16(),
      "windows.pdn": Buffer.from(text, "latin1"),
    };
    for (const [name, bytes] of Object.entries(files)) {
      await drop(page, { [name]: bytes });
      await shows(region(page, "File").getByRole("heading"), name);
      await shows(page.locator(".names"), "Müller Ørsted Émile Long");
    }
    await drop(page, { "moscow.pdn": Buffer.from(gameOf("\xc8\xe2\xe0\xed\xee\xe2", "A", "*").repeat(2), "latin1") });
    await shows(region(page, "File").getByRole("heading"), "moscow.pdn");
    await press(page, "Settings");
    await page.getByLabel("Letters of old files").selectOption("Cyrillic");
    await shows(page.locator(".names"), "Иванов A Иванов A");

    await drop(page, { "position.txt": Buffer.from("\ufeffW:WK23:BK14\r\n", "utf16le") });
    await shows(region(page, "Game"), /White to move/);
    assert.equal(await shared(page, "FEN"), "W:WK23:BK14");
  }, quietly));

test("a problem says who moves, has a next and a previous, and keeps a try as a variation", () =>
  visit(async (page) => {
    const problems = ["B:WK23:BK10", "W:WK23:BK14", "B:WK32:BK1"].map(
      (fen, index) => `[Event "Problem ${index + 1}"]\n[Result "1/2-1/2"]\n[FEN "${fen}"]\n1/2-1/2\n\n`,
    );
    await drop(page, { "problems.pdn": problems.join("") });
    await shows(rows(page, "File").nth(1), "Problem 2 White to move ½–½");
    await clickOnce(rows(page, "File").first());
    await shows(region(page, "Game"), "Problem 1 Black to move and draw · 1 of 3");
    assert.ok(await button(page, "Previous game").isDisabled());
    await press(page, "Next game");
    await shows(region(page, "Game"), "Problem 2 White to move and draw · 2 of 3");
    await type(page, "23-18", "14x23");
    await comment(page, "Loses.");
    await shows(region(page, "Moves"), "½–½ 1…23-18 2.14x23 Loses.");
    await shows(page.locator(".variation"), "1…23-18 2.14x23 Loses.");

    await press(page, "Next game");
    await hasMoves(page, "");
    await press(page, "Previous game");
    await hasComments(page, "Loses.");
    await page.goBack();
    await shows(rows(page), "Problem 2 White to move ½–½");
  }, quietly));

test("a list comes back at the row that was opened: by its tab, by the browser's Back, and after a reload", () =>
  visit(async (page) => {
    await drop(page, {
      "long.pdn": Array.from({ length: 300 }, (_, n) => gameOf(`Player ${n + 1}`, "A", "*")).join(""),
    });
    await press(page, "Show more");
    await press(page, "Show more");
    const row = rows(page, "File").nth(119);
    await row.scrollIntoViewIfNeeded();
    const place = await row.boundingBox();
    for (const comeBack of [
      () => goTo(page, "Games"),
      () => page.goBack(),
      () => page.goBack().then(() => loaded(page)),
    ]) {
      await clickOnce(row);
      await shows(region(page, "Game"), /^Player 120/);
      await comeBack();
      await eventually(() => row.boundingBox(), place);
    }
    await page.goForward();
    await shows(region(page, "Game"), /^Player 120/);
  }, quietly));

test("the board's own links open when they are pasted", () =>
  visit(async (page) => {
    await study(page, "1. 11-15 {Linked.} 23-19 *");
    await press(page, "1. 11-15");
    const [game, position] = [await shared(page, "Link to the game"), await shared(page, "Link to the position")];
    await study(page, ` ${position}\n`);
    await shows(region(page, "Game"), /White to move/);
    await hasMoves(page, "");
    await study(page, game.replace(boardAddress, "https://example.org/board.html"));
    await hasComments(page, "Linked.");
    await shows(page.locator(".ply[aria-current=true]"), "1.11-15");
  }));

test("a bad file or link is refused with its cause, and the game stays", () =>
  visit(async (page) => {
    await study(page, "1. 11-15 {Mine.} 23-19 *");
    const before = await shared(page, "PDN");
    const damaged = paperNetwork.map((byte, at) => (at === 5000 ? byte ^ 1 : byte));
    const files: [string, string | Uint8Array, RegExp][] = [
      ["empty.pdn", "", /empty\.pdn: there is no game/],
      ["illegal.pdn", "1. 11-15 22-18 2. 9-13 *", /illegal\.pdn.*9-13.*capture is compulsory/],
      ["russian.pdn", '[GameType "25"]\n1. c3-d4 *', /russian\.pdn.*25/],
      ["picture.png", Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 0, 1), /picture\.png/],
      ["position.fen", "B:W33:B1", /33/],
      ["cut.net", paperNetwork.subarray(0, 900), /cut\.net: .*cut/],
      ["damaged.net", damaged, /damaged\.net: .*checksum/],
      ["1k0m-4k0m.endgame", "not a table", /1k0m-4k0m\.endgame/],
    ];
    for (const [name, contents, cause] of files) {
      await drop(page, { [name]: contents });
      await shows(page.getByRole("alert"), cause);
      await press(page, "Dismiss");
    }
    for (const [link, cause] of [
      ["fen=B:W1:B1", /link cannot be opened.*twice/],
      ["pdn=1.+11-18", /link cannot be opened.*11-18/],
      ["pdn=1.+11-15&at=7", /link cannot be opened.*no move at/],
    ] as const) {
      await page.goto(`${boardAddress}#${link}`);
      await shows(page.getByRole("alert"), cause);
      await press(page, "Dismiss");
    }
    assert.equal(await shared(page, "PDN"), before);
  }));

test("names and comments from a file or link stay text", () =>
  visit(async (page) => {
    const markup = "<u id=stray>x</u> &amp;";
    const game = `[Black "${markup}"]\n[Event "${markup}"]\n{${markup}} 1. 11-15 {${markup}} (1. 9-13 {${markup}}) *\n`;
    const staysText = async (times: number) => {
      await shows(page.locator("#app"), new RegExp(`(${markup}.*){${times}}`));
      assert.equal(await page.locator("#stray").count(), 0);
    };
    await study(page, "B:W21:B1");
    await page.goto(`${boardAddress}#${new URLSearchParams({ pdn: game })}`);
    await staysText(5);
    await review(page);
    await staysText(3);
    await drop(page, { "<u id=stray>.pdn": game + game });
    await shows(region(page, "File"), /^<u id=stray>\.pdn/);
    await staysText(4);
    await drop(page, { "<u id=stray>.net": "no network" });
    await shows(page.getByRole("alert"), /^<u id=stray>\.net: /);
    await staysText(4);
  }));
