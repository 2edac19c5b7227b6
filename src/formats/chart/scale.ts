import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from 'd3-scale';
import { thinned } from '../../numeric/thinned';
import type { Extent } from './extent';

export interface ChartScale {
  readonly log: boolean;
  readonly domain: [number, number];
  readonly ticks: number[];
  /** A value's position, from 0 at the domain's start to 1 at its end. `share.invert` goes the other way. */
  readonly share: ScaleContinuousNumeric<number, number>;
  readonly includes: (value: number) => boolean;
}

/** A scale with exactly this domain and these ticks. */
export function chartScale([low, high]: Extent, log: boolean, ticks: number[]): ChartScale {
  // The usual interpolation would turn an infinite value into NaN.
  const share = (log ? scaleLog : scaleLinear)([low, high], [0, 1])
    .interpolate(() => (position) => position)
    .unknown(NaN);
  const least = Math.min(low, share.invert(-1e-9));
  const most = Math.max(high, share.invert(1 + 1e-9));
  return { log, domain: [low, high], ticks, share, includes: (value) => value >= least && value <= most };
}

/** Round values in an extent, with at most `count` gaps between them. d3 may give √2 times as many as it is asked for. */
export function ticksIn(extent: Extent, count: number): number[] {
  return scaleLinear(extent, [0, 1]).ticks(count / Math.SQRT2);
}

/** A scale around an extent. It ends on round values, so that the axis seldom moves while results stream in. */
export function scaleFor(extent: Extent | null, log: boolean, count: number): ChartScale {
  const [low, high] = extent ?? (log ? [1, 10] : [0, 1]);
  if (log) return logScale(low, high, count);
  const flat = high - low <= Math.abs(high) * 1e-12;
  const margin = flat ? Math.abs(high) / 10 || 1 : high / 50 - low / 50;
  const padded = [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
  const [from = low, to = high] = scaleLinear(padded, [0, 1])
    .nice(count * Math.SQRT2)
    .domain();
  return chartScale([from, to], false, ticksIn([from, to], count));
}

/** d3 would end a log scale on powers of ten, which leaves most of a narrow one empty. */
function logScale(low: number, high: number, count: number): ChartScale {
  const first = Math.floor(Math.log10(low)) - 1;
  const decades = Math.log10(high) - Math.log10(low);
  const marks = decades > count / 3 ? [1] : decades > 1 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const all = Array.from({ length: Math.ceil(decades) + 4 }, (_, index) =>
    marks.map((mark) => Number(`${mark}e${first + index}`)),
  ).flat();
  const ticks = all.slice(
    all.findLastIndex((tick) => tick < low),
    all.findIndex((tick) => tick > high) + 1,
  );
  return chartScale([ticks[0] ?? low, ticks.at(-1) ?? high], true, thinned(ticks, count + 3));
}

/** A scale with exactly this extent, and the round ticks that lie in it. */
export function scaleWithin([low, high]: Extent, log: boolean, count: number): ChartScale {
  const logTicks = log ? logScale(low, high, count).ticks.filter((tick) => tick >= low && tick <= high) : [];
  return chartScale([low, high], log, logTicks.length > 1 ? logTicks : ticksIn([low, high], count));
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 14 });

/** Ticks are round, so they can be shown with all their digits. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential().replace('e+', 'e');
  return size >= 1e5
    ? compact.format(value)
    : (value + 0).toLocaleString('en-US', { maximumSignificantDigits: 14 });
}

/** About how wide the longest tick is, in pixels, in a font of this size. */
export function widestTick({ ticks }: ChartScale, fontSize: number): number {
  return Math.ceil(0.62 * fontSize * Math.max(0, ...ticks.map((tick) => formatTick(tick).length)));
}
