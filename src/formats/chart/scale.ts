export interface Scale {
  readonly log: boolean;
  readonly domain: [number, number];
  readonly ticks: number[];
}

export type Extent = readonly [low: number, high: number];

export function extentOf(values: readonly number[]): Extent | null {
  const finite = values.filter(Number.isFinite);
  if (finite.length === 0) return null;
  return [finite.reduce((a, b) => Math.min(a, b)), finite.reduce((a, b) => Math.max(a, b))];
}

/** A value is an outlier if the gap before it is this many times the span of the rest. */
const OUTLYING = 10;
const FEWEST_IN_BULK = 4;

/** The finite values in order, less the few at either end that would flatten the rest. */
export function bulkOf(values: readonly number[], log = false): number[] {
  const sorted = [...Float64Array.from(values.filter(Number.isFinite)).sort()];
  const distinct = sorted.filter((value, index) => value !== sorted[index - 1]);
  const at = (index: number): number => (log ? Math.log : Number)(distinct[index] ?? NaN);
  const last = distinct.length - 1;
  const most = Math.min(Math.ceil(distinct.length / 20), distinct.length - FEWEST_IN_BULK);
  let [low, high] = [0, last];
  for (let cut = 1; cut <= most; cut++) {
    const others = last - 2 * most + 1 >= FEWEST_IN_BULK ? most : 0;
    if (at(last - cut + 1) - at(last - cut) > OUTLYING * (at(last - cut) - at(others))) high = last - cut;
    if (at(cut) - at(cut - 1) > OUTLYING * (at(last - others) - at(cut))) low = cut;
  }
  return sorted.filter((value) => value >= (distinct[low] ?? NaN) && value <= (distinct[high] ?? NaN));
}

/** All the values, less those so far from the bulk of the front that they would flatten it. */
export function extentAround(front: readonly number[], all: readonly number[], log: boolean): Extent | null {
  const core = extentOf(bulkOf(front, log));
  if (!core || core[0] === core[1]) return extentOf([...(core ?? []), ...bulkOf(all, log)]);
  const [low, high] = core;
  const reach = log ? [(low * low) / high, (high * high) / low] : [2 * low - high, 2 * high - low];
  return extentOf([
    low,
    high,
    ...all.filter((value) => value >= (reach[0] ?? low) && value <= (reach[1] ?? high)),
  ]);
}

/** Ends on half steps, so that the axis seldom moves while results stream in. */
export function scaleFor(extent: Extent | null, log: boolean, count: number): Scale {
  const [low, high] = extent ?? [log ? 1 : 0, log ? 10 : 1];
  if (log) return logScale(low, high, count);
  const flat = high - low <= Math.abs(high) * 1e-12;
  const margin = flat ? Math.abs(high) / 10 || 1 : high / 50 - low / 50;
  const from = low >= 0 ? Math.max(0, low - margin) : low - margin;
  const step = roundStep((high + margin) / count - from / count);
  const start = Math.floor((2 * from) / step) / 2;
  const end = Math.ceil((2 * (high + margin)) / step) / 2;
  const first = Math.ceil(start);
  const ticks = Array.from({ length: Math.floor(end) - first + 1 }, (_, index) =>
    tidy((first + index) * step),
  );
  return { log, domain: [tidy(start * step), tidy(end * step)], ticks };
}

function logScale(low: number, high: number, count: number): Scale {
  const first = Math.floor(Math.log10(low)) - 1;
  const decades = Math.log10(high) - Math.log10(low);
  const marks = decades > count / 3 ? [1] : decades > 1 ? [1, 2, 5] : [1, 1.5, 2, 3, 5, 7];
  const all = Array.from({ length: Math.ceil(decades) + 4 }, (_, index) =>
    marks.map((mark) => tidy(mark * 10 ** (first + index))),
  ).flat();
  const ticks = all.slice(
    all.findLastIndex((tick) => tick < low),
    all.findIndex((tick) => tick > high) + 1,
  );
  const stride = Math.ceil(ticks.length / (count + 3));
  return {
    log: true,
    domain: [ticks[0] ?? low, ticks.at(-1) ?? high],
    ticks: ticks.filter((_, index) => index % stride === 0),
  };
}

function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 2.5, 5].find((factor) => factor * power >= rough) ?? 10);
}

function tidy(value: number): number {
  return Number(value.toPrecision(14)) + 0;
}

/** From 0 at the domain's start to 1 at its end. */
export function shareOf({ log, domain: [from, to] }: Scale, value: number): number {
  return log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from);
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 14 });

/** Ticks are round, so they can be shown with all their digits. */
export function formatTick(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential().replace('e+', 'e');
  return size >= 1e5
    ? compact.format(value)
    : value.toLocaleString('en-US', { maximumSignificantDigits: 14 });
}

/** On a linear axis, most of a front that spans this ratio would lie on the axis itself. */
const LOG_RATIO = 50;

export function wantsLog(
  front: readonly number[],
  all: readonly number[],
): { possible: boolean; advised: boolean } {
  const possible = (extentOf(all)?.[0] ?? 0) > 0;
  const values = bulkOf(front);
  const [low, middle, high] = [values[0] ?? 1, values[values.length >> 1] ?? 1, values.at(-1) ?? 1];
  return { possible, advised: possible && high / low > LOG_RATIO && middle < high / 10 };
}

/** The inverse of `shareOf`. */
export function valueAtShare({ log, domain: [from, to] }: Scale, share: number): number {
  return log ? from * (to / from) ** share : from + share * (to - from);
}

/** Exactly this extent, with the round ticks that lie in it. */
export function scaleWithin([low, high]: Extent, log: boolean, count: number): Scale {
  const inside = ({ ticks }: Scale): number[] => ticks.filter((tick) => tick >= low && tick <= high);
  const usual = inside(scaleFor([low, high], log, count));
  return {
    log,
    domain: [low, high],
    ticks: usual.length > 1 ? usual : inside(scaleFor([low, high], false, count)),
  };
}

export function isOnScale(scale: Scale, value: number): boolean {
  return Math.abs(shareOf(scale, value) - 0.5) <= 0.5 + 1e-9;
}
