import type { Site } from './encoding';

/** The axes from `start` on hold the places of an order's `count` items. */
export interface OrderAxes {
  readonly start: number;
  readonly count: number;
}

/**
 * The ways in which two orders can be alike: which item comes before which, as in a schedule; which items are
 * neighbours, as on a route; which directly follows which, as in changeovers; and which is in which place, as in a
 * layout. The kernel has a term for each, and learns from the results how much each matters.
 */
export const LIKENESSES = 4;

/** The items before an item are held in the bits of one number, so a longer order is compared by its places. */
const MOST_PAIRED_ITEMS = 32;

/** For each item, an order is written as its place, the item after it, and the items before it. */
export const NUMBERS_FOR_AN_ITEM = 3;

export function writeOrder(
  { start, count }: OrderAxes,
  site: Site,
  into: Float64Array,
  offset: number,
): void {
  const end = offset + NUMBERS_FOR_AN_ITEM * count;
  if (Number.isNaN(site[start])) {
    into.fill(NaN, offset, end);
    return;
  }
  const items = Array.from({ length: count }, (_, item) => item).sort(
    (a, b) => site[start + a]! - site[start + b]!,
  );
  let before = 0;
  items.forEach((item, place) => {
    const at = offset + NUMBERS_FOR_AN_ITEM * item;
    into[at] = place;
    into[at + 1] = items[place + 1] ?? -1;
    into[at + 2] = before;
    before |= 1 << item;
  });
}

/** Writes each likeness of two written orders. It is 1 for equal orders, and 0 if either is inactive. */
export function compareOrders(
  count: number,
  first: Float64Array,
  firstOffset: number,
  second: Float64Array,
  secondOffset: number,
  into: Float64Array,
): void {
  if (Number.isNaN(first[firstOffset]! + second[secondOffset]!)) {
    into.fill(0);
    return;
  }
  let [crossings, squares, forwards, backwards, places] = [0, 0, 0, 0, 0];
  for (let item = 0; item < count; item++) {
    const a = firstOffset + NUMBERS_FOR_AN_ITEM * item;
    const b = secondOffset + NUMBERS_FOR_AN_ITEM * item;
    const gap = first[a]! - second[b]!;
    const next = first[a + 1]!;
    crossings += bitsIn(first[a + 2]! ^ second[b + 2]!);
    squares += gap * gap;
    if (gap === 0) places++;
    if (next < 0) continue;
    if (second[b + 1] === next) forwards++;
    else if (second[secondOffset + NUMBERS_FOR_AN_ITEM * next + 1] === item) backwards++;
  }
  // These are Kendall's and Spearman's correlations.
  into[0] =
    count <= MOST_PAIRED_ITEMS
      ? 1 - (2 * crossings) / (count * (count - 1))
      : 1 - (6 * squares) / (count * (count * count - 1));
  into[1] = (forwards + backwards) / (count - 1);
  into[2] = forwards / (count - 1);
  into[3] = places / count;
}

function bitsIn(number: number): number {
  const pairs = number - ((number >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
