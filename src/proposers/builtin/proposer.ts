import { kindOf } from '../../problem/evaluator';
import type { Config } from '../../problem/schema';
import type { Proposal } from '../../run/candidate';
import type { ProposalRequest, Proposer } from '../proposer';
import { drawUnseen } from '../unseen';
import { axesOf, configOf, type Axis } from './encoding';
import { fitEscape } from './feasibility';
import { computedAnalyst } from './insights/analyst';
import { spreadOut } from './opening';
import { ESCAPE_REASON, FALLBACK_REASON, NOTHING_VALID_REASON, OPENING_REASON, reasonFor } from './reasons';
import { searchBatch } from './search';
import { fitSurrogate } from './surrogate';

/** Needs no key and no network: a Gaussian-process surrogate picks what should add most hypervolume. */
export const builtinProposer: Proposer = {
  pace: 'own',
  analyst: computedAnalyst,
  async propose(request) {
    const axes = axesOf(request.state.problem.parameters);
    const { problem, settings, candidates, front } = request.state;
    const unopened = openingSize(axes) - candidates.length;
    // A person measures a whole batch at one go, and says how large it is.
    const byHand = kindOf(problem.evaluator) === 'manual';
    const pace = byHand ? settings.batchSize : unopened > 0 ? unopened : batchSize(candidates.length);
    const count = Math.min(request.wanted, pace);
    const proposals = await (unopened > 0 || front.length === 0
      ? spread(request, axes, count, unopened > 0)
      : guided(request, axes, count));
    if (proposals.length > 0) return { proposals };
    const configs = await drawUnseen(request, count);
    return { proposals: configs.map((config) => proposal(config, FALLBACK_REASON)) };
  },
};

function openingSize(axes: readonly Axis[]): number {
  return Math.min(16, Math.max(7, axes.length + 2));
}

/** Early on, each result changes the model a lot. Later, larger batches lose little and overlap better. */
function batchSize(candidates: number): number {
  return Math.min(16, Math.max(2, Math.floor(candidates / 12)));
}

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
  const { parameters, objectives } = request.state.problem;
  const surrogate = fitSurrogate(request.state, axes, request.random);
  const batch = await searchBatch(request, axes, surrogate, count);
  return batch.map(({ site, parents }) =>
    proposal(configOf(parameters, axes, site), reasonFor(objectives, surrogate.forecast(site)), parents),
  );
}

function proposal(config: Config, reason: string, parents: readonly number[] = []): Proposal {
  return { config, author: 'builtin', parents: [...parents], reason };
}
