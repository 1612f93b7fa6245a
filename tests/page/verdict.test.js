// The sentence that opens the page, and the chart behind it. The expected intervals are worked out in the comments.

import assert from "node:assert/strict";
import { test } from "node:test";
import { measured, plotted, visit } from "./fixtures.js";

/**
 * The verdict on a run, and the note below it.
 * @param {string} run
 */
async function verdictOn(run) {
  /** @type {string[]} */
  let texts = [];
  await visit([run], async (page) => {
    texts = await page.locator(".verdict p").allTextContents();
  });
  return { sentence: texts[0] ?? "", note: texts[1] ?? "" };
}

/**
 * A ratings.json for the second run.
 * @param {number} elo Of its last champion, give or take 50.
 */
function rated(elo) {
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
    const isInked = await page
      .getByRole("img", { name: "Strength" })
      .evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
        const { x, y } = Reflect.get(window, "Chart").getChart(canvas).scales;
        const column = canvas.getContext("2d")?.getImageData(x.getPixelForValue(4), 0, 1, canvas.height).data;
        return [0.43, 0.47, 0.53, 0.57].map((score) =>
          Boolean(column?.[4 * Math.round(y.getPixelForValue(score)) + 3]),
        );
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
    /^It is not known.*only one measurement \(60%/,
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
