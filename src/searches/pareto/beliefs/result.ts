import { rounded } from '../../../base/wording';
import { describeBelief } from '../../../problem/beliefs';
import type { RunState } from '../../../run/state/state';
import { checkedBeliefs, type CheckedBelief } from './check';

/** A belief as people and other programs see it. */
export interface BeliefResult extends Pick<
  CheckedBelief,
  'belief' | 'by' | 'status' | 'evidence' | 'weight'
> {
  /** The claim in words. */
  readonly text: string;
}

export function beliefResults(state: RunState): BeliefResult[] {
  return checkedBeliefs(state).map(({ belief, by, status, evidence, weight }) => ({
    belief,
    text: describeBelief(belief),
    by,
    status,
    evidence,
    weight: rounded(weight, 3),
  }));
}
