import { exp } from './elementary';

const PEAK = 1 / Math.sqrt(2 * Math.PI);

/** The standard normal density. */
export function density(z: number): number {
  return PEAK * exp(-0.5 * z * z);
}

/** The density divided by the cumulative probability. It stays accurate where both are tiny. */
export function inverseMillsRatio(z: number): number {
  if (z > -3) return density(z) / (z > 3 ? 1 - density(z) / inverseMillsRatio(-z) : cumulativeBySeries(z));
  let fraction = -z;
  for (let term = 60; term >= 1; term--) fraction = -z + term / fraction;
  return fraction;
}

function cumulativeBySeries(z: number): number {
  let sum = 0;
  for (let term = z, odd = 3; sum + term !== sum; odd += 2) {
    sum += term;
    term *= (z * z) / odd;
  }
  return 0.5 + density(z) * sum;
}

const KNOTS_PER_UNIT = 128;
const TABLE_END = 9;
const KNOTS = Float64Array.from({ length: TABLE_END * KNOTS_PER_UNIT + 1 }, (_, k) => -k / KNOTS_PER_UNIT);
const VALUES = KNOTS.map((z) => density(z) / inverseMillsRatio(z));
const SLOPES = KNOTS.map((z) => -density(z) / KNOTS_PER_UNIT);

/** The standard normal probability of a value below z, to seven digits even far into the lower tail. */
export function cumulative(z: number): number {
  const tail = lowerTail(Math.abs(z));
  return z > 0 ? 1 - tail : tail;
}

/** Interpolates a table with cubic pieces, since a search needs millions of these values. */
function lowerTail(distance: number): number {
  if (!(distance < TABLE_END)) return density(distance) / inverseMillsRatio(-distance);
  const scaled = distance * KNOTS_PER_UNIT;
  const knot = Math.floor(scaled);
  const t = scaled - knot;
  const rise = VALUES[knot + 1]! - VALUES[knot]!;
  const start = SLOPES[knot]!;
  const end = SLOPES[knot + 1]!;
  return VALUES[knot]! + t * (start + t * (3 * rise - 2 * start - end + t * (start + end - 2 * rise)));
}
