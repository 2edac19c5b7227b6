import { canonicalKey } from '../../../base/json';
import { configKey } from '../../../problem/code/keys';
import { faultInNarrowing } from '../../../problem/narrowing';
import type { Config } from '../../../problem/schema';
import { isPending, type Candidate } from '../../../run/candidate';
import { candidateById, pendingIn } from '../../../run/state/candidates';
import type { Draft } from '../../../run/state/draft';
import { updateCandidate } from '../../../run/state/fold-candidates';
import { updateRound } from '../../../run/state/fold-generations';
import { lastRound } from '../../../run/state/generations';
import type { ParetoEventOf } from '../events';
import { reopen, reviewWait } from './fold-stop';
import { awaitingApproval, DECLINED, outsideNarrowing, WITHDRAWN_BY_USER } from './guidance';
import { guidanceOf, paretoDraftOf, type Guidance } from './state';

const DECLINED_KEPT = 20;

export function changeGuidance(draft: Draft, change: Partial<Guidance>): void {
  paretoDraftOf(draft).guidance = { ...guidanceOf(draft), ...change };
}

export function narrow(
  draft: Draft,
  { name, narrowing, dropped = [] }: ParetoEventOf<'parameter-narrowed'>,
): void {
  const fault = narrowing && faultInNarrowing(draft.problem.parameters, name, narrowing);
  if (fault) throw new Error(`It does not fit: ${fault}.`);
  const others = Object.entries(guidanceOf(draft).narrowings).filter(([other]) => other !== name);
  changeGuidance(draft, {
    narrowings: Object.fromEntries(narrowing ? [...others, [name, narrowing]] : others),
  });
  forget(
    draft,
    dropped.flatMap((id) => drop(draft, id, outsideNarrowing(name))),
  );
  reviewWait(draft);
  if (draft.stop?.reason === 'stalled') reopen(draft, `Paused, with other values for ${name}.`);
}

export function review(draft: Draft, { declined }: ParetoEventOf<'candidates-reviewed'>): void {
  for (const id of declined) decline(draft, id);
  changeGuidance(draft, {
    approvedUpTo: draft.candidates.length,
    declined: [...guidanceOf(draft).declined, ...declined].slice(-DECLINED_KEPT),
  });
  reviewWait(draft);
}

/** A declined candidate stays seen, so that it is not proposed again. */
function decline(draft: Draft, id: number): void {
  if (!awaitingApproval(draft).some((waiting) => waiting.id === id))
    throw new Error(`Candidate ${id} does not wait for approval.`);
  drop(draft, id, DECLINED);
}

/** The config may be a queued candidate, a proposal that waits for room in the budget, or still without a round. */
export function withdraw(draft: Draft, { config }: ParetoEventOf<'candidate-withdrawn'>): void {
  const keyOf = (one: Config): string => configKey(draft.problem.parameters, one);
  const key = keyOf(config);
  const isOther = (one: { readonly config: Config }): boolean => keyOf(one.config) !== key;
  changeGuidance(draft, { added: guidanceOf(draft).added.filter(isOther) });
  if (lastRound(draft)?.kind === 'user') {
    updateRound(draft, ({ proposals, admitted, repeats }) => ({
      proposals: proposals.filter((one, index) => index < admitted + repeats.length || isOther(one)),
    }));
  }
  const queued = pendingIn(draft).find((one) => one.author === 'user' && !isOther(one));
  if (queued) forget(draft, drop(draft, queued.id, WITHDRAWN_BY_USER));
  reviewWait(draft);
}

/** Drops a queued candidate with its cached twins, and returns them. Its places in the budget are given back. */
function drop(draft: Draft, id: number, screened: string): Candidate[] {
  const candidate = candidateById(draft, id);
  if (!candidate || !isPending(candidate))
    throw new Error(`Candidate ${id} does not wait for its first result.`);
  draft.reservedEvaluations -= candidate.measurements.length;
  if (candidate.artifact !== undefined && candidate.sameAs === null)
    draft.artifacts.delete(canonicalKey(candidate.artifact));
  const sharing = draft.candidates.slice(id - 1).filter((later) => later.id === id || later.sameAs === id);
  return sharing.map((one) => {
    draft.unsettled.delete(one.id);
    draft.stopRequests.delete(one.id);
    return updateCandidate(draft, one.id, (old) => ({
      ...old,
      status: 'dropped',
      measurements: [],
      screened,
    }));
  });
}

/** Lets the configs of dropped candidates be proposed again. */
function forget(draft: Draft, dropped: readonly Candidate[]): void {
  const ids = new Set<number | null>(dropped.map(({ id }) => id));
  for (const known of [draft.seen, paretoDraftOf(draft).keys])
    for (const [key, id] of known) if (ids.has(id)) known.delete(key);
}
