import type { Json } from '../../base/json';
import { memoise } from '../../base/memoise';
import { exp, log } from '../../numeric/elementary';
import { decimalsFor } from '../parameters/range';
import { domainOf, type Parameter } from '../parameters/table';

/** A parameter as a linear constraint sees it: a number between two bounds. A bool counts as 0 or 1. */
export interface Variable {
  readonly low: number;
  readonly high: number;
  /** Null if any number between the bounds is allowed. */
  readonly levels: Levels | null;
  /** The number at a position from 0 to 1, with any steps smoothed out. Uniform positions give a fair draw. */
  readonly at: (position: number) => number;
  /** How far the number moves, near this value, for a move across all positions. */
  readonly spanAt: (value: number) => number;
  /** To how many decimals a continuous number is written near this value. */
  readonly decimalsAt: (value: number) => number;
  /** The number as it stands in a config. */
  readonly written: (value: number) => Json;
}

/** The allowed numbers, in rising order. */
export interface Levels {
  readonly count: number;
  readonly at: (level: number) => number;
  readonly closest: (value: number) => number;
}

/** Null unless all values of the parameter are numbers, or all are bools. */
export const variableOf = memoise((parameter: Parameter): Variable | null => {
  const { range, choices, encoding } = domainOf(parameter);
  if (range && encoding) {
    const { low, high, step = 0 } = range;
    const at = (level: number): number => Number(encoding.valueAtLevel(level));
    const { count } = encoding;
    const closest = (value: number): number => within(Math.round((value - low) / step), 0, count - 1);
    const [start, end] = [range.log ? Math.max(low - step / 2, low / 2) : low - step / 2, high + step / 2];
    const ratio = range.log ? log(end / start) : 0;
    return {
      low,
      high: step > 0 ? at(count - 1) : high,
      levels: step > 0 ? { count, at, closest } : null,
      at: (position) => (range.log ? start * exp(position * ratio) : start + position * (end - start)),
      spanAt: (value) => (range.log ? Math.max(start, value) * ratio : end - start),
      decimalsAt: (value) => decimalsFor(range, value),
      written: (value) => value,
    };
  }
  const listed = choices?.listed ?? [];
  const isUniform = ['number', 'boolean'].some((type) => listed.every((one) => typeof one === type));
  return listed.length > 0 && isUniform ? listedVariable(listed) : null;
});

function listedVariable(listed: readonly Json[]): Variable {
  const numbers = listed.map(Number).sort((a, b) => a - b);
  const count = numbers.length;
  const at = (level: number): number => numbers[within(level, 0, count - 1)]!;
  const closest = (value: number): number =>
    numbers.reduce(
      (best, one, level) => (Math.abs(one - value) < Math.abs(at(best) - value) ? level : best),
      0,
    );
  return {
    low: at(0),
    high: at(count - 1),
    levels: { count, at, closest },
    at(position) {
      const level = position * count - 0.5;
      const below = Math.floor(level);
      return at(below) + (level - below) * (at(below + 1) - at(below));
    },
    spanAt: () => at(count - 1) - at(0),
    decimalsAt: () => 0,
    written: (value) => listed.find((one) => Number(one) === value) ?? value,
  };
}

export function within(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
