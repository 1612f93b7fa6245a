// The title, the headline figures and the settings.

import { lastGeneration, mean, report, sum } from "#data";
import { byId, counted, element, percent, runLabel, table, whole } from "#dom";

/** @typedef {import("#data").Run} Run */

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 120) return `${whole(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${whole(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** @param {Run} run */
function stateOf(run) {
  return run.progress >= 1 ? "finished" : `not finished: ${Math.floor(100 * run.progress)}% done`;
}

/** @type {[string, (run: Run) => string | undefined][]} */
const headlines = [
  ["Generations", (run) => whole(lastGeneration(run))],
  ["Games played", (run) => whole(sum(run.figures.games ?? []))],
  ["Training time", (run) => duration(sum(run.figures.seconds ?? []))],
  ["Latest strength", ({ measurements }) => measurements.map(({ score }) => percent(score)).at(-1)],
  ["King value", ({ figures }) => figures.king_value?.at(-1)?.toFixed(2)],
  ["Games drawn", ({ figures: { draws, games } }) => draws && games && percent(mean(draws) / mean(games))],
];

/** @param {Run[]} runs */
function showTiles(runs) {
  for (const [title, figure] of headlines) {
    if (!runs.some(figure)) continue;
    const values = runs.map((run) => {
      const value = figure(run) ?? "–";
      return runs.length > 1 ? element("dd", "compared", runLabel(run, value)) : element("dd", "", value);
    });
    byId("tiles").append(element("div", "card", element("dt", "note", title), ...values));
  }
}

/** @param {Run} run */
function summaryOf(run) {
  const settings = new Map(run.settings);
  return `The ${settings.get("preset")} preset · seed ${settings.get("seed")} · ${stateOf(run)}`;
}

/** @param {Run[]} runs */
function differencesOf(runs) {
  const names = settingRows(runs).flatMap(({ cells: [name], className }) => (className ? name : []));
  if (names.length === 0) return "They have the same settings.";
  return `They differ in ${names.length > 6 ? counted(names.length, "setting") : names.join(", ")}.`;
}

/**
 * The settings in which the runs differ are marked.
 * @param {Run[]} runs
 */
function settingRows(runs) {
  const settings = runs.map((run) => new Map(run.settings));
  const names = new Set(settings.flatMap((values) => [...values.keys()]));
  return [...names].map((name) => {
    const values = settings.map((values) => values.get(name) ?? "–");
    return { cells: [name, ...values], className: new Set(values).size > 1 ? "marked" : "" };
  });
}

/** @param {Run[]} runs */
export function showOverview(runs) {
  const title = runs.length > 3 ? `${runs.length} runs` : runs.map((run) => run.name).join(" · ");
  document.title = `${title} – Damier report`;
  byId("title").textContent = title;
  byId("subtitle").textContent = runs.length > 1 ? differencesOf(runs) : runs.map(summaryOf).join();
  if (runs.length > 1) {
    byId("key").append(
      ...runs.map((run) => element("p", "", runLabel(run), " ", element("small", "", summaryOf(run)))),
    );
  }
  showTiles(runs);
  byId("settings").append(table(["Flag", ...runs.map((run) => runLabel(run))], settingRows(runs)));
  byId("version").textContent = report.version;
  byId("licence").textContent = report.chartLicence;
}
