// Two tabs play, annotate, follow links and are reloaded in a seeded order, and nothing may be missing at the end.
// SEED and STEPS choose another run.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  allSaved,
  anotherTab,
  clickOnce,
  comment,
  eventually,
  followLink,
  goTo,
  hasMoves,
  loaded,
  native,
  newGame,
  openRow,
  press,
  quietly,
  region,
  resign,
  shows,
  type,
  visit,
} from "./fixtures.js";

/** What must be found. */
type Game = { name: string; moves: string[]; result: string; notes: string[]; link?: string };
type Tab = { page: Page; match?: Game };

const seed = process.env.SEED ?? "1";
const steps = Number(process.env.STEPS ?? 40);

let draws = 0;
const below = (limit: number) => createHash("sha256").update(`${seed} ${++draws}`).digest().readUInt32LE() % limit;
const oneOf: <Item>(items: Item[]) => Item = (items) =>
  items[below(items.length)] ?? assert.fail("nothing to choose from");

function moveAfter(moves: string[]) {
  const listed = native("damier", `position startpos moves ${moves.join(" ")}\ngo perft 1\n`);
  return oneOf(listed.match(/^\d+([-x]\d+)+/gm) ?? []);
}

/** Each has its name as its event. */
const games: Game[] = [];
let notes = 0;

function another(): Game {
  const game: Game = { name: `Game${games.length}x`, moves: [moveAfter([])], result: "*", notes: [] };
  games.push(game);
  return game;
}

/** A link's game is opened by the link again, as often as by the list. */
async function open({ page }: Tab, game: Game): Promise<void> {
  if (game.link && (game.notes.length === 0 || below(2) === 0)) await followLink(page, game.link);
  else await openRow(page, game.name);
  await shows(region(page, "Game"), new RegExp(game.name));
}

/** Goes to a move, and is ready to write. */
async function readyToWrite(
  tab: Tab,
  game: Game,
  plies: number = below(game.moves.length + 1),
): Promise<() => Promise<void>> {
  await tab.page.bringToFront();
  await open(tab, game);
  for (const key of ["Escape", "Home"]) await tab.page.keyboard.press(key);
  await type(tab.page, ...game.moves.slice(0, plies));
  const note = `note${++notes}x`;
  return async () => {
    await comment(tab.page, ` ${note}`);
    game.notes.push(note);
  };
}

async function startGame(tab: Tab): Promise<Game> {
  const { page } = tab;
  tab.match = another();
  await goTo(page, "Play");
  await newGame(page, ["Both sides"]);
  await type(page, ...tab.match.moves);
  await press(page.getByRole("main"), "Analyse");
  await press(page, "Edit the game's details");
  await page.getByRole("textbox", { name: "Event" }).fill(tab.match.name);
  await press(page, "Keep");
  return tab.match;
}

/** The tab's game, or one that either tab has left unfinished. */
async function goOn(tab: Tab): Promise<Game> {
  const unfinished = games.filter(({ link, result }) => !link && result === "*");
  if (unfinished.length > 0 && (tab.match?.result !== "*" || below(3) === 0)) {
    tab.match = oneOf(unfinished);
    await goTo(tab.page, "Games");
    await press(tab.page.getByRole("listitem").filter({ hasText: tab.match.name }), "Continue");
  }
  const game = tab.match?.result === "*" ? tab.match : await startGame(tab);
  await goTo(tab.page, "Play");
  await hasMoves(tab.page, game.moves.join(" "));
  return game;
}

const actions: Record<string, (tab: Tab, other: Tab) => Promise<unknown>> = {
  startGame,
  async play(tab) {
    const { moves } = await goOn(tab);
    for (let count = 1 + below(3); count > 0; --count) {
      moves.push(moveAfter(moves));
      await type(tab.page, ...moves.slice(-1));
    }
  },
  async takeBack(tab) {
    const { moves } = await goOn(tab);
    if (moves.length > 1 && moves.pop()) await press(tab.page, "Take back");
  },
  async resign(tab) {
    const game = await goOn(tab);
    game.result = game.moves.length % 2 === 0 ? "0-1" : "1-0";
    await resign(tab.page);
  },
  async annotateLink(tab) {
    const game = another();
    game.link = `[Event "${game.name}"]\n[Result "1-0"]\n1. ${game.moves} *`;
    game.result = "1-0";
    await (await readyToWrite(tab, game))();
  },
  async annotateVariation(tab) {
    const game = oneOf(games);
    const plies = below(game.moves.length + 1);
    const write = await readyToWrite(tab, game, plies);
    await type(tab.page, moveAfter(game.moves.slice(0, plies)));
    await write();
  },
  async annotateAtOnce(tab, other) {
    const game = oneOf(games);
    const writes = [await readyToWrite(tab, game, 0), await readyToWrite(other, game, game.moves.length)];
    await Promise.all(writes.map((write) => write()));
  },
  async annotateAndReload(tab) {
    await (await readyToWrite(tab, oneOf(games)))();
    await loaded(tab.page);
  },
  async deleteAndRestore({ page }) {
    const done = games.filter(({ result }) => result !== "*");
    if (done.length === 0) return;
    await goTo(page, "Games");
    await press(page.getByRole("listitem").filter({ hasText: oneOf(done).name }), "Delete the game");
    await clickOnce(page.getByText("1 deleted game"));
    await press(page, "Restore");
  },
  reload: ({ page }) => loaded(page),
};

function summaryOf(pdn: string): object {
  let moves = pdn.replace(/\[.*?\]|\{.*?\}|%\)\( for CheckerBoard/g, "");
  while (moves.includes("(")) moves = moves.replace(/\([^()]*\)/g, "");
  return {
    name: pdn.match(/Event "(.*?)"/)?.[1],
    moves: moves.match(/\d+([-x]\d+)+/g),
    result: pdn.match(/Result "(.*?)"/)?.[1],
    notes: pdn.match(/note\d+x/g)?.sort() ?? [],
  };
}

/** Until the other tab's last change has come. */
const hasAll = (page: Page) =>
  eventually(
    async () => JSON.stringify((await allSaved(page)).map(summaryOf)),
    JSON.stringify(games.map(({ name, moves, result, notes }) => ({ name, moves, result, notes: notes.toSorted() }))),
  );

test(`two tabs lose no game and no note in ${steps} random steps from seed ${seed}`, () =>
  visit(async (page) => {
    const tabs: [Tab, Tab] = [{ page }, { page: await anotherTab(page) }];
    await startGame(tabs[0]);
    for (let step = 0; step < steps; ++step) {
      const [name, act] = oneOf(Object.entries(actions));
      if (below(2) === 0) tabs.reverse();
      await tabs[0].page.bringToFront();
      await act(...tabs).catch((error) => assert.fail(`step ${step}, ${name}: ${error.message}`));
    }
    for (const tab of tabs) await hasAll(tab.page);
    await hasAll(await anotherTab(page));
  }, quietly));
