import { canonicalKey } from '../../../../base/json';
import { exp } from '../../../../numeric/elementary';
import { faultsIn, normaliseConfig } from '../../../../problem/config';
import type { Proposal } from '../../../../run/candidate';
import { spaceOf } from '../../state/guidance';
import { guidanceOf } from '../../state/state';
import { openingLeft, roundSize } from '../builtin/round-size';
import { builtinProposer, proposalAt } from '../builtin/proposer';
import { reasonFor } from '../builtin/reasons';
import { searchBatch } from '../builtin/search';
import { axesOf, siteOf, type Axis, type Site } from '../builtin/surrogate/encoding';
import { fitSurrogate } from '../builtin/surrogate/surrogate';
import type { ProposalRequest, Proposals, Proposer } from '../proposer';
import { briefingFor } from './briefing';
import { trustInModel } from './record';

/** While nothing is valid, the model gets to read the failures and try again in this many rounds of a generation. */
const EARLY_TRIES = 2;
const POOR_RECORD = 0.3;

/**
 * The model opens each generation, and the surrogate decides which of its candidates are measured. The
 * surrogate's own fill the generation up.
 */
export function hybridProposer(model: Proposer): Proposer {
  return {
    pace: 'own',
    analyst: model.analyst,
    async propose(request) {
      const { state, round } = request;
      const axes = axesOf(state.problem.parameters, guidanceOf(state).narrowings);
      if (state.front.length === 0 && round % 2 === 0 && round < 2 * EARLY_TRIES)
        return first(request, model);
      if (round > 0) return builtinProposer.propose(request);
      return openingLeft(state, axes) > 0 ? first(request, model) : compete(request, axes, model);
    },
  };
}

/** There is too little to screen by. The spread that follows keeps a wrong model from setting the whole picture. */
async function first(request: ProposalRequest, model: Proposer): Promise<Proposals> {
  const { state, wanted } = request;
  const count = Math.max(1, Math.round(Math.min(wanted, state.settings.population * trustInModel(state))));
  const { proposals, unreadable } = await model.propose({ ...request, wanted: count });
  const surplus = 'The opening had no room for it.';
  return {
    unreadable,
    proposals: proposals.map((proposal, index) =>
      index < count ? proposal : { ...proposal, screened: surplus },
    ),
  };
}

interface Offer {
  readonly proposal: Proposal;
  readonly site: Site;
}

async function compete(request: ProposalRequest, axes: readonly Axis[], model: Proposer): Promise<Proposals> {
  const { state, random, wanted } = request;
  const surrogate = fitSurrogate(state, axes, random);
  const pace = Math.min(wanted, roundSize(request, axes));
  const own = await searchBatch(request, axes, surrogate, pace);
  const briefing = briefingFor(
    state,
    own.map((scored) => proposalAt(request, axes, surrogate, scored)),
  );
  const { proposals, unreadable } = await model.propose({
    ...request,
    briefing,
    wanted: state.settings.batchSize,
  });
  const { offers, unfit } = await sorted(request, axes, proposals);

  // The surrogate doubts what it has not seen, so a model with a good record is heard against its advice.
  const trust = trustInModel(state);
  const handicap = handicapFor(trust);
  const most = Math.max(1, Math.round(wanted * trust));
  const chosen: Proposal[] = [];
  let [rest, open] = [surrogate, offers];
  const bar = (): number => own.reduce((best, { site }) => Math.max(best, rest.acquisition(site)), 0);
  while (chosen.length < wanted && open.length > 0) {
    const [acquisition, best] = open
      .map((offer) => [rest.acquisition(offer.site), offer] as const)
      .reduce((top, next) => (next[0] > top[0] ? next : top));
    if (acquisition < bar() * (chosen.length < most ? handicap : 1)) break;
    chosen.push(best.proposal);
    [rest, open] = [rest.assuming(best.site), open.filter((offer) => offer !== best)];
  }

  const needed = bar();
  const screened = open.map(({ proposal, site }): Proposal => {
    const percent = Math.floor((100 * rest.acquisition(site)) / needed);
    const gain =
      percent >= 100 || Number.isNaN(percent)
        ? 'The generation was full.'
        : `Its expected gain is ${percent || 'under 1'}% of that of the surrogate's own best.`;
    return {
      ...proposal,
      screened: `${reasonFor(state.problem.objectives, surrogate.forecast(site))} ${gain}`,
    };
  });
  const room = pace - chosen.length;
  const added =
    room > 0
      ? await searchBatch(
          request,
          axes,
          rest,
          room,
          offers.map(({ site }) => site),
        )
      : [];
  return {
    unreadable,
    proposals: [
      ...unfit,
      ...screened,
      ...chosen,
      ...added.map((scored) => proposalAt(request, axes, surrogate, scored)),
    ],
  };
}

/** The part of the surrogate's own expected gain that a model's candidate must offer: all of it, if its record is poor. */
function handicapFor(trust: number): number {
  return Math.min(1, exp(-7 * (trust - POOR_RECORD)));
}

/** What is out of range, ruled out or known goes on to admission, which says so for free. */
async function sorted(
  { state, keepConstraints }: ProposalRequest,
  axes: readonly Axis[],
  proposals: readonly Proposal[],
): Promise<{ offers: Offer[]; unfit: Proposal[] }> {
  const { parameters } = state.problem;
  const distinct = new Map(
    proposals.map((given) => {
      const proposal = { ...given, config: normaliseConfig(parameters, given.config) };
      return [canonicalKey(proposal.config), proposal];
    }),
  );
  const sound = [...distinct].flatMap(([key, proposal]) =>
    state.seen.has(key) || faultsIn(spaceOf(state), proposal.config).length > 0 ? [] : proposal,
  );
  const kept = await keepConstraints(sound.map(({ config }) => config));
  const fit = sound.filter((_, index) => kept[index]);
  return {
    offers: fit.map((proposal) => ({ proposal, site: siteOf(axes, proposal.config) })),
    unfit: [...distinct.values()].filter((proposal) => !fit.includes(proposal)),
  };
}
