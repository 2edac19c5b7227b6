import { factsOf } from '../../../../problem/evaluators/kinds';
import type { Proposal } from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { hasValidCandidate } from '../../margins';
import { guidanceOf, paretoStateOf } from '../../state/state';
import { builtinProposer, proposalAt } from '../builtin/proposer';
import { openingLeft, roundSize } from '../builtin/round-size';
import { searchBatch, type ScoredSite } from '../builtin/search';
import { axesOf, type Axis } from '../builtin/surrogate/encoding';
import { fitSurrogate } from '../builtin/surrogate/surrogate';
import { CHAT_SCHEDULE } from '../chat/schedule';
import type { AskModel } from '../model/proposer';
import type { ProposalRequest, Proposals, Proposer } from '../proposer';
import { briefingFor } from './briefing';
import { API_SCHEDULE, type Schedule } from './schedule';
import { NO_ROOM_IN_OPENING, screen, splitByFitness } from './screening';
import { heedsBeliefs, quotaFor, trustInModel } from './trust';

const PICKS_SHOWN = 3;

/**
 * A model gives the first candidates, and more at each of its calls. The surrogate decides which of those are
 * measured, and proposes alone between the calls.
 */
export function hybridProposer(ask: AskModel): Proposer {
  return {
    pace: 'own',
    analyst: builtinProposer.analyst,
    propose(request) {
      const { state } = request;
      const { isDue, stretch } = scheduleOf(state).plan(request);
      if (!isDue) {
        const own = upToNextCall(request, stretch);
        return builtinProposer.propose(heedsBeliefs(state) ? own : withoutModelBeliefs(own));
      }
      const axes = axesOf(state.problem.parameters, guidanceOf(state).narrowings, state.problem.constraints);
      return hasValidCandidate(state)
        ? screened(request, axes, ask, stretch)
        : unscreened(request, axes, ask);
    },
  };
}

function scheduleOf({ settings }: RunState): Schedule {
  return settings.chat ? CHAT_SCHEDULE : API_SCHEDULE;
}

/** The request as it would be if the model had stated no beliefs. The user's still count. */
function withoutModelBeliefs(request: ProposalRequest): ProposalRequest {
  const pareto = paretoStateOf(request.state);
  const search = { ...pareto, beliefs: { ...pareto.beliefs, model: [], former: [] } };
  return { ...request, state: { ...request.state, search } };
}

/** The surrogate's round ends where the next call is due, unless a person or a queue sets the size of rounds. */
function upToNextCall(request: ProposalRequest, stretch: number): ProposalRequest {
  const { state, wanted, room } = request;
  const isSet =
    room !== undefined || factsOf(state.problem.evaluator).byHand || guidanceOf(state).approvedUpTo !== null;
  return isSet
    ? request
    : { ...request, wanted: Math.min(wanted, Math.max(stretch, state.settings.minBatch)) };
}

/** Takes the model's candidates as they come, while there is no valid result to judge them by. */
async function unscreened(
  request: ProposalRequest,
  axes: readonly Axis[],
  ask: AskModel,
): Promise<Proposals> {
  const { state, wanted } = request;
  const count = scheduleOf(state).batch(state.settings, wanted, false);
  const reply = await ask(request, count);
  const { offers, unfit } = await splitByFitness(request, axes, reply.proposals);
  const fit = offers.map(({ proposal }, index): Proposal =>
    index < count ? proposal : { ...proposal, screened: NO_ROOM_IN_OPENING },
  );
  return { ...reply, proposals: [...fit, ...unfit] };
}

/** Shows the model what the surrogate expects, and measures those of its candidates that pass the screening. */
async function screened(
  given: ProposalRequest,
  axes: readonly Axis[],
  ask: AskModel,
  stretch: number,
): Promise<Proposals> {
  // A model's own beliefs must not vouch for its candidates.
  const request = withoutModelBeliefs(given);
  const { state, random, wanted } = request;
  const surrogate = fitSurrogate(state, axes, random);
  const rivals = await searchBatch(request, axes, surrogate, PICKS_SHOWN);
  const asProposal = (pick: ScoredSite): Proposal => proposalAt(request, axes, surrogate, pick);
  // Forecasts from a handful of results would only lead the model astray.
  const isOpening = openingLeft(state, axes) > 0;
  const picks = rivals.map((pick) => ({
    config: asProposal(pick).config,
    forecast: surrogate.forecast(pick.site),
  }));
  const briefing = isOpening ? '' : briefingFor(state, picks);
  const reply = await ask({ ...given, briefing }, scheduleOf(state).batch(state.settings, wanted, true));

  const { offers, unfit } = await splitByFitness(request, axes, reply.proposals);
  const trust = trustInModel(state);
  const terms = { trust, quota: quotaFor(trust, stretch, isOpening), room: wanted, isOpening };
  const { chosen, passedOver, rest } = screen(state, offers, surrogate, rivals, terms);
  const lacking = isOpening ? 0 : Math.min(wanted, roundSize(request, axes)) - chosen.length;
  const offered = offers.map(({ site }) => site);
  const own = lacking > 0 ? await searchBatch(request, axes, rest, lacking, offered) : [];
  return { ...reply, proposals: [...unfit, ...passedOver, ...chosen, ...own.map(asProposal)] };
}
