import { own } from '../base/json';
import { boundsOf } from '../pareto/dominance';
import { mostBalanced, preferReaching } from '../pareto/minimax';
import { givenReference, meetsLimits, type Values } from '../problem/objectives';
import type { Problem } from '../problem/schema';
import type { ValidCandidate } from '../run/candidate';

/** The user's limits and weights, by the objectives' names. An objective without a weight has 1. */
export interface Preferences {
  readonly limits: Values;
  readonly weights: Values;
}

export const NO_PREFERENCES: Preferences = { limits: {}, weights: {} };

export function hasLimitOrWeight({ limits, weights }: Preferences): boolean {
  return Object.keys(limits).length > 0 || Object.values(weights).some((weight) => weight !== 1);
}

export interface PreferredMembers {
  /** The members of the front that keep the limits. */
  readonly allowed: readonly ValidCandidate[];
  /** The minimax choice among them, with weighted ranks. Those that reach the reference point come first. */
  readonly pick: ValidCandidate | null;
}

export function applyPreferences(
  problem: Problem,
  front: readonly ValidCandidate[],
  { limits, weights }: Preferences,
): PreferredMembers {
  const { objectives } = problem;
  const allowed = front.filter((member) => meetsLimits(objectives, member.objectives, limits));
  const factors = objectives.map(({ name }) => own(weights, name) ?? 1);
  return { allowed, pick: mostBalanced(preferReaching(allowed, givenReference(problem)), factors) };
}

/** For each objective, the nearest member that is better in it. With two objectives, that is the next step along the front. */
export function neighboursOf(candidate: ValidCandidate, front: readonly ValidCandidate[]): ValidCandidate[] {
  const { low, high } = boundsOf(front.map(({ point }) => point));
  const distanceTo = ({ point }: ValidCandidate): number =>
    point.reduce(
      (sum, value, axis) =>
        sum + Math.abs(value - (candidate.point[axis] ?? 0)) / ((high[axis] ?? 0) - (low[axis] ?? 0) || 1),
      0,
    );
  const nearest = front.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  const next = candidate.point.flatMap(
    (value, axis) => nearest.find(({ point }) => (point[axis] ?? NaN) < value) ?? [],
  );
  return [...new Set(next)];
}
