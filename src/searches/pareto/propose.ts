import { normaliseConfig } from '../../problem/config';
import type { Config } from '../../problem/schema';
import { isPending, isValid, type Proposal } from '../../run/candidate';
import { candidateById } from '../../run/state/candidates';
import { candidatesIn, type ProposalKind, type Round } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { situationFor, type LoopContext } from './context';
import { guidanceOf } from './state/state';

/** However large the population, a round stays small enough to pause and to log. */
const LARGEST_ROUND = 1000;

/** After imported trials the round is made even without seeds, so that generation 0 gets its insights. */
export async function proposeSeeds({ state, record }: LoopContext, round: number): Promise<void> {
  const proposals = state.problem.seeds.map((config) =>
    tidied(state, { config, author: 'seed', parents: [], reason: null }),
  );
  await record({
    type: 'round-proposed',
    generation: 0,
    round,
    kind: 'seeds',
    proposals,
    unreadable: null,
  });
}

/** The user's configs are a round of the latest generation, even of one that has ended. */
export async function proposeAdded({ state, record }: LoopContext): Promise<void> {
  const { index: generation = 0, rounds = [] } = state.generations.at(-1) ?? {};
  const proposals = guidanceOf(state).added.map(({ config, parents }) =>
    tidied(state, { config, author: 'user', parents: [...parents], reason: null }),
  );
  await record({
    type: 'round-proposed',
    generation,
    round: rounds.length,
    kind: 'user',
    proposals,
    unreadable: null,
  });
}

/** How many valid candidates a generation still lacks. Those that are being measured are hoped to be valid. */
export function lackOf(state: RunState, rounds: readonly Round[]): number {
  return (
    state.settings.population -
    candidatesIn(state, rounds).filter((one) => isValid(one) || isPending(one)).length
  );
}

export async function proposeRound(
  context: LoopContext,
  generation: number,
  round: number,
  room?: number,
): Promise<void> {
  const { state, proposer, checkConstraints, signal, record } = context;
  const earlier = round > 0 ? (state.generations.at(-1)?.rounds ?? []) : [];
  const initial = earlier[0] ? earlier[0].kind === 'initial' : state.front.length === 0;
  const first: ProposalKind = initial ? 'initial' : 'offspring';
  const kind: ProposalKind = round > 0 ? `${first}-repair` : first;

  const { proposals, unreadable = null } = await proposer.propose({
    ...situationFor(context, generation, round, 'propose'),
    kind,
    wanted: Math.min(lackOf(state, earlier), LARGEST_ROUND),
    room,
    keepConstraints: async (configs: readonly Config[]) =>
      (await checkConstraints(configs, signal)).map((fault) => fault === null),
  });
  await record({
    type: 'round-proposed',
    ...{ generation, round, kind, unreadable },
    proposals: proposals.map((proposal) => tidied(state, proposal)),
  });
}

/** Only a valid candidate can be a parent, whatever a model claims. */
function tidied(state: RunState, proposal: Proposal): Proposal {
  return {
    ...proposal,
    config: normaliseConfig(state.problem.parameters, proposal.config),
    parents: [...new Set(proposal.parents)].filter((id) => candidateById(state, id)?.status === 'valid'),
  };
}
