// Series of figures by generation: thinning and smoothing one, and the mean of several.

import { mean } from "./data";
import { standardError } from "./statistics";

export type Point = { x: number; y: number; low?: number; high?: number; remark?: string; isBound?: boolean };

/** A small chart has no room for more points than this, so longer series are shown by the means of their stretches. */
export function thinned(points: Point[]): Point[] {
  const stretch = Math.ceil(points.length / 420);
  return Array.from({ length: Math.ceil(points.length / stretch) }, (_, place) => {
    const members = points.slice(place * stretch, (place + 1) * stretch);
    return { x: Math.round(mean(members.map(({ x }) => x))), y: mean(members.map(({ y }) => y)) };
  });
}

/**
 * A local linear regression over about a tenth of the run. Unlike a moving mean it does not flatten the start and the
 * end, which show what was gained. A short run is left as it is. A point that is only a bound has no part in it.
 */
export function trend(series: Point[]): Point[] {
  const points = series.filter(({ isBound }) => !isBound);
  const reach = Math.floor(points.length / 16);
  return points.map(({ x, y }, middle) => {
    if (reach === 0) return { x, y };
    let [weights, sumX, sumY, sumXX, sumXY, least, greatest] = [0, 0, 0, 0, 0, y, y];
    for (let offset = -reach; offset <= reach; ++offset) {
      const point = points[middle + offset];
      if (!point) continue;
      const [weight, across] = [reach + 1 - Math.abs(offset), point.x - x];
      weights += weight;
      sumX += weight * across;
      sumY += weight * point.y;
      sumXX += weight * across * across;
      sumXY += weight * across * point.y;
      least = Math.min(least, point.y);
      greatest = Math.max(greatest, point.y);
    }
    const fitted = (sumY * sumXX - sumX * sumXY) / (weights * sumXX - sumX * sumX);
    return { x, y: Math.max(least, Math.min(greatest, fitted)) };
  });
}

/** The series at these generations, which are in order: interpolated between its points, and null beyond its ends. */
function resampled(points: Point[], generations: number[]) {
  let next = 0;
  return generations.map((x) => {
    while ((points[next]?.x ?? Infinity) < x) ++next;
    const [before, after] = [points[next - 1], points[next]];
    if (after?.x === x) return after.y;
    return before && after ? before.y + ((after.y - before.y) * (x - before.x)) / (after.x - before.x) : null;
  });
}

/**
 * The mean of the seeds' series, give or take one standard error, wherever at least two of them reach. The 95%
 * interval of two or three seeds would fill the chart.
 */
export function meanOfSeeds(seeds: Point[][]): Point[] {
  const generations = [...new Set(seeds.flat().map(({ x }) => x))].sort((one, other) => one - other);
  const columns = seeds.map((points) => resampled(points, generations));
  return generations.flatMap((x, row) => {
    const values = columns.flatMap((column) => column[row] ?? []);
    if (values.length < 2) return [];
    const [y, error] = [mean(values), standardError(values)];
    return { x, y, low: y - error, high: y + error, remark: `mean of ${values.length} seeds ± one standard error` };
  });
}
