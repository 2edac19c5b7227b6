import { mapValues, own } from '../../base/json';
import { isValid, validOutcomes } from '../candidate';
import { candidateById } from '../state/candidates';
import type { Draft } from '../state/draft';
import { settleAgain, updateCandidate } from '../state/fold-candidates';
import { refreshFront } from '../state/fold-front';
import type { Confirmation, ConfirmationPlan } from './confirmation';
import type { Noise, ResultEstimate } from './state';

/** Reserves one more measurement of a valid candidate, which keeps its result meanwhile. Gives its number. */
export function planRemeasurement(draft: Draft, id: number): number {
  const { measurements, sameAs, status } = candidateById(draft, id) ?? {};
  if (!measurements || status !== 'valid' || sameAs !== null)
    throw new Error(`Candidate ${id} has no valid result of its own to measure again.`);
  updateCandidate(draft, id, (old) => ({ ...old, measurements: [...measurements, null] }));
  refreshFront(draft, [id]);
  draft.remeasurements.push({ candidate: id, measurement: measurements.length });
  draft.remeasured.add(id);
  draft.reservedEvaluations += 1;
  return measurements.length;
}

/** The two take turns at going first, so that a steady drift favours neither. */
export function beginConfirmation(draft: Draft, { candidate, comparedWith, pairs }: ConfirmationPlan): void {
  const { lastPairs } = draft;
  const continued = lastPairs?.candidate === candidate && lastPairs.comparedWith === comparedWith;
  const all = continued ? [...lastPairs.pairs] : [];
  for (let count = 0; count < pairs; count++) {
    const first = all.length % 2 === 0 ? planRemeasurement(draft, comparedWith) : null;
    all.push([planRemeasurement(draft, candidate), first ?? planRemeasurement(draft, comparedWith)]);
  }
  draft.confirming = { candidate, comparedWith, pairs: all };
}

export function finishConfirmation(draft: Draft, confirmation: Confirmation): void {
  draft.confirmations.push(confirmation);
  draft.lastPairs = draft.confirming;
  draft.confirming = null;
}

/** A candidate that is not listed keeps the estimate that it has. */
export function applyEstimates(draft: Draft, noise: Noise, estimates: readonly ResultEstimate[]): void {
  draft.noise = noise;
  for (const { candidate: id, values, errors } of estimates) {
    const candidate = candidateById(draft, id);
    if (!candidate) throw new Error(`There is no candidate ${id}.`);
    // In an asynchronous run, a measurement may have failed it while the estimates were made.
    if (!isValid(candidate)) continue;
    const shifts = mapValues(values, (value, name) => value - (own(candidate.means, name) ?? value));
    draft.corrections.set(id, { shifts, errors, count: validOutcomes(candidate.measurements).length });
  }
  settleAgain(
    draft,
    estimates.map(({ candidate }) => candidate),
  );
}
