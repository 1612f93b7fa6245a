// Charts by generation, with a line for each run, or for the mean of each group of seeds.

import type { ChartDataset, Chart as ChartJs, ChartOptions } from "chart.js";
import { lastGeneration, report } from "./data";
import { brief, element, whole } from "./dom";
import { type Group, groups } from "./groups";
import { type Intervals, intervals } from "./intervals";
import { meanOfSeeds, type Point, thinned, trend } from "./series";
import type { Topic } from "./topics";

type LineChart = ChartJs<"line", Point[]>;
type Roles = { isInLegend?: boolean; hasTooltip?: boolean } & Intervals;
type Line = ChartDataset<"line", Point[]> & Roles;

const Chart: typeof ChartJs = Reflect.get(window, "Chart");

/** "rgb(23, 120, 107)". A canvas knows nothing of the theme, so an element resolves the custom property. */
function colour(name: string) {
  const probe = document.head;
  probe.style.color = `var(${name})`;
  return getComputedStyle(probe).color;
}

function isLarge(topic: Topic) {
  return topic.level !== undefined;
}

/** The figures of each run, faintly, and then their trend: for several seeds, the mean of their trends in a band. */
function linesOf(topic: Topic, group: Group): Line[] {
  const ink = colour(group.colour);
  const series = group.runs
    .map((run) => ({ label: run.name, data: isLarge(topic) ? topic.points(run) : thinned(topic.points(run)) }))
    .filter(({ data }) => data.length > 0);
  const common = { backgroundColor: ink, clip: false as const, hasTooltip: true };
  const faint: Line[] = series.map((line) => ({
    ...common,
    ...line,
    borderColor: ink.replace(")", ", 0.28)"),
    borderWidth: 1,
    pointRadius: line.data.length === 1 ? 3 : 0,
  }));
  const bold = { ...common, borderColor: ink, borderWidth: 2, pointRadius: 0, isInLegend: true };

  const [first, second] = faint;
  if (!first) return [];
  if (second) {
    const data = meanOfSeeds(series.map((line) => trend(line.data)));
    return [...faint, { ...bold, label: group.name, data, intervals: "band" }];
  }
  const smoothed = { ...bold, label: first.label, data: trend(first.data), pointHoverRadius: 0, hasTooltip: false };
  if (!isLarge(topic)) return [first, smoothed];
  const isCrowded = first.data.length > 200;
  const pointRadius = first.data.map(({ x }) => (x === 0 ? 4.5 : isCrowded ? 1 : 2.5));
  return [
    { ...first, showLine: false, pointBorderWidth: 0, pointRadius, intervals: isCrowded ? "band" : "bars" },
    smoothed,
  ];
}

function describe({ y, low = y, high = y, remark }: Point, format: (value: number) => string) {
  return format(y) + (low < high ? ` (${format(low)} to ${format(high)})` : "") + (remark ? `, ${remark}` : "");
}

function optionsOf(topic: Topic, choose: (generation: number) => void): ChartOptions<"line"> {
  const { runs } = report;
  const format = topic.format ?? ((value) => brief(value, 5));
  const ticks = { color: colour("--faint"), maxRotation: 0, maxTicksLimit: isLarge(topic) ? 11 : 6 };
  const [rule, level] = [colour("--rule"), colour("--faint")];
  const lineColour = ({ tick }: { tick?: { value: number } }) => (tick && tick.value === topic.level ? level : rule);
  const grid = { color: lineColour, drawBorder: false, tickColor: "transparent" };
  const rolesOf = (line: object | undefined) => (line ?? {}) as Roles;
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    layout: { padding: { right: 4 } },
    interaction: { mode: "nearest", axis: "x", intersect: false },
    onClick: (event, _, chart) => choose(Math.round(chart.scales.x?.getValueForPixel(event.x ?? 0) ?? 1)),
    scales: {
      x: {
        type: "linear",
        min: 0,
        max: Math.max(...runs.map(lastGeneration)),
        grid: { ...grid, display: false },
        ticks: {
          ...ticks,
          maxTicksLimit: 10,
          precision: 0,
          includeBounds: false,
          callback: (value) => whole(Number(value)),
        },
        title: { display: isLarge(topic), text: "generation", color: ticks.color },
      },
      y: {
        ...topic.range?.(runs.flatMap(topic.points)),
        grid,
        ticks: { ...ticks, callback: (value) => format(Number(value)) },
      },
    },
    plugins: {
      legend: {
        display: isLarge(topic) && groups.length > 1,
        align: "end",
        onClick: () => {},
        labels: {
          color: colour("--ink"),
          usePointStyle: true,
          boxHeight: 7,
          filter: ({ datasetIndex = 0 }, { datasets }) => Boolean(rolesOf(datasets[datasetIndex]).isInLegend),
        },
      },
      tooltip: {
        filter: ({ dataset }) => Boolean(rolesOf(dataset).hasTooltip),
        displayColors: groups.length > 1,
        callbacks: {
          title: ([item]) => {
            if (!item) return "";
            return item.parsed.x === 0 ? "Generation 0, before any evolution" : `Generation ${whole(item.parsed.x)}`;
          },
          label: ({ raw, dataset }) => (runs.length > 1 ? `${dataset.label}: ` : "") + describe(raw as Point, format),
        },
      },
    },
  };
}

function captionOf(topic: Topic) {
  const drawn = groups.map((group) => group.runs.filter((run) => topic.points(run).length > 0).length);
  if (!drawn.some(Boolean)) return "not measured yet: see --measure-every";
  if (!isLarge(topic)) return topic.unit ?? "";
  const hasSeeds = drawn.some((runs) => runs > 1);
  return `${topic.unit}${hasSeeds ? ": the seeds, and their mean ± one standard error" : ", with 95% intervals"}`;
}

/** Adds a chart to the page, and returns the way to mark a generation on it. A click on it chooses a generation. */
export function showChart(parent: HTMLElement, topic: Topic, choose: (generation: number) => void) {
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  Chart.defaults.font.size = 11;
  const canvas = element("canvas");
  canvas.role = "img";
  canvas.ariaLabel = `${topic.title} by generation`;
  const cursor = element("div", "cursor");
  const heading = element("h3", "", `${topic.title} `, element("small", "", captionOf(topic)));
  const plot = element("div", "plot", canvas, cursor);
  parent.append(element("figure", isLarge(topic) ? "card column chart large" : "card column chart", heading, plot));

  // The cursor is an element of its own, so that the slider redraws no chart.
  let marked = 0;
  const mark = ({ chartArea: area, scales }: Pick<LineChart, "chartArea" | "scales">) => {
    cursor.style.cssText = `left: ${scales.x?.getPixelForValue(marked)}px; top: ${area.top}px; height: ${area.height}px`;
  };
  const lines = () => groups.flatMap((group) => linesOf(topic, group));
  const chart: LineChart = new Chart(canvas, {
    type: "line",
    data: { datasets: lines() },
    options: optionsOf(topic, choose),
    plugins: [intervals, { id: "cursor", afterUpdate: mark }],
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    chart.data.datasets = lines();
    chart.options = optionsOf(topic, choose);
    chart.update();
  });
  return (generation: number) => {
    marked = generation;
    mark(chart);
  };
}
