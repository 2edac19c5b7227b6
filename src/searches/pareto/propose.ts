import { normaliseConfig, withDefaults } from '../../problem/config';
import { seedsOf } from '../../problem/space';
import { isPending, isStopped, isValid, type Proposal } from '../../run/candidate';
import { roomInBudget } from '../../run/limits/budget';
import type { Recordable } from '../../run/log/events';
import { USUAL_BATCH } from '../../run/settings/table';
import { validById } from '../../run/state/candidates';
import { candidatesIn, type Generation, type ProposalKind, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { packed } from './code/pack';
import { situationFor, type LoopContext } from './context';
import type { ParetoEvent, ParetoEventOf } from './events';
import { isSpaceUsedUp } from './exhaustion';
import { hasValidCandidate } from './margins';
import { heldBack } from './noise/confirm';
import type { Proposals } from './proposers/proposer';
import { guidanceOf } from './state/state';

/** However large the population, a round stays small enough to pause and to log. */
const LARGEST_ROUND = 1000;

/** Proposes the problem's seeds. After imported trials the round is made even without seeds, to get its insights. */
export function proposeSeeds(context: LoopContext): Promise<void> {
  const { problem } = context.state;
  const proposals = seedsOf(problem).map((seed): Proposal => ({
    config: withDefaults(problem.parameters, seed),
    author: 'seed',
    parents: [],
    reason: null,
  }));
  return context.record(
    roundEvent(context.state, { ...nextRoundIn(context.state), kind: 'seeds' }, { proposals }),
  );
}

/** Proposes the configs that the user added, as a round of the latest generation, even if that has ended. */
export function proposeAdded({ state, recordDecision }: LoopContext): Promise<void> {
  return recordDecision(() => {
    const proposals = guidanceOf(state).added.map(({ config, parents }): Proposal => ({
      config,
      author: 'user',
      parents: [...parents],
      reason: null,
    }));
    return proposals.length > 0
      ? roundEvent(state, { ...nextRoundIn(state), kind: 'user' }, { proposals })
      : null;
  });
}

/** Asks the proposer for the candidates that the generation lacks. */
export async function proposeRound(
  context: LoopContext,
  generation: number,
  round: number,
  room?: number,
): Promise<void> {
  const { state, proposer, checkConstraints, signal } = context;
  const earlier = round > 0 ? (state.generations.at(-1)?.rounds ?? []) : [];
  const initial = earlier[0] ? earlier[0].kind === 'initial' : !hasValidCandidate(state);
  const first: ProposalKind = initial ? 'initial' : 'offspring';
  const kind: ProposalKind = round > 0 ? `${first}-repair` : first;

  const proposals = await proposer.propose({
    ...situationFor(context, generation, round, 'propose'),
    kind,
    wanted: Math.min(candidatesLacking(state, earlier), LARGEST_ROUND),
    room,
    affordable: Math.floor((roomInBudget(state) - heldBack(state)) / (state.problem.evaluator.repeats ?? 1)),
    keepConstraints: async (configs) =>
      (await checkConstraints(configs, signal)).map((fault) => fault === null),
  });
  await context.record(roundEvent(state, { generation, round, kind }, proposals));
}

/** Whether the generation lacks valid candidates, and may still ask for more. */
export async function needsRepair(context: LoopContext, { index, rounds }: Generation): Promise<boolean> {
  const lacking = index > 0 && candidatesLacking(context.state, rounds) > 0;
  return lacking && roundsRemain(context, rounds) && !(await isSpaceUsedUp(context));
}

/** How many valid candidates these rounds lack of the population. Candidates that are being measured count as valid. */
function candidatesLacking(state: RunState, rounds: readonly Round[]): number {
  const counting = candidatesIn(state, rounds).filter(
    (one) => isValid(one) || isPending(one) || isStopped(one),
  );
  return state.settings.population - counting.length;
}

/** A proposer that sets its own pace gets as many tries as the repair rounds would give a model. */
function roundsRemain({ proposer, state }: LoopContext, rounds: readonly Round[]): boolean {
  const { repairRounds, batchSize, population } = state.settings;
  if (proposer.pace === 'calls') return rounds.length <= repairRounds;
  const tries = rounds.reduce((sum, { proposals }) => sum + Math.max(1, proposals.length), 0);
  return tries < (repairRounds + 1) * Math.max(batchSize ?? USUAL_BATCH, population);
}

function nextRoundIn({ generations }: RunState): { generation: number; round: number } {
  const { index = 0, rounds = [] } = generations.at(-1) ?? {};
  return { generation: index, round: rounds.length };
}

/** The event for a round, with its configs normalised. Only a valid candidate can be a parent, whatever a model claims. */
function roundEvent(
  state: RunState,
  round: Pick<ParetoEventOf<'round-proposed'>, 'generation' | 'round' | 'kind'>,
  given: Proposals,
): Recordable<ParetoEvent> {
  const proposals = given.proposals.map((proposal) =>
    packed(state, {
      ...proposal,
      config: normaliseConfig(state.problem.parameters, proposal.config),
      parents: [...new Set(proposal.parents)].filter((id) => validById(state, id)),
    }),
  );
  const { unreadable = null, insights } = given;
  return { type: 'round-proposed', ...round, unreadable, proposals, ...(insights && { insights }) };
}
