import { canonicalKey } from '../../../base/json';
import { faultInNarrowing } from '../../../problem/narrowing';
import type { Draft } from '../../../run/state/draft';
import { updateCandidate } from '../../../run/state/fold-candidates';
import type { ParetoEventOf } from '../events';
import { awaitingApproval, DECLINED } from './guidance';
import { guidanceOf, paretoDraftOf, type Guidance } from './state';

const DECLINED_KEPT = 20;

export function changeGuidance(draft: Draft, change: Partial<Guidance>): void {
  paretoDraftOf(draft).guidance = { ...guidanceOf(draft), ...change };
}

export function narrow(draft: Draft, { name, narrowing }: ParetoEventOf<'parameter-narrowed'>): void {
  const fault = narrowing && faultInNarrowing(draft.problem.parameters, name, narrowing);
  if (fault) throw new Error(`It does not fit: ${fault}.`);
  const others = Object.entries(guidanceOf(draft).narrowings).filter(([other]) => other !== name);
  changeGuidance(draft, {
    narrowings: Object.fromEntries(narrowing ? [...others, [name, narrowing]] : others),
  });
}

export function review(draft: Draft, { declined }: ParetoEventOf<'candidates-reviewed'>): void {
  for (const id of declined) decline(draft, id);
  changeGuidance(draft, {
    approvedUpTo: draft.candidates.length,
    declined: [...guidanceOf(draft).declined, ...declined].slice(-DECLINED_KEPT),
  });
}

/** A declined candidate gives its place in the budget back. It stays seen, so that it is not proposed again. */
function decline(draft: Draft, id: number): void {
  const candidate = awaitingApproval(draft).find((waiting) => waiting.id === id);
  if (!candidate) throw new Error(`Candidate ${id} does not wait for approval.`);
  draft.reservedEvaluations -= candidate.measurements.length;
  if (candidate.artifact !== undefined) draft.artifacts.delete(canonicalKey(candidate.artifact));

  for (const other of draft.candidates.slice(id - 1).filter((later) => (later.sameAs ?? later.id) === id)) {
    draft.unsettled.delete(other.id);
    updateCandidate(draft, other.id, (old) => ({
      ...old,
      status: 'dropped',
      measurements: [],
      screened: DECLINED,
    }));
  }
}
