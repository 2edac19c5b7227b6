import { own } from '../../../../../base/json';
import { median } from '../../../../../numeric/statistics';
import type { Requirement } from '../../../../../problem/requirements';
import type { ValidCandidate } from '../../../../../run/candidate';

/** A number that requirements limit, with its value for each candidate that the surrogate learns from. */
export interface RequiredNumber {
  /** Null for the number that stands for several others. */
  readonly name: string | null;
  /** A limit is infinite where there is none. */
  readonly min: number;
  readonly max: number;
  readonly values: readonly number[];
}

/** Fitting and searching take time for each regression, so the numbers past this many share the last one. */
const MOST_REGRESSIONS = 12;

/** The numbers that the surrogate has to model. One that has never changed and meets its limits is left out. */
export function requiredNumbers(
  requirements: readonly Requirement[],
  training: readonly ValidCandidate[],
): RequiredNumber[] {
  const numbers = [...new Set(requirements.map(({ name }) => name))].flatMap((name) => {
    const limits = requirements.filter((requirement) => requirement.name === name);
    const min = Math.max(...limits.map((limit) => limit.min ?? -Infinity));
    const max = Math.min(...limits.map((limit) => limit.max ?? Infinity));
    const reported = training.map(({ means }) => own(means, name));
    const number = { name, min, max, values: withMissesFilledIn(reported, min, max) };
    const isSettled = number.values.every(
      (value) => value === number.values[0] && value >= min && value <= max,
    );
    return isSettled ? [] : withLimitsOffTies(number);
  });
  if (numbers.length <= MOST_REGRESSIONS) return numbers;

  const ranked = numbers
    .map((number) => ({ number, excesses: excessesOf(number) }))
    .map((each) => ({ ...each, risk: riskOf(each.excesses) }))
    .sort((a, b) => b.risk - a.risk);
  const rest = ranked.slice(MOST_REGRESSIONS - 1);
  const worst = training.map((_, index) => Math.max(...rest.map(({ excesses }) => excesses[index]!)));
  return [
    ...ranked.slice(0, MOST_REGRESSIONS - 1).map(({ number }) => number),
    { name: null, min: -Infinity, max: 0, values: worst },
  ];
}

/** A result without the number misses its requirement, so it is given a value past the limit. */
function withMissesFilledIn(reported: readonly (number | undefined)[], min: number, max: number): number[] {
  const [limit, outwards] = max < Infinity ? [max, 1] : [min, -1];
  const distances = reported.flatMap((value) => (value === undefined ? [] : Math.abs(value - limit)));
  const distance = (distances.length > 0 && median(distances)) || Math.abs(limit) || 1;
  return reported.map((value) => value ?? limit + outwards * distance);
}

/**
 * Results often sit exactly on a limit, as in "errors ≤ 0", and a regression would give them an even chance of
 * missing it. Such a limit is moved halfway to the nearest value that does miss.
 */
function withLimitsOffTies(number: RequiredNumber): RequiredNumber {
  const { min, max, values } = number;
  const isTied = (limit: number): boolean => values.filter((value) => value === limit).length > 1;
  return {
    ...number,
    min: isTied(min) ? min / 2 + Math.max(...values.filter((value) => value < min)) / 2 : min,
    max: isTied(max) ? max / 2 + Math.min(...values.filter((value) => value > max)) / 2 : max,
  };
}

/** How far each value is past the nearer limit, as a multiple of the typical distance from it. */
function excessesOf({ min, max, values }: RequiredNumber): number[] {
  const excesses = values.map((value) => Math.max(min - value, value - max));
  const typical = median(excesses.map(Math.abs)) || 1;
  return excesses.map((excess) => Math.min(1e6, Math.max(-1e6, excess / typical)));
}

/** The count of misses. A number that was never missed gets less than zero, by the room that it always had. */
function riskOf(excesses: readonly number[]): number {
  return excesses.filter((excess) => excess > 0).length || Math.max(...excesses);
}
