import type { CallKind } from '../../engine/search';
import { authorGroupOf } from '../../run/candidate';
import { PROPOSAL_KINDS, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';

/** The calls that the Pareto search makes to a model. Only logs of version 1 hold the last three kinds. */
export const PARETO_CALLS = {
  initial: { purpose: 'first candidates' },
  'initial-repair': { purpose: 'more first candidates' },
  offspring: { purpose: 'offspring' },
  'offspring-repair': { purpose: 'more offspring' },
  'failure-insights': { purpose: 'failure insights' },
  'constraint-guide': { purpose: 'the constraint guide' },
  'performance-insights': { purpose: 'performance insights' },
} satisfies Record<string, CallKind>;

export function asksForInsights(kind: string): boolean {
  return !PROPOSAL_KINDS.some((proposal) => proposal === kind);
}

/** The latest rounds that came from a call to a model, at most `count` of them, with the oldest first. */
export function roundsWithCalls({ generations }: RunState, count: number): Round[] {
  const found: Round[] = [];
  for (let index = generations.length - 1; index >= 0 && found.length < count; index--)
    found.unshift(...(generations[index]?.rounds ?? []).filter(cameFromCall));
  return found.slice(-count);
}

function cameFromCall({ unreadable, proposals }: Round): boolean {
  return unreadable !== null || proposals.some(({ author }) => authorGroupOf(author) === 'model');
}
