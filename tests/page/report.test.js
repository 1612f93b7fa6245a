// Opens reports of small real runs in headless Chromium. .ci/page runs this, with damier-train on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const scratch = mkdtempSync(join(tmpdir(), "damier-page-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** @param {string[]} words */
function train(words) {
  execFileSync("damier-train", words, { cwd: scratch, stdio: "pipe" });
}

const cheap = "--preset paper --depth 1 --opponents 1 --parents 4 --measure-every 4 --measure-games 10";
train(`evolve ${cheap} --generations 40 --out first`.split(" "));
train(`evolve ${cheap} --generations 8 --seed 2 --out second`.split(" "));

/**
 * A copy of the second run with some files replaced.
 * @param {string} name
 * @param {Record<string, string>} files
 */
function altered(name, files) {
  cpSync(join(scratch, "second"), join(scratch, name), { recursive: true });
  for (const [file, text] of Object.entries(files)) writeFileSync(join(scratch, name, file), text);
  return name;
}

/** @param {string} file */
function linesOf(file) {
  const lines = readFileSync(join(scratch, file), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/**
 * Runs the checks on the report of these runs. The page must also raise no error and ask for nothing but itself.
 * @param {string[]} runs
 * @param {(page: Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function visit(runs, check, options = {}) {
  train(["report", ...runs, "--out", "page.html"]);
  const address = pathToFileURL(join(scratch, "page.html")).href;
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(300_000);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === address || faults.push(`it asked for ${request.url()}`));
  await page.goto(address);
  assert.deepEqual(faults, []);
  await check(page);
  assert.deepEqual(faults, []);
  await page.close();
}

/**
 * The pieces on the board, as in a FEN: "B1 BK14 W30".
 * @param {Page} page
 */
async function pieces(page) {
  const found = await page
    .locator(".piece:not(.captured)")
    .evaluateAll((discs) =>
      discs.map(
        (disc) => (disc.matches(".black") ? "B" : "W") + (disc.matches(".king") ? "K" : "") + disc.dataset.square,
      ),
    );
  return found.sort().join(" ");
}

/**
 * What each line of a chart was given to draw.
 * @param {Page} page
 * @param {string} title
 * @returns {Promise<{x: number, y: number}[][]>}
 */
function plotted(page, title) {
  const canvas = page.getByRole("img", { name: `${title} by generation` });
  return canvas.evaluate((drawn) =>
    Reflect.get(window, "Chart")
      .getChart(drawn)
      .data.datasets.map((/** @type {{data: unknown}} */ line) => line.data),
  );
}

test("a click moves a piece to its square", async () => {
  const games = '[Round "8"]\n\n1. 11-15 23-19 *\n\n';
  await visit([altered("opening", { "games.pdn": games })], async (page) => {
    const place = (/** @type {string} */ kind, /** @type {number} */ square) =>
      page.locator(`#game-board .${kind}[data-square="${square}"]`).boundingBox();
    assert.deepEqual(await place("piece", 11), await place("square", 11));
    await page.click("#next-move");
    assert.equal(await page.locator('.piece[data-square="11"]').count(), 0);
    assert.deepEqual(await place("piece", 15), await place("square", 15));

    const rowOrder = async () =>
      Math.sign(((await place("square", 1))?.y ?? 0) - ((await place("square", 32))?.y ?? 0));
    assert.equal(await rowOrder(), 1);
    await page.click("#flip");
    assert.equal(await rowOrder(), -1);
    assert.deepEqual(await place("piece", 15), await place("square", 15));
  });
});

test("keys and buttons replay jumps and crownings from a set-up position", async () => {
  const games = '[Round "8"]\n[Result "0-1"]\n[FEN "W:W22,K32:B10,18,25"]\n\n1... 22x15x6 2. 25-30 6-1 *\n\n';
  await visit([altered("ending", { "games.pdn": games })], async (page) => {
    assert.equal(await pieces(page), "B10 B18 B25 W22 WK32");
    await page.keyboard.press("ArrowRight");
    assert.equal(await pieces(page), "B25 W6 WK32");
    await page.click("#last-move");
    assert.equal(await pieces(page), "BK30 WK1 WK32");
    assert.equal(await page.textContent("#comment"), "White wins.");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await pieces(page), "BK30 W6 WK32");
    await page.getByRole("button", { name: "22x15x6" }).click();
    assert.equal(await pieces(page), "B25 W6 WK32");
    await page.click("#play-game");
    await page.waitForSelector('#play-game[aria-pressed="false"]');
    assert.equal(await pieces(page), "BK30 WK1 WK32");
  });
});

test("the charts have the log's figures", async () => {
  const log = linesOf("first/log.jsonl");
  await visit(["first"], async (page) => {
    const figures = async (/** @type {string} */ title) => (await plotted(page, title))[0]?.map(({ x, y }) => [x, y]);
    const measured = log.filter((line) => line.measurement);
    assert.deepEqual(
      await figures("Strength"),
      measured.map((line) => [line.generation, line.measurement.score]),
    );
    assert.deepEqual(
      await figures("Draws"),
      log.map((line) => [line.generation, line.draws / line.games]),
    );
    assert.deepEqual(
      await figures("King value"),
      log.map((line) => [line.generation, line.king_value]),
    );
    assert.deepEqual(
      await figures("Step size"),
      log.map((line) => [line.generation, line.step_size]),
    );
  });
});

test("the slider leads through the heat maps, standings and ancestries", async () => {
  const tournaments = linesOf("first/standings.jsonl");
  const players = new Map(tournaments.flatMap((line) => line.players).map((player) => [player.id, player]));
  await visit(["first"], async (page) => {
    const seen = new Set();
    for (const generation of [40, 1, 17]) {
      await page.fill("#generation", String(generation));
      seen.add(await page.textContent(".board.man"));
      /** @type {number[]} */
      const ranking = tournaments[generation - 1].players.map((/** @type {{id: number}} */ { id }) => id);
      assert.deepEqual(await page.locator("#standings td:nth-child(2)").allTextContents(), ranking.map(String));

      const line = [];
      for (let id = ranking[0]; id; id = players.get(id).parent) line.push(`Player ${id}`);
      if (await page.isVisible("#whole-line")) await page.click("#whole-line");
      assert.deepEqual(await page.locator("#ancestors button").allTextContents(), line);
    }
    assert.equal(seen.size, 3);
  });
});

test("a sub-board is framed where it lies", async () => {
  await visit(["second"], async (page) => {
    await page.getByRole("button", { name: "3×3, 1 to 9:" }).hover();
    const frame = await page.locator(".window").boundingBox();
    const framed = await page.locator(".board:has(.window) .square").evaluateAll(
      (squares, box) =>
        squares
          .filter((square) => {
            const { x, y, width } = square.getBoundingClientRect();
            const [across, down] = [x + width / 2 - (box?.x ?? 0), y + width / 2 - (box?.y ?? 0)];
            return Math.min(across, down) > 0 && Math.max(across, down) < (box?.width ?? 0);
          })
          .map((square) => square.textContent),
      frame,
    );
    assert.deepEqual(framed, ["1", "5", "6", "9"]);
  });
});

test("the strong preset has its own figures, and games that replay to their end", async () => {
  const tiny = "--preset strong --games 12 --nodes 20 --lessons 1000 --measure-games 2 --generations 2";
  // The founder has had no lessons, and so no loss: only children may survive.
  train(`evolve ${tiny} --survival comma --out strong`.split(" "));
  const learned = linesOf("strong/log.jsonl").filter((line) => line.loss !== undefined);
  const losses = learned.map((line) => ({ x: line.generation, y: line.loss }));
  assert.notEqual(losses.length, 0);
  await visit(["strong"], async (page) => {
    assert.deepEqual((await plotted(page, "Loss"))[0], losses);
    assert.equal(await page.getByRole("img", { name: "Step size" }).count(), 0);
    assert.equal(await page.locator(".board.king .heated").count(), 32);
    const start = await pieces(page);
    await page.click("#last-move");
    assert.notEqual(await pieces(page), start);
    assert.match((await page.textContent("#comment")) ?? "", /wins|Drawn/);
  });
});

test("several runs are compared", async () => {
  await visit(["first", "second"], async (page) => {
    assert.equal(await page.textContent("#subtitle"), "They differ in seed, generations.");
    assert.deepEqual(
      (await plotted(page, "Draws")).map((line) => line.length),
      [40, 40, 8, 8],
    );
    assert.equal(await page.locator(".board.king").count(), 2);
    await page.getByRole("button", { name: "second" }).click();
    assert.equal(await page.textContent("#standings-shown"), "of generation 8");
  });
});

test("names and comments from files stay text", async () => {
  const markup = "<img src=x id=made>";
  const text = `</script><!--<script>${markup}&amp; é`;
  const run = altered(markup, {
    "games.pdn": `[Round "1"]\n[Black "${text}"]\n\n{${text}} 1. 11-15 *\n\n`,
    "log.jsonl": `${JSON.stringify({ generation: 1, games: 8, seconds: 1, [text]: 5 })}\n`,
  });
  await visit([run], async (page) => {
    assert.equal(await page.textContent("h1"), markup);
    assert.equal(await page.textContent("#near-player"), text);
    assert.equal(await page.textContent("#comment"), text);
    assert.deepEqual((await plotted(page, text))[0], [{ x: 1, y: 5 }]);
    assert.equal(await page.locator("#made").count(), 0);
  });
});

test("a run that has only just started has a page, alone or beside another", async () => {
  const run = altered("new", { "log.jsonl": "" });
  await visit([run], async (page) => assert.match((await page.textContent("#progress")) ?? "", /No generation/));
  await visit([run, "second"], async (page) => {
    await page.getByRole("button", { name: "new", exact: true }).click();
    assert.ok(await page.isVisible("#no-games"));
  });
});

test("the page fits a phone, and follows a change to the dark", async () => {
  const phone = { viewport: { width: 360, height: 740 } };
  await visit(
    ["first", "second"],
    async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      await page.emulateMedia({ colorScheme: "dark" });
      await page.waitForFunction(() => {
        const ink = getComputedStyle(document.body).getPropertyValue("--run-0");
        return Reflect.get(window, "Chart").instances[0].data.datasets[1].borderColor === ink;
      });
    },
    phone,
  );
});
