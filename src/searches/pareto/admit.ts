import { canonicalKey } from '../../base/json';
import { LIMITS } from '../../base/limits';
import type { Inspection } from '../../evaluators/evaluator';
import { inspect } from '../../evaluators/inspect';
import { hasCode } from '../../problem/code/files';
import { configKey, substanceKey } from '../../problem/code/keys';
import { firstOutside } from '../../problem/narrowing';
import { isFailed, type Proposal } from '../../run/candidate';
import { affordsCandidate } from '../../run/limits/budget';
import type { BodyOf } from '../../run/log/event-table';
import type { Recordable } from '../../run/log/events';
import { candidateById } from '../../run/state/candidates';
import { lastRound, nextProposal, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { packed } from './code/pack';
import type { ParetoContext } from './context';
import type { Admission, ParetoEvent, ParetoEventOf } from './events';
import { heldBack } from './noise/confirm';
import { outsideNarrowing } from './state/guidance';
import { guidanceOf, paretoStateOf } from './state/state';

/** Takes the round's proposals one by one, in their order, as far as the budget goes. */
export async function admitProposals(context: ParetoContext): Promise<void> {
  const { state, signal, recordDecision } = context;
  while (affordsCandidate(state, heldBack(state)) && state.candidates.length < LIMITS.candidates) {
    signal.throwIfAborted();
    const round = lastRound(state);
    const proposal = round && nextProposal(round);
    if (!round || !proposal) return;
    const known = earlyDecision(state, round, proposal);
    const inspection = known ? null : await inspect({ ...context, problem: state.problem }, proposal.config);
    // The user may have withdrawn the proposal, or narrowed a parameter, while it was inspected.
    await recordDecision(() => {
      if (nextProposal(lastRound(state) ?? round) !== proposal) return null;
      return inspection ? decisionOn(state, round, proposal, inspection) : known;
    });
  }
}

/** The event for a proposal that is refused or repeated on the face of it, or null if it must be inspected. */
function earlyDecision(state: RunState, round: Round, proposal: Proposal): Recordable<ParetoEvent> | null {
  if (proposal.refused !== undefined) {
    const failure = { phase: 'validate', message: proposal.refused } as const;
    return { ...admitted(state, round, proposal), verdict: { type: 'refused', failure } };
  }
  if (isWanted(state, proposal)) return null;
  const earlier = state.seen.get(configKey(state.problem.parameters, proposal.config));
  if (earlier !== undefined) return repeated(round, earlier);
  const substance = substanceOf(state, proposal);
  const alike = candidateById(state, paretoStateOf(state).keys.get(substance ?? '') ?? 0);
  // A version that failed may well be mended by its layout alone.
  return substance && alike && !isFailed(alike) ? repeated(round, alike.id) : null;
}

/** The event for a proposal whose validity and artifact are known. None of this spends an evaluation. */
function decisionOn(
  state: RunState,
  round: Round,
  proposal: Proposal,
  inspection: Inspection,
): Recordable<ParetoEvent> {
  const { key, rendered, artifact } = inspection;
  const twin = key === undefined ? undefined : paretoStateOf(state).keys.get(key);
  if (twin !== undefined && !isWanted(state, proposal)) return repeated(round, twin);
  const stray = isByUser(proposal) ? undefined : firstOutside(proposal.config, guidanceOf(state).narrowings);
  const screened = stray === undefined ? proposal.screened : outsideNarrowing(stray);
  return {
    ...admitted(state, round, proposal),
    // The identity of an invalid config must not shut out a valid one that shares it.
    key: inspection.failure ? undefined : key,
    substance: substanceOf(state, proposal),
    rendered,
    artifact,
    screened,
    verdict: admissionOf(state, inspection, screened !== undefined),
  };
}

function admitted(
  state: RunState,
  { generation, index }: Round,
  proposal: Proposal,
): Omit<BodyOf<ParetoEventOf<'candidate-admitted'>>, 'verdict'> {
  const candidate = state.candidates.length + 1;
  return { type: 'candidate-admitted', generation, round: index, candidate, ...packed(state, proposal) };
}

function repeated({ generation, index }: Round, of: number | null): Recordable<ParetoEvent> {
  return { type: 'proposal-repeated', generation, round: index, of };
}

function isByUser({ author }: Proposal): boolean {
  return author === 'seed' || author === 'user';
}

/** The example, and a config that was declined, are measured if the person asks for that. */
function isWanted(state: RunState, proposal: Proposal): boolean {
  if (!isByUser(proposal)) return false;
  const earlier = state.seen.get(configKey(state.problem.parameters, proposal.config));
  return earlier === null || (earlier !== undefined && candidateById(state, earlier)?.status === 'dropped');
}

function substanceOf({ problem: { parameters } }: RunState, { config }: Proposal): string | undefined {
  return hasCode(parameters) ? substanceKey(parameters, config) : undefined;
}

function admissionOf(state: RunState, { failure, artifact }: Inspection, screened: boolean): Admission {
  if (failure) return { type: 'refused', failure };
  const sameAs = artifact === undefined ? undefined : state.artifacts.get(canonicalKey(artifact));
  if (sameAs !== undefined) return { type: 'cached', sameAs };
  if (screened) return { type: 'screened' };
  return { type: 'measure', evaluations: state.problem.evaluator.repeats ?? 1 };
}
