export interface Difference {
  readonly mean: number;
  readonly interval: readonly [low: number, high: number];
}

export function mean(values: readonly number[] | Float64Array): number {
  return sum(values) / values.length;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/**
 * The mean of paired differences, with its 95% interval. As Bonett and Price do for proportions, it adds one
 * made-up difference in each direction, so that a few rows which all agree are not taken for certainty. Those two
 * are as large as the largest real difference, or `scale` if all are zero.
 */
export function pairedDifference(differences: readonly number[], scale: number): Difference {
  const size = differences.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || scale;
  const padded = [...differences, size, -size];
  const centre = mean(padded);
  const variance = mean(padded.map((value) => (value - centre) * (value - centre)));
  const margin = studentQuantile(differences.length - 1) * Math.sqrt(variance / padded.length);
  const seen = mean(differences);
  return { mean: seen, interval: [Math.min(seen, centre - margin), Math.max(seen, centre + margin)] };
}

/** The 97.5% point of Student's t, to three digits. It uses Fisher's expansion from 5 degrees of freedom. */
export function studentQuantile(freedom: number): number {
  const known = [12.706, 12.706, 4.303, 3.182, 2.776][freedom];
  return (
    known ?? 1.959964 + (2.372271 + (2.822499 + (2.55585 + 1.589534 / freedom) / freedom) / freedom) / freedom
  );
}
