import { pow } from './elementary';
import { mean } from './paired';

const SLICES = 4000;

/**
 * The value that Student's t passes, in size, with the chance `1 - confidence`. It needs 2 degrees of freedom or
 * more. The density is summed over u = t / √(freedom + t²), which runs from 0 to 1 however long the tail is.
 */
export function studentCritical(confidence: number, freedom: number): number {
  const weights = Array.from({ length: SLICES }, (_, slice) => {
    const u = (slice + 0.5) / SLICES;
    return pow(1 - u * u, freedom / 2 - 1);
  });
  let rest = confidence * mean(weights) * SLICES;
  let slice = 0;
  while (rest > weights[slice]!) rest -= weights[slice++]!;
  const u = (slice + rest / weights[slice]!) / SLICES;
  return u * Math.sqrt(freedom / (1 - u * u));
}

/** The standard deviation of a sample of two or more values. */
export function deviationOf(values: readonly number[]): number {
  if (values.every((value) => value === values[0])) return 0;
  const centre = mean(values);
  const squares = values.map((value) => (value - centre) * (value - centre));
  return Math.sqrt((mean(squares) * values.length) / (values.length - 1));
}
