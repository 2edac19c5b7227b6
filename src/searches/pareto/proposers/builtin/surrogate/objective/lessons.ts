import { hasValue, isList, own, type Json } from '../../../../../../base/json';
import { domainOf, type Parameter } from '../../../../../../problem/parameters/table';
import type { Parameters } from '../../../../../../problem/schema';
import {
  isExcluded,
  isStopped,
  isValid,
  type Candidate,
  type ValidCandidate,
} from '../../../../../../run/candidate';
import type { RunState } from '../../../../../../run/state/state';
import { asForecast } from '../../../../../../run/steps/forecast';
import { hasValueOfEachKind } from '../../../../revision/carry';
import { siteOf, type Axis, type Site } from '../encoding';

/** A result that lies more than this many ranges outside says too little about the range to be worth its place. */
const FURTHEST_OUTSIDE = 3;
/** The coordinate of every value that an unordered axis lacks. It is one more choice, unlike all the others. */
const OTHER_CHOICE = -1;

/** The valid results, and the excluded and stopped ones in the guise of valid ones. A point is NaN for an objective that it lacks. */
export function resultsToLearnFrom(state: RunState, axes: readonly Axis[]): ValidCandidate[] {
  return state.candidates.flatMap((candidate): ValidCandidate | [] => {
    if (isValid(candidate)) return candidate;
    if (isStopped(candidate))
      return teaches(state, axes, candidate) ? (asForecast(state, candidate) ?? []) : [];
    return isExcluded(candidate) && teaches(state, axes, candidate) ? { ...candidate, status: 'valid' } : [];
  });
}

/** Whether the surrogate can be fitted, which takes a result with every objective. */
export function hasLessons(state: RunState, axes: readonly Axis[]): boolean {
  return state.candidates.some((one) => isValid(one) || isWholeLesson(state, axes, one));
}

export function isWholeLesson(state: RunState, axes: readonly Axis[], candidate: Candidate): boolean {
  return isExcluded(candidate) && !candidate.point.some(Number.isNaN) && teaches(state, axes, candidate);
}

/** Whether the surrogate can place the candidate, although its config may be outside the problem. */
function teaches({ problem }: RunState, axes: readonly Axis[], candidate: Candidate): boolean {
  if (candidate.outside === undefined) return true;
  if (!hasValueOfEachKind(problem.parameters, candidate.config)) return false;
  return measuredSite(problem.parameters, axes, candidate).every(
    (x, index) => !axes[index]!.ordered || !(x < -FURTHEST_OUTSIDE || x > 1 + FURTHEST_OUTSIDE),
  );
}

/** Where a result was measured. A value outside its range lies past 0 or 1, since clamping it would teach wrongly. */
export function measuredSite(
  parameters: Parameters,
  axes: readonly Axis[],
  { id, config, outside }: Candidate,
): Site {
  if (outside === undefined) return siteOf(axes, config);
  const lists = Object.entries(parameters).flatMap(([name, parameter]) => {
    const value = own(config, name);
    return value === undefined ? [] : [[name, withPresentItems(parameter, value, id)] as const];
  });
  return siteOf(axes, Object.fromEntries(lists)).map((coordinate, index) => {
    const axis = axes[index]!;
    const [parameter, value] = [own(parameters, axis.name), own(config, axis.name)];
    return parameter && value !== undefined
      ? (strayCoordinate(axis, parameter, value) ?? coordinate)
      : coordinate;
  });
}

/** An order without the items that are gone. A new item is put in a place that varies, so that no place looks better. */
function withPresentItems(parameter: Parameter, value: Json, id: number): Json {
  const { items } = domainOf(parameter);
  if (!items || !isList(value)) return value;
  const list = value.filter((item) => hasValue(items.listed, item));
  for (const item of items.ordered ? items.listed : [])
    if (!list.includes(item)) list.splice(id % (list.length + 1), 0, item);
  return list;
}

/** The coordinate of a number or a choice that the parameter does not take, which is infinite if it has no place. Null for any other value. */
function strayCoordinate(
  { scale, ordered, first, span }: Axis,
  parameter: Parameter,
  value: Json,
): number | null {
  const { range, choices, fault } = domainOf(parameter);
  if (!(range ?? choices) || fault(value) === null) return null;
  if (!ordered) return OTHER_CHOICE;
  if (typeof value !== 'number') return -Infinity;
  if (range) return range.log && value <= 0 ? -Infinity : (scale.positionOf(value) - first) / span;
  // Numeric choices lie at even distances, so another number goes between its neighbours, or one place past an end.
  const sorted = choices?.sorted ?? [];
  const below = sorted.filter((choice) => Number(choice) < value).length;
  const rank = below === 0 ? -1 : below === sorted.length ? below : below - 0.5;
  return rank / (sorted.length - 1);
}
