// The sentence that opens the page, and the chart behind it. The expected intervals are worked out in the comments.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { altered, linesOf, measured, plotted, visit } from "./fixtures.js";

/** The verdict on a run, and the note below it. */
async function verdictOn(run: string) {
  let texts: string[] = [];
  await visit([run], async (page) => {
    texts = await page.locator(".verdict p").allTextContents();
  });
  return { sentence: texts[0] ?? "", note: texts[1] ?? "" };
}

/**
 * A ratings.json for the second run.
 * @param elo Of its last champion, give or take 50.
 */
function rated(elo: number) {
  const champions = [
    { generation: 1, checksum: 0, elo: 0, low: 0, high: 0 },
    { generation: 8, checksum: 0, elo, low: elo - 50, high: elo + 50 },
  ];
  const list = { format: 1, generations: 8, games: 2, nodes: 1, champions, pairings: [] };
  return { files: { "ratings.json": JSON.stringify(list) } };
}

test("a gain is told with its size and interval, and generation 0 and the intervals are drawn", async () => {
  await visit([measured("gain", { 0: 0.3, 4: 0.5, 8: 0.72 })], async (page) => {
    // Two margins of 5 points make one of 7.07.
    assert.equal(
      await page.textContent("main p"),
      "It learned: its score against a piece counter went from 30% to 72% (+42 points, 95% interval +35 to +49).",
    );
    assert.match(
      (await page.textContent(".verdict .note")) ?? "",
      /beats the piece counter.*generation 0 with generation 8/,
    );
    assert.deepEqual(
      (await plotted(page, "Strength"))[0]?.map(({ x, y }) => [x, y]),
      [
        [0, 0.3],
        [4, 0.5],
        [8, 0.72],
      ],
    );
    const isInked = await page.getByRole("img", { name: "Strength" }).evaluate((canvas: HTMLCanvasElement) => {
      const { x, y } = Reflect.get(window, "Chart").getChart(canvas).scales;
      const column = canvas.getContext("2d")?.getImageData(x.getPixelForValue(4), 0, 1, canvas.height).data;
      return [0.43, 0.47, 0.53, 0.57].map((score) => Boolean(column?.[4 * Math.round(y.getPixelForValue(score)) + 3]));
    });
    assert.deepEqual(isInked, [false, true, true, false]);
  });
});

test("no clear gain and a loss are called so", async () => {
  const level = await verdictOn(measured("level", { 4: 0.46, 8: 0.52 }));
  assert.match(level.sentence, /^There is no clear gain: .*\(\+6 points, 95% interval −1 to \+13\)\.$/);
  assert.match(level.note, /not clearly better or worse.*before the first measurement is not counted/);
  const worse = await verdictOn(measured("worse", { 0: 0.5, 8: 0.3 }));
  assert.match(worse.sentence, /^It got worse: .*\(−20 points, 95% interval −27 to −13\)\.$/);
  assert.match(worse.note, /loses to the piece counter/);
});

test("the measurements of the last tenth are pooled, so one lucky champion does not decide", async () => {
  const scores = { 0: 0.5, 32: 0.9, 37: 0.48, 38: 0.5, 39: 0.5, 40: 0.6 };
  const { sentence, note } = await verdictOn(measured("lucky", scores, { original: "first" }));
  // The mean of four has a margin of 2.5 points, and the difference one of 5.59.
  assert.match(sentence, /^There is no clear gain: .*50% to 52% \(\+2 points, 95% interval −4 to \+8\)/);
  assert.match(note, /generations 37 to 40/);
});

