import { canonicalKey } from '../../../../base/json';
import { exp } from '../../../../numeric/elementary';
import { faultsIn, normaliseConfig } from '../../../../problem/config';
import type { Proposal } from '../../../../run/candidate';
import { hasValidCandidate } from '../../margins';
import { spaceOf } from '../../state/guidance';
import { guidanceOf } from '../../state/state';
import { builtinProposer, proposalAt } from '../builtin/proposer';
import { reasonFor } from '../builtin/reasons';
import { openingLeft, roundSize } from '../builtin/round-size';
import { searchBatch, type ScoredSite } from '../builtin/search';
import { axesOf, siteOf, type Axis, type Site } from '../builtin/surrogate/encoding';
import { fitSurrogate } from '../builtin/surrogate/surrogate';
import type { ProposalRequest, Proposals, Proposer } from '../proposer';
import { briefingFor } from './briefing';
import { trustInModel } from './trust';

/** While nothing is valid, the model gets to read the failures and try again in this many rounds of a generation. */
const EARLY_TRIES = 2;
const LOW_TRUST = 0.3;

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
      if (!hasValidCandidate(state) && round % 2 === 0 && round < 2 * EARLY_TRIES)
        return unscreened(request, model);
      if (round > 0) return builtinProposer.propose(request);
      return openingLeft(state, axes) > 0 ? unscreened(request, model) : screened(request, axes, model);
    },
  };
}

/**
 * Takes the model's candidates unscreened, while the surrogate has too few results to judge them. The model gets
 * only a share of the generation, so that a model which is wrong does not choose all the first results.
 */
async function unscreened(request: ProposalRequest, model: Proposer): Promise<Proposals> {
  const { state, wanted } = request;
  const count = Math.max(1, Math.round(Math.min(wanted, state.settings.population * trustInModel(state))));
  const { proposals, unreadable } = await model.propose({ ...request, wanted: count });
  const surplus = proposals
    .slice(count)
    .map((each) => ({ ...each, screened: 'The opening had no room for it.' }));
  return { unreadable, proposals: [...proposals.slice(0, count), ...surplus] };
}

interface Offer {
  readonly proposal: Proposal;
  readonly site: Site;
}

/** Measures those of the model's candidates whose expected gain can compete with that of the surrogate's own. */
async function screened(
  request: ProposalRequest,
  axes: readonly Axis[],
  model: Proposer,
): Promise<Proposals> {
  const { state, random, wanted } = request;
  const surrogate = fitSurrogate(state, axes, random);
  const pace = Math.min(wanted, roundSize(request, axes));
  const own = await searchBatch(request, axes, surrogate, pace);
  const asProposal = (pick: ScoredSite): Proposal => proposalAt(request, axes, surrogate, pick);
  const briefing = briefingFor(state, own.map(asProposal));
  const { batchSize } = state.settings;
  const { proposals, unreadable } = await model.propose({ ...request, briefing, wanted: batchSize });
  const { offers, unfit } = await splitByFitness(request, axes, proposals);

  // The surrogate underrates regions that it has not seen, so a model that has done well needs less expected gain.
  const trust = trustInModel(state);
  const requiredShare = requiredShareFor(trust);
  const most = Math.max(1, Math.round(wanted * trust));
  const chosen: Proposal[] = [];
  let [rest, open] = [surrogate, offers];
  const bestOwnGain = (): number => own.reduce((best, { site }) => Math.max(best, rest.acquisition(site)), 0);
  while (chosen.length < wanted && open.length > 0) {
    const [acquisition, best] = open
      .map((offer) => [rest.acquisition(offer.site), offer] as const)
      .reduce((top, next) => (next[0] > top[0] ? next : top));
    if (acquisition < bestOwnGain() * (chosen.length < most ? requiredShare : 1)) break;
    chosen.push(best.proposal);
    [rest, open] = [rest.assuming(best.site), open.filter((offer) => offer !== best)];
  }

  const needed = bestOwnGain();
  const screenedOut = open.map(({ proposal, site }): Proposal => {
    const percent = Math.floor((100 * rest.acquisition(site)) / needed);
    const gain =
      percent >= 100 || Number.isNaN(percent)
        ? 'The generation was full.'
        : `Its expected gain is ${percent || 'under 1'}% of that of the surrogate's own best.`;
    const forecast = reasonFor(state.problem.objectives, surrogate.forecast(site));
    return { ...proposal, screened: `${forecast} ${gain}` };
  });
  const room = pace - chosen.length;
  const offered = offers.map(({ site }) => site);
  const picks = room > 0 ? await searchBatch(request, axes, rest, room, offered) : [];
  return { unreadable, proposals: [...unfit, ...screenedOut, ...chosen, ...picks.map(asProposal)] };
}

/** The part of the surrogate's own expected gain that a model's candidate must offer: all of it, if trust is low. */
function requiredShareFor(trust: number): number {
  return Math.min(1, exp(-7 * (trust - LOW_TRUST)));
}

/** Sets apart the proposals that are out of range, break a constraint or are known. Admission refuses those for free. */
async function splitByFitness(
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
