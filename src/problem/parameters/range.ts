import type { JsonObject, Raw } from '../../base/json';
import { quote } from '../../base/wording';
import { asNumber } from '../../numeric/as-number';
import { exp, log } from '../../numeric/elementary';
import type { Fault } from '../checking/faults';
import { onOneScale, type Domain, type NumberRange, type ValueScale } from './contract';

const MOST_LISTED_STEPS = 64;

/** How the values of a range are spaced, which is where whole numbers and decimals differ. */
interface Spacing extends Pick<NumberRange, 'whole' | 'step'> {
  /** How far floating point may miss a step. */
  readonly slack: number;
  readonly count: number;
  readonly valueAtLevel: (level: number) => number;
}

export function* checkRange(declaration: Raw): Iterable<Fault> {
  const { low, high, step } = declaration;
  if (typeof low === 'number' && typeof high === 'number') {
    if (low > high) yield { path: ['low'], message: `must not be above high (${high}), but is ${low}` };
    if (high - low === Infinity) yield { path: ['high'], message: 'is too far from low to compute with' };
    if (typeof step === 'number' && low < high && step > (high - low) * (1 + 1e-9)) {
      yield { path: ['step'], message: `is larger than the range from ${low} to ${high}` };
    }
  }
  if (declaration.log === true && typeof low === 'number' && low <= 0) {
    yield { path: ['low'], message: `must be above 0 on a log scale, not ${low}` };
  }
}

export function rangeDomain(
  declared: { low: number; high: number; step?: number; log?: boolean },
  spacing: Spacing,
): Domain {
  const { low, high } = declared;
  const { whole, step, slack, count, valueAtLevel } = spacing;
  const closest = (value: number): number =>
    step === undefined
      ? Math.min(high, Math.max(low, value))
      : valueAtLevel(Math.min(count - 1, Math.max(0, Math.round((value - low) / step))));
  const range = { low, high, step, whole, log: declared.log ?? false, closest };
  const steps = step === undefined || (whole && step === 1) ? '' : ` in steps of ${step}`;
  const noun = whole ? 'a whole number' : 'a number';
  const words = low === high ? `the number ${low}` : `${noun} from ${low} to ${high}${steps}`;
  return {
    range,
    encoding: onOneScale(rangeScale(range, spacing)),
    describe: () => words,
    read(value) {
      const number = asNumber(value);
      if (number === undefined) return value;
      // 0.1 + 0.2 is the step 0.3, written with a rounding error.
      return Math.abs(closest(number) - number) <= slack ? closest(number) + 0 : number;
    },
    fault: (value) =>
      typeof value === 'number' && closest(value) === value ? null : ` must be ${words}, not ${quote(value)}`,
    forModel() {
      const values: JsonObject =
        declared.step === undefined || count > MOST_LISTED_STEPS
          ? { minimum: low, maximum: high }
          : { enum: Array.from({ length: count }, (_, level) => valueAtLevel(level)) };
      return { schema: { type: whole ? 'integer' : 'number', ...values }, tokens: 10 };
    },
  };
}

function rangeScale(range: NumberRange, { count, valueAtLevel }: Spacing): ValueScale {
  const { low, high, step = 0, closest } = range;
  const top = step === 0 ? high : low + (count - 1) * step;
  // The scale is widened by half a step, so that the end values get a full share of the positions.
  const start = range.log ? log(Math.max(low - step / 2, low / 2)) : low - step / 2;
  const end = range.log ? log(top + step / 2) : top + step / 2;
  return {
    ordered: true,
    count,
    valueAtLevel,
    valueAt(position) {
      if (position <= 0 || position >= 1) return closest(position <= 0 ? low : high);
      const scaled = start + position * (end - start);
      const value = range.log ? exp(scaled) : scaled;
      return closest(step === 0 ? toDecimals(value, decimalsFor(range, value)) : value);
    },
    positionOf(value) {
      const scaled = range.log ? log(Number(value)) : Number(value);
      return end > start ? (scaled - start) / (end - start) : 0.5;
    },
  };
}

/** People copy configs by hand, so a drawn value is rounded to about a millionth of the range. */
export function decimalsFor({ low, high, log: logarithmic }: NumberRange, value: number): number {
  const scale = logarithmic ? Math.min(value, high - low) : high - low;
  return Math.max(0, 6 - Number(scale.toExponential().split('e')[1]));
}

/** Rounds to a number of decimals, unless that is more than `toFixed` takes. It never gives -0. */
export function toDecimals(value: number, decimals: number): number {
  return (decimals > 100 ? value : Number(value.toFixed(decimals))) + 0;
}
