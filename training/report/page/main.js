// Puts the page together. Its parts show one chosen generation, and the tournament one chosen run.

import { showCharts } from "#charts";
import { lastGeneration, report } from "#data";
import { button, byId, playButton, runLabel, whole } from "#dom";
import { showHeatMaps } from "#heat_maps";
import { showOverview } from "#overview";
import { showReplay } from "#replay";
import { showTournament } from "#tournament";

/** @typedef {import("#data").Run} Run */

/**
 * The generations that any of these lists has, in order.
 * @param {{generation: number}[][]} lists
 */
function generationsIn(lists) {
  return [...new Set(lists.flat().map(({ generation }) => generation))].sort((one, other) => one - other);
}

/**
 * @param {Run[]} runs
 * @param {Run} run The one whose tournament is shown at first.
 */
function explore(runs, run) {
  const last = Math.max(...runs.map(lastGeneration));
  const slider = /** @type {HTMLInputElement} */ (byId("generation"));
  const views = [showCharts(runs, choose), ...runs.map((mapped) => showHeatMaps(byId("heat-maps"), mapped))];
  const runViews = [showReplay(), showTournament(choose)];

  /** @param {number} wanted */
  function show(wanted) {
    slider.valueAsNumber = wanted;
    const generation = slider.valueAsNumber;
    byId("generation-shown").textContent = whole(generation);
    byId("earlier").ariaDisabled = String(generation === 1);
    byId("later").ariaDisabled = String(generation === last);
    for (const view of views) view(generation);
    for (const view of runViews) view(run, generation);
    for (const [place, tab] of tabs.entries()) tab.ariaPressed = String(runs[place] === run);
  }

  /** @param {number} generation */
  function choose(generation) {
    stop();
    show(generation);
  }

  const tournaments = generationsIn(runs.map((each) => each.tournaments));
  const maps = generationsIn(runs.map((each) => each.heatMaps));
  const next = (/** @type {number[]} */ stops) => stops.find((at) => at > slider.valueAsNumber) ?? last;
  const stop = playButton(byId("animate"), 200, {
    rewind: () => show(1),
    step: () => show(next(maps)),
    isAtEnd: () => slider.valueAsNumber === last,
  });
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
  byId("earlier").addEventListener("click", () => choose(tournaments.findLast((at) => at < slider.valueAsNumber) ?? 1));
  byId("later").addEventListener("click", () => choose(next(tournaments)));

  const tabs = runs.map((chosen) =>
    button(runLabel(chosen), () => {
      run = chosen;
      choose(slider.valueAsNumber);
    }),
  );
  if (runs.length > 1) byId("runs").append(...tabs);
  slider.max = String(last);
  show(last);
}

showOverview(report.runs);
const started = report.runs.find((run) => lastGeneration(run) > 0);
if (started) {
  explore(report.runs, started);
} else {
  byId("explorer").hidden = true;
  byId("progress").textContent = "No generation has been played yet.";
}
