import { canonicalKey } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { Inspection } from '../../evaluators/evaluator';
import { inspect } from '../../evaluators/inspect';
import { hasCode } from '../../problem/code/files';
import { configKey, substanceKey } from '../../problem/code/keys';
import { firstOutside } from '../../problem/narrowing';
import { isFailed, type Proposal } from '../../run/candidate';
import { affordsCandidate } from '../../run/limits/budget';
import type { Recordable } from '../../run/log/events';
import { candidateById } from '../../run/state/candidates';
import { lastRound, nextProposal, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { packed } from './code/pack';
import type { ParetoContext } from './context';
import type { Admission, ParetoEvent } from './events';
import { heldBack } from './noise/confirm';
import { guidanceOf, paretoStateOf } from './state/state';

/** Takes the round's proposals one by one, in their order, as far as the budget goes. */
export async function admitProposals(context: ParetoContext): Promise<void> {
  const { state, signal, record } = context;
  while (affordsCandidate(state, heldBack(state)) && state.candidates.length < LIMITS.candidates) {
    signal.throwIfAborted();
    const round = lastRound(state);
    const proposal = round && nextProposal(round);
    if (!round || !proposal) return;
    await record(await admissionEvent(context, round, proposal));
  }
}

/** Checks whether a proposal is new and valid, and builds its artifact. None of this spends an evaluation. */
async function admissionEvent(
  context: ParetoContext,
  { generation, index }: Round,
  proposal: Proposal,
): Promise<Recordable<ParetoEvent>> {
  const { state } = context;
  const place = { generation, round: index };
  const admitted = {
    type: 'candidate-admitted',
    ...place,
    candidate: state.candidates.length + 1,
    ...packed(state, proposal),
  } as const;
  if (proposal.refused !== undefined)
    return {
      ...admitted,
      verdict: { type: 'refused', failure: { phase: 'validate', message: proposal.refused } },
    };
  const earlier = state.seen.get(configKey(state.problem.parameters, proposal.config));
  // The example, and a config that was declined, are measured if the person asks for that.
  const byUser = proposal.author === 'seed' || proposal.author === 'user';
  const wanted =
    byUser &&
    (earlier === null || (earlier !== undefined && candidateById(state, earlier)?.status === 'dropped'));
  if (earlier !== undefined && !wanted) return { type: 'proposal-repeated', ...place, of: earlier };
  const substance = hasCode(state.problem.parameters)
    ? substanceKey(state.problem.parameters, proposal.config)
    : undefined;
  const alike = candidateById(state, paretoStateOf(state).keys.get(substance ?? '') ?? 0);
  // A version that failed may well be mended by its layout alone.
  if (substance && alike && !isFailed(alike) && !wanted)
    return { type: 'proposal-repeated', ...place, of: alike.id };
  const stray = byUser ? undefined : firstOutside(proposal.config, guidanceOf(state).narrowings);
  const screened =
    stray === undefined ? proposal.screened : `Its ${stray} is outside what you narrowed it to.`;

  const inspection = await inspect({ ...context, problem: state.problem }, proposal.config);
  const { key, rendered, artifact } = inspection;
  const twin = key === undefined ? undefined : paretoStateOf(state).keys.get(key);
  if (twin !== undefined && !wanted) return { type: 'proposal-repeated', ...place, of: twin };
  return {
    ...admitted,
    // The identity of an invalid config must not shut out a valid one that shares it.
    key: inspection.failure ? undefined : key,
    substance,
    rendered,
    artifact,
    screened,
    verdict: admissionOf(state, inspection, screened !== undefined),
  };
}

function admissionOf(state: RunState, { failure, artifact }: Inspection, screened: boolean): Admission {
  if (failure) return { type: 'refused', failure };
  const sameAs = artifact === undefined ? undefined : state.artifacts.get(canonicalKey(artifact));
  if (sameAs !== undefined) return { type: 'cached', sameAs };
  if (screened) return { type: 'screened' };
  return { type: 'measure', evaluations: state.problem.evaluator.repeats ?? 1 };
}
