import { canonicalKey } from '../../../base/json';
import { configKey } from '../../../problem/code/keys';
import type { Proposal } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { Draft } from '../../../run/state/draft';
import { addCandidate, queuedCandidate, settle, updateCandidate } from '../../../run/state/fold-candidates';
import { openRound, updateRound } from '../../../run/state/fold-generations';
import { lastRound, nextProposal } from '../../../run/state/generations';
import { unpacked } from '../code/unpack';
import type { ParetoEventOf } from '../events';
import { paretoDraftOf } from './state';

export function admit(draft: Draft, logged: ParetoEventOf<'candidate-admitted'>): void {
  const event = unpacked(draft, logged);
  const { candidate: id, config, artifact, verdict: admission } = event;
  const evaluations = admission.type === 'measure' ? admission.evaluations : 0;
  const sameAs = admission.type === 'cached' ? admission.sameAs : null;
  updateRound(draft, ({ admitted }) => ({ admitted: admitted + 1 }));
  addCandidate(draft, id, { ...event, sameAs }, evaluations);
  if (admission.type === 'screened') {
    // The config does not count as seen, since more results may show that it is worth measuring.
    updateCandidate(draft, id, (old) => ({ ...old, status: 'dropped', screened: event.screened }));
    return;
  }

  if (event.refused === undefined) draft.seen.set(configKey(draft.problem.parameters, config), id);
  draft.unsettled.add(id);
  for (const key of [event.key, event.substance])
    if (key !== undefined) paretoDraftOf(draft).keys.set(key, id);
  if (admission.type === 'refused') {
    settle(draft, id, [{ status: 'failed', failure: admission.failure }]);
  } else if (admission.type === 'cached') {
    draft.cacheHits += 1;
    settle(draft, id, candidateById(draft, admission.sameAs)?.measurements ?? [null]);
  } else if (artifact !== undefined) {
    draft.artifacts.set(canonicalKey(artifact), id);
  }
}

export function addRepeat(draft: Draft, { of }: ParetoEventOf<'proposal-repeated'>): void {
  const round = lastRound(draft);
  const config = round && nextProposal(round)?.config;
  if (!config) throw new Error('No proposal is left to repeat.');
  updateRound(draft, ({ repeats }) => ({ repeats: [...repeats, { config, of }] }));
  // A repeat by the evaluator's own key can be a new config, which must not be proposed again either.
  draft.seen.set(configKey(draft.problem.parameters, config), of);
}

/**
 * A trial and its repeats become one candidate, which takes no place in the budget. It is valid if any of them is,
 * since a trial that was stopped or left empty says nothing against a result. The failures are then its earlier ones.
 */
export function admitTrials(draft: Draft, { round, source, trials }: ParetoEventOf<'trials-imported'>): void {
  if ((lastRound(draft)?.kind ?? 'import') !== 'import') throw new Error('The search has begun already.');
  openRound(draft, { generation: 0, round, kind: 'import', proposals: [], unreadable: null });
  updateRound(draft, () => ({ admitted: trials.length, closed: true }));

  for (const { config, outcome, place, repeats = [], outside } of trials) {
    const id = draft.candidates.length + 1;
    const reason = `From ${source}, ${place}.`;
    const proposal: Proposal = { config, author: 'import', parents: [], reason };
    const outcomes = [outcome, ...repeats];
    const origin = {
      ...proposal,
      generation: 0,
      round,
      sameAs: null,
      importedResults: outcomes.length,
      outside,
    };
    const valid = outcomes.filter(({ status }) => status === 'valid');
    const measurements = valid.length > 0 ? valid : [outcome];
    const failures = (valid.length > 0 ? outcomes : repeats).flatMap((one) =>
      one.status === 'failed' ? one.failure : [],
    );
    const refused = outcome.status === 'failed' && outcome.failure.phase === 'validate';
    draft.candidates.push(queuedCandidate(id, origin, refused ? [] : measurements, failures));
    const key = configKey(draft.problem.parameters, config);
    if (typeof draft.seen.get(key) !== 'number') draft.seen.set(key, id);
    settle(draft, id, measurements);
  }
  // Equal rows may be copies of one result, so they do not show that the evaluator is exact.
  if (draft.repeatability === 'exact') draft.repeatability = 'unknown';
}
