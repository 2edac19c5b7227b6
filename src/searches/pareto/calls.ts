import type { CallKind } from '../../engine/search';
import { PROPOSAL_KINDS } from '../../run/state/generations';

/** The calls that the Pareto search makes to a model. */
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
