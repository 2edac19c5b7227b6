import type { Json } from '../../base/json';
import { exp, log } from '../../numeric/elementary';
import type { BoundedParameter, Choice, Parameter, RangeParameter } from '../schema';

export function isBounded(parameter: Parameter): parameter is BoundedParameter {
  return parameter.type !== 'text' && parameter.type !== 'json';
}

export function isRange(parameter: Parameter): parameter is RangeParameter {
  return parameter.type === 'int' || parameter.type === 'float';
}

/** Whether values that are close in order are alike: ranges, and choices that are all numbers. */
export function isOrdered(parameter: BoundedParameter): boolean {
  return isRange(parameter) || choicesOf(parameter).every((choice) => typeof choice === 'number');
}

type ChoiceParameter = Exclude<BoundedParameter, RangeParameter>;
const BOOLEANS = [false, true];
const orderedChoices = new WeakMap<ChoiceParameter, readonly Choice[]>();

/** Numbers come in ascending order. */
export function choicesOf(parameter: ChoiceParameter): readonly Choice[] {
  if (parameter.type === 'bool') return BOOLEANS;
  let choices = orderedChoices.get(parameter);
  if (!choices) {
    const numbers = parameter.choices.filter((choice) => typeof choice === 'number');
    choices = numbers.length === parameter.choices.length ? numbers.sort((a, b) => a - b) : parameter.choices;
    orderedChoices.set(parameter, choices);
  }
  return choices;
}

/** The distance between neighbouring values, or undefined for a continuous range. */
export function stepOf(parameter: RangeParameter): number | undefined {
  return parameter.step ?? (parameter.type === 'int' ? 1 : undefined);
}

/** How many values the parameter has. Infinity for a continuous range. */
export function levelCount(parameter: BoundedParameter): number {
  if (!isRange(parameter)) return choicesOf(parameter).length;
  const step = stepOf(parameter);
  if (parameter.low === parameter.high) return 1;
  if (step === undefined) return Infinity;
  const slack = parameter.type === 'int' ? 0 : slackOf(parameter);
  return Math.floor((parameter.high - parameter.low + slack) / step) + 1;
}

/** How far floating point may miss one of the range's steps. A continuous range has none to miss. */
export function slackOf(parameter: RangeParameter): number {
  if (parameter.type === 'int') return 1e-9;
  const { low, high, step = 0 } = parameter;
  const rounding = 4 * Number.EPSILON * Math.max(Math.abs(low), Math.abs(high));
  return Math.min(step / 100, Math.max(step * 1e-9, rounding));
}

/** The value at `level`, counted from 0, of a parameter with a finite number of them. */
export function valueAtLevel(parameter: BoundedParameter, level: number): Choice {
  return isRange(parameter) ? stepAt(parameter, level) : (choicesOf(parameter)[level] ?? NaN);
}

function stepAt(parameter: RangeParameter, level: number): number {
  const step = stepOf(parameter) ?? 0;
  const value = parameter.low + level * step;
  if (parameter.type === 'int') return value;
  // Three steps of 0.05 from 0.5 are 0.65, which floating point misses.
  const decimals = Math.max(decimalsOf(parameter.low), decimalsOf(step));
  return Math.min(parameter.high, (decimals > 100 ? value : Number(value.toFixed(decimals))) + 0);
}

function decimalsOf(value: number): number {
  const [digits = '', exponent = '0'] = String(value).split('e');
  return Math.max(0, (digits.split('.')[1] ?? '').length - Number(exponent));
}

/** The allowed value that is closest to `value`. */
export function closestValue(parameter: RangeParameter, value: number): number {
  const step = stepOf(parameter);
  if (step === undefined) return Math.min(parameter.high, Math.max(parameter.low, value));
  const level = Math.round((value - parameter.low) / step);
  return stepAt(parameter, Math.min(levelCount(parameter) - 1, Math.max(0, level)));
}

/** The range on its own scale, widened by half a step so that the end values get a full share. */
function spanOf(parameter: RangeParameter): readonly [number, number] {
  const step = stepOf(parameter) ?? 0;
  const top = step === 0 ? parameter.high : parameter.low + (levelCount(parameter) - 1) * step;
  if (!parameter.log) return [parameter.low - step / 2, top + step / 2];
  return [log(Math.max(parameter.low - step / 2, parameter.low / 2)), log(top + step / 2)];
}

/** The value at a position from 0 to 1. Uniform positions give uniform values, or log-uniform with `log`. */
export function valueAt(parameter: BoundedParameter, position: number): Choice {
  if (!isRange(parameter)) {
    const count = levelCount(parameter);
    return valueAtLevel(parameter, Math.min(count - 1, Math.max(0, Math.floor(position * count))));
  }
  if (position <= 0 || position >= 1)
    return closestValue(parameter, position <= 0 ? parameter.low : parameter.high);
  const [start, end] = spanOf(parameter);
  const scaled = start + position * (end - start);
  const value = parameter.log ? exp(scaled) : scaled;
  return closestValue(parameter, stepOf(parameter) === undefined ? readable(parameter, value) : value);
}

/** People copy configs by hand, so a drawn value keeps only the digits that tell a millionth of the range. */
function readable({ low, high, log: logarithmic }: RangeParameter, value: number): number {
  const scale = logarithmic ? Math.min(value, high - low) : high - low;
  const decimals = 6 - Number(scale.toExponential().split('e')[1]);
  return decimals > 100 ? value : Number(value.toFixed(Math.max(0, decimals))) + 0;
}

/** The position from 0 to 1 of a valid value: the inverse of `valueAt`. */
export function positionOf(parameter: BoundedParameter, value: Json): number {
  if (!isRange(parameter)) {
    const choices = choicesOf(parameter);
    return (choices.findIndex((choice) => choice === value) + 0.5) / choices.length;
  }
  const [start, end] = spanOf(parameter);
  const scaled = parameter.log ? log(Number(value)) : Number(value);
  return end > start ? (scaled - start) / (end - start) : 0.5;
}
