import type { Config } from '../../../../problem/schema';
import type { Proposal } from '../../../../run/candidate';
import { guidanceOf } from '../../state/state';
import type { ProposalRequest, Proposer } from '../proposer';
import { drawUnseen } from '../unseen';
import { computedAnalyst } from './insights/analyst';
import { spreadOut } from './opening';
import { openingLeft, roundSize } from './round-size';
import {
  COMMON_FAILURE_REASON,
  FALLBACK_REASON,
  NOTHING_VALID_REASON,
  OPENING_REASON,
  reasonFor,
} from './reasons';
import { searchBatch, type ScoredSite } from './search';
import { axesOf, configOf, type Axis } from './surrogate/encoding';
import { fitCommonFailure } from './surrogate/feasibility';
import { hasLessons } from './surrogate/objective/lessons';
import { fitSurrogate, type Surrogate } from './surrogate/surrogate';

/** Proposes the configs that a Gaussian process expects to add most hypervolume. It needs no key or network. */
export const builtinProposer: Proposer = {
  pace: 'own',
  analyst: computedAnalyst,
  async propose(request) {
    const { state, random } = request;
    const axes = axesOf(state.problem.parameters, guidanceOf(state).narrowings, state.problem.constraints);
    const opening = openingLeft(state, axes) > 0;
    const count = Math.min(request.wanted, roundSize(request, axes));
    let proposals: Proposal[];
    if (opening || !hasLessons(state, axes)) {
      const chanceAt = opening ? null : fitCommonFailure(state, axes, random);
      const reason = opening ? OPENING_REASON : chanceAt ? COMMON_FAILURE_REASON : NOTHING_VALID_REASON;
      const sites = await spreadOut(request, axes, count, chanceAt ?? (() => 1));
      proposals = sites.map((site) => proposal(configOf(state.problem.parameters, axes, site), reason));
    } else {
      const surrogate = fitSurrogate(state, axes, random);
      const batch = await searchBatch(request, axes, surrogate, count);
      proposals = batch.map((scored) => proposalAt(request, axes, surrogate, scored));
    }
    if (proposals.length > 0) return { proposals };
    const configs = await drawUnseen(request, count);
    return { proposals: configs.map((config) => proposal(config, FALLBACK_REASON)) };
  },
};

export function proposalAt(
  { state }: ProposalRequest,
  axes: readonly Axis[],
  surrogate: Surrogate,
  { site, parents }: ScoredSite,
): Proposal {
  const { parameters, objectives } = state.problem;
  return proposal(configOf(parameters, axes, site), reasonFor(objectives, surrogate.forecast(site)), parents);
}

function proposal(config: Config, reason: string, parents: readonly number[] = []): Proposal {
  return { config, author: 'builtin', parents: [...parents], reason };
}
