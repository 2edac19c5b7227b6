import { dominates } from '../../../../../pareto/dominance';
import {
  describeMargin,
  describeRequirement,
  marginOf,
  type Requirement,
} from '../../../../../problem/requirements';
import { numbersOf, type ValidCandidate } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import { byNearness, marginsIn } from '../../../margins';
import { shareOf } from './shares';

const MOST_BINDING = 3;
const LATEST_MISSES = 200;

/** The requirement that most of the candidates miss, and how many do. It is null if none is missed. */
export function mostMissed(
  { problem }: RunState,
  valid: readonly ValidCandidate[],
): { requirement: Requirement; misses: number } | null {
  const { requirements = [] } = problem;
  if (requirements.length === 0) return null;
  const results = valid.filter(({ unmet }) => unmet.length > 0).map(numbersOf);
  const [most] = requirements
    .map((requirement) => ({
      requirement,
      misses: results.filter((result) => marginOf(requirement, result) < 0).length,
    }))
    .sort((a, b) => b.misses - a.misses);
  return most && most.misses > 0 ? most : null;
}

/** How many candidates meet the requirements, which one is missed most, and which ones hold the front back. */
export function describeRequirements(state: RunState, valid: readonly ValidCandidate[]): string[] {
  if (!state.problem.requirements?.length) return [];
  const share = (count: number): string => shareOf(count, valid.length, 'valid candidate');
  const most = mostMissed(state, valid);
  if (!most) return [`The requirements are met by ${share(valid.length)}.`];
  const missed = `${describeRequirement(most.requirement)} is missed most, by ${share(most.misses)}.`;
  const meeting = valid.filter(({ unmet }) => unmet.length === 0).length;
  return meeting === 0
    ? [`No candidate meets all the requirements yet. ${missed}`]
    : [`The requirements are met by ${share(meeting)}. ${missed}`, ...describeBinding(state, valid)];
}

/** A requirement binds if some candidate would be on the front without it. The nearest such candidate is named. */
function describeBinding(state: RunState, valid: readonly ValidCandidate[]): string[] {
  const marginsOf = marginsIn(state);
  const keptOff = valid
    .filter(({ unmet, outdated }) => unmet.length === 1 && !outdated)
    .slice(-LATEST_MISSES)
    .filter(({ point }) => !state.front.some((member) => dominates(member.point, point)));
  const lines = new Map<Requirement, string>();
  for (const candidate of byNearness(state, keptOff)) {
    const { requirement } = marginsOf(candidate)[0]!;
    if (lines.has(requirement)) continue;
    const margin = describeMargin(requirement, numbersOf(candidate));
    lines.set(
      requirement,
      `${describeRequirement(requirement)} binds: nothing on the front beats candidate ${candidate.id}, but its ${margin}.`,
    );
  }
  return [...lines.values()].slice(0, MOST_BINDING);
}