test("without two measurements it says what to do", async () => {
  const none = await verdictOn(measured("unmeasured", {}));
  assert.equal(none.sentence, "It is not known whether it learned: nothing has been measured.");
  assert.match(none.note, /damier-train rate.*--measure-every/);
  assert.match(
    (await verdictOn(measured("once", { 8: 0.6 }))).sentence,
    /^It is not known.*only one measurement for an opponent \(60%/,
  );
});

test("the ratings decide where the piece counter cannot, and a contradiction is told", async () => {
  assert.match(
    (await verdictOn(measured("saturated", { 0: 0.9, 8: 0.92 }, rated(300)))).sentence,
    /^It learned: .*generation 8 is rated 300 Elo above generation 1 \(95% interval \+250 to \+350\), though its score/,
  );
  assert.match(
    (await verdictOn(measured("mixed", { 0: 0.3, 8: 0.7 }, rated(-80)))).sentence,
    /^The evidence is mixed: .*80 Elo below/,
  );
  assert.match(
    (await verdictOn(measured("only-rated", {}, rated(20)))).sentence,
    /^There is no clear gain: .*−30 to \+70\)\.$/,
  );
});

const tiles = async (page: Page) => (await page.locator("#tiles .card").allTextContents()).join("\n");

const rounded = async (page: Page, title: string): Promise<number[][] | undefined> =>
  (await plotted(page, title))[0]?.map(({ x, y }) => [x, Number(y.toFixed(1))]);

test("against the built-in network the verdict, the tile and the chart are in Elo", async () => {
  // Odds of 1:9 are −381.7 Elo, 1:4 are −240.8 and 2:3 are −70.4.
  await visit([measured("elo", { 0: 0.1, 4: 0.2, 8: 0.4 }, { builtInFrom: 0 })], async (page) => {
    assert.equal(
      await page.textContent(".sentence"),
      "It learned: its Elo against the built-in network went from −382 (−512 to −301) to −70 (−108 to −35).",
    );
    assert.match(await tiles(page), /^Elo against built-in−70$/m);
    assert.deepEqual(await rounded(page, "Elo"), [
      [0, -381.7],
      [4, -240.8],
      [8, -70.4],
    ]);
    assert.doesNotMatch(await page.innerText("main"), /piece counter|Latest strength|not the last champion/);
  });
});

test("a score of 0 is a bound on the Elo", async () => {
  await visit([measured("hopeless", { 0: 0, 8: 0.4 }, { builtInFrom: 0 })], async (page) => {
    assert.match((await page.textContent(".sentence")) ?? "", /^It learned: .* from below −512 to −70 /);
    assert.deepEqual(await rounded(page, "Elo"), [
      [0, -511.5],
      [8, -70.4],
    ]);
    const [, trend] = await plotted(page, "Elo");
    assert.deepEqual(
      trend?.map(({ x }) => x),
      [8],
    );
  });
});

test("two opponents never share a line or a comparison, in one run or in two", async () => {
  await visit([measured("resumed", { 0: 0.5, 2: 0.9, 4: 0.2, 8: 0.4 }, { builtInFrom: 4 })], async (page) => {
    assert.deepEqual(await rounded(page, "Strength"), [
      [0, 0.5],
      [2, 0.9],
    ]);
    assert.deepEqual(await rounded(page, "Elo"), [
      [4, -240.8],
      [8, -70.4],
    ]);
    assert.match((await page.textContent(".sentence")) ?? "", /^It learned: .*from −241 .* to −70 .*from 50% to 90%/);
    assert.doesNotMatch(await tiles(page), /Latest strength/);
  });
  const counted = measured("counted", { 0: 0.5, 8: 0.9 });
  await visit([counted, measured("rivalled", { 8: 0.2 }, { builtInFrom: 0, original: "third" })], async (page) => {
    assert.match((await page.textContent(".sentence")) ?? "", /1 of 2 seeds against a piece counter .* 50% to 90%/);
    assert.deepEqual(await rounded(page, "Elo"), [[8, -240.8]]);
    assert.match(await tiles(page), /built-in−241\nLatest strength90%/);
  });
});

test("it says when best.net is not the last champion", async () => {
  for (const [best, holder] of [
    [5, /champion of generation 5/],
    [0, /that the run began with/],
  ] as const) {
    const lines = linesOf("second/log.jsonl").map((line) => JSON.stringify({ ...line, best: line.generation <= best }));
    await visit([altered(`gated-${best}`, { "log.jsonl": lines.join("\n") })], async (page) => {
      assert.match(await page.innerText(".best-network"), holder);
    });
  }
});
