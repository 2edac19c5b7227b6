import { own } from '../base/json';
import { listOf, quote } from '../base/wording';
import { frontAmong } from '../pareto/dominance';
import { mostBalanced } from '../pareto/minimax';
import {
  combined,
  describeMargin,
  marginOf,
  requiredMetrics,
  type Requirement,
} from '../problem/requirements';
import { missesRequirement, isValid, numbersOf, type Candidate, type ValidCandidate } from '../run/candidate';
import type { RunState } from '../run/state/state';

/**
 * The candidate that comes nearest to the requirements, or null if one meets them or none is valid. Each miss counts
 * as a share of its number's range in the run, so that units do not matter. A number that is not reported counts for
 * more than any miss.
 */
export function nearestToRequirements(
  requirements: readonly Requirement[],
  candidates: readonly Candidate[],
): ValidCandidate | null {
  if (!candidates.filter(isValid).every(missesRequirement)) return null;
  const results = candidates
    .filter(isValid)
    .map((candidate) => ({ candidate, values: numbersOf(candidate), unreported: 0, distance: 0 }));
  for (const requirement of combined(requirements)) {
    const range = rangeOf(results.flatMap(({ values }) => own(values, requirement.name) ?? []));
    for (const result of results) {
      const margin = marginOf(requirement, result.values);
      if (margin === -Infinity) result.unreported += 1;
      else if (margin < 0 && range > 0) result.distance -= margin / range;
    }
  }
  const [first] = results.toSorted((a, b) => a.unreported - b.unreported || a.distance - b.distance);
  const tied = results.filter(
    (one) => one.unreported === first?.unreported && one.distance === first.distance,
  );
  return mostBalanced(frontAmong(tied.map(({ candidate }) => candidate)));
}

function rangeOf(values: readonly number[]): number {
  return (
    values.reduce((a, b) => Math.max(a, b), -Infinity) - values.reduce((a, b) => Math.min(a, b), Infinity)
  );
}

export function nearestIn({ problem, candidates }: RunState): ValidCandidate | null {
  const current = candidates.filter((one) => !(one.status === 'valid' && one.outdated));
  return nearestToRequirements(problem.requirements ?? [], current);
}

/** Says that no candidate meets the requirements, and how near one comes. Null if there is no nearest candidate. */
export function describeNearest(state: RunState, nearest = nearestIn(state)): string | null {
  if (!nearest) return null;
  const values = numbersOf(nearest);
  const misses = combined(state.problem.requirements ?? [])
    .filter((requirement) => marginOf(requirement, values) < 0)
    .map((requirement) => describeMargin(requirement, values));
  return `No candidate meets the requirements. The nearest is candidate ${nearest.id}: ${misses.join('; ')}.`;
}

/** The names of the metrics that any valid result holds. */
export function reportedMetrics({ candidates }: RunState): string[] {
  const names = new Set<string>();
  for (const { metrics } of candidates.filter(isValid))
    for (const name of Object.keys(metrics)) names.add(name);
  return [...names];
}

/** A notice about the required numbers that no result holds. Null if there are none, or nothing is valid yet. */
export function describeUnreported(state: RunState): string | null {
  const { problem, candidates, front } = state;
  if (front.length > 0 || !candidates.some(isValid)) return null;
  const reported = reportedMetrics(state);
  const missing = requiredMetrics(problem).filter((name) => !reported.includes(name));
  if (missing.length === 0) return null;
  const known = [...problem.objectives.map(({ name }) => name), ...reported];
  return `No result reports ${missing.map(quote).join(' or ')}, so no candidate can meet the requirements. The results hold ${listOf(known, 12)}. Have the evaluator report each required number, or change the requirements.`;
}
