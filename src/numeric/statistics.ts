import { log } from './elementary';
import { cumulative } from './gaussian';

/** The median, or NaN if there are no values. */
export function median(values: ArrayLike<number>): number {
  const sorted = Float64Array.from(values).sort();
  const low = sorted[(sorted.length - 1) >> 1] ?? NaN;
  const high = sorted[sorted.length >> 1] ?? NaN;
  return low === high ? low : low / 2 + high / 2;
}

/** The value that has this share of the values below it, by linear interpolation. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = share * (sorted.length - 1);
  const [low = NaN, high = NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return low === high ? low : low + (place % 1) * (high - low);
}

/** Each value's rank, centred on 0. Equal values share their mean rank, and a NaN gets 0. */
export function centredRanks(values: readonly number[]): Float64Array {
  const order = values.flatMap((value, index) => (Number.isNaN(value) ? [] : index));
  order.sort((a, b) => values[a]! - values[b]!);
  const ranks = new Float64Array(values.length);
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && values[order[end]!] === values[order[start]!]) end++;
    for (let at = start; at < end; at++) ranks[order[at]!] = (start + end - order.length) / 2;
  }
  return ranks;
}

const logFactorials = [0];

function logFactorial(count: number): number {
  while (logFactorials.length <= count) logFactorials.push(logFactorials.at(-1)! + log(logFactorials.length));
  return logFactorials[count]!;
}

function logChoose(from: number, count: number): number {
  return logFactorial(from) - logFactorial(count) - logFactorial(from - count);
}

/**
 * The log p-value of Fisher's exact test, one-sided: the chance that `hits + falseHits` items, drawn at random
 * from `marked + unmarked`, include at least `hits` marked ones.
 */
export function logFisherP(hits: number, marked: number, falseHits: number, unmarked: number): number {
  const first =
    logChoose(marked, hits) + logChoose(unmarked, falseHits) - logChoose(marked + unmarked, hits + falseHits);
  let sum = 1;
  for (let term = 1, more = 0; term > sum * 1e-12 && sum < 1e300; more++) {
    term *= (marked - hits - more) / (hits + more + 1);
    term *= (falseHits - more) / (unmarked - falseHits + more + 1);
    sum += term;
  }
  return sum < 1e300 ? Math.min(0, first + log(sum)) : 0;
}

/** The two-sided p-value of a correlation, by a normal approximation. */
export function correlationP(correlation: number, freedom: number): number {
  if (freedom < 1) return 1;
  const unexplained = Math.max(1e-300, 1 - correlation * correlation);
  return 2 * cumulative(-Math.sqrt(-(freedom - 0.5) * log(unexplained)));
}
