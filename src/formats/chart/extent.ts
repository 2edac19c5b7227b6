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
  let low = 0;
  let high = last;
  for (let cut = 1; cut <= most; cut++) {
    const others = last - 2 * most + 1 >= FEWEST_IN_BULK ? most : 0;
    if (at(last - cut + 1) - at(last - cut) > OUTLYING * (at(last - cut) - at(others))) high = last - cut;
    if (at(cut) - at(cut - 1) > OUTLYING * (at(last - others) - at(cut))) low = cut;
  }
  return sorted.filter((value) => value >= (distinct[low] ?? NaN) && value <= (distinct[high] ?? NaN));
}

/** The extent of all the values, less those so far from the bulk of the front that they would flatten it. */
export function extentAround(front: readonly number[], all: readonly number[], log: boolean): Extent | null {
  const core = extentOf(bulkOf(front, log));
  if (!core || core[0] === core[1]) return extentOf([...(core ?? []), ...bulkOf(all, log)]);
  const [low, high] = core;
  const [from, to] = log ? [(low * low) / high, (high * high) / low] : [2 * low - high, 2 * high - low];
  return extentOf([low, high, ...all.filter((value) => value >= from && value <= to)]);
}

/** On a linear axis, most of a front that spans this ratio would lie on the axis itself. */
const LOG_RATIO = 50;

/** Whether values are so skewed that a log scale shows them better. */
export function suitsLog(values: readonly number[]): boolean {
  const bulk = bulkOf(values);
  const high = bulk.at(-1) ?? 1;
  return high / (bulk[0] ?? 1) > LOG_RATIO && (bulk[bulk.length >> 1] ?? 1) < high / 10;
}

export function allowsLog(values: readonly number[]): boolean {
  return (extentOf(values)?.[0] ?? 0) > 0;
}

/** NaN, which is the position of a negative value on a log scale, goes to the low end. */
export function clamped(value: number, low: number, high: number): number {
  return value > low ? Math.min(high, value) : low;
}
