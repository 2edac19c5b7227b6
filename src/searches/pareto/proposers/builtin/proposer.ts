import type { Config } from '../../../../problem/schema';
import type { Proposal } from '../../../../run/candidate';
import { guidanceOf } from '../../state/state';
import type { ProposalRequest, Proposer } from '../proposer';
import { drawUnseen } from '../unseen';
import { computedAnalyst } from './insights/analyst';
import { spreadOut } from './opening';
import { lackOfOpening, paceOf } from './pace';
import { ESCAPE_REASON, FALLBACK_REASON, NOTHING_VALID_REASON, OPENING_REASON, reasonFor } from './reasons';
import { searchBatch, type Prospect } from './search';
import { axesOf, configOf, type Axis } from './surrogate/encoding';
import { fitEscape } from './surrogate/feasibility';
import { fitSurrogate, type Surrogate } from './surrogate/surrogate';

/** Needs no key and no network: a Gaussian-process surrogate picks what should add most hypervolume. */
export const builtinProposer: Proposer = {
  pace: 'own',
  analyst: computedAnalyst,
  async propose(request) {
    const axes = axesOf(request.state.problem.parameters, guidanceOf(request.state).narrowings);
    const { state } = request;
    const opening = lackOfOpening(state, axes) > 0;
    const count = Math.min(request.wanted, paceOf(request, axes));
    const proposals = await (opening || state.front.length === 0
      ? spread(request, axes, count, opening)
      : guided(request, axes, count));
    if (proposals.length > 0) return { proposals };
    const configs = await drawUnseen(request, count);
    return { proposals: configs.map((config) => proposal(config, FALLBACK_REASON)) };
  },
};

async function spread(
  request: ProposalRequest,
  axes: readonly Axis[],
  count: number,
  opening: boolean,
): Promise<Proposal[]> {
  const { state, random } = request;
  const escape = opening ? null : fitEscape(state, axes, random);
  const reason = opening ? OPENING_REASON : escape ? ESCAPE_REASON : NOTHING_VALID_REASON;
  const sites = await spreadOut(request, axes, count, escape ?? (() => 1));
  return sites.map((site) => proposal(configOf(state.problem.parameters, axes, site), reason));
}

async function guided(request: ProposalRequest, axes: readonly Axis[], count: number): Promise<Proposal[]> {
  const surrogate = fitSurrogate(request.state, axes, request.random);
  const batch = await searchBatch(request, axes, surrogate, count);
  return batch.map((prospect) => proposalAt(request, axes, surrogate, prospect));
}

export function proposalAt(
  { state }: ProposalRequest,
  axes: readonly Axis[],
  surrogate: Surrogate,
  { site, parents }: Prospect,
): Proposal {
  const { parameters, objectives } = state.problem;
  return proposal(configOf(parameters, axes, site), reasonFor(objectives, surrogate.forecast(site)), parents);
}

function proposal(config: Config, reason: string, parents: readonly number[] = []): Proposal {
  return { config, author: 'builtin', parents: [...parents], reason };
}
