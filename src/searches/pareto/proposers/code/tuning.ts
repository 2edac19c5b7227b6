import { canonicalKey, mapValues } from '../../../../base/json';
import { covers } from '../../../../pareto/dominance';
import { withoutCode } from '../../../../problem/code/files';
import { programKey } from '../../../../problem/code/keys';
import type { Config } from '../../../../problem/schema';
import {
  isEligible,
  isValid,
  type Candidate,
  type Proposal,
  type ValidCandidate,
} from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { roundsWithCalls } from '../../calls';
import { leadingCandidates } from '../../margins';
import { guidanceOf } from '../../state/state';
import { spreadOut } from '../builtin/opening';
import { proposalAt } from '../builtin/proposer';
import { searchBatch } from '../builtin/search';
import { axesOf, configOf } from '../builtin/surrogate/encoding';
import { fitSurrogate } from '../builtin/surrogate/surrogate';
import type { ProposalRequest } from '../proposer';
import { tunedParameters, tunedPerCall } from './schedule';

/** A program's values are spread out until it has so many results, and then the surrogate chooses them. */
const FEWEST_RESULTS = 3;
/** A program is left alone once so many of its values in a row, and one more for each parameter, have not led. */
const PATIENCE = 3;
/** Ever smaller gains would keep it going, so a program gets at most this many times that number in all. */
const MOST_STRETCHES = 2;
const LEADERS_TRIED = 8;

/** Up to `count` new values for the latest leading program that may still gain from them. None if a call is due. */
export async function tuned(request: ProposalRequest, count: number): Promise<Proposal[]> {
  const { state } = request;
  const { parameters } = state.problem;
  const [lastCall] = roundsWithCalls(state, 1);
  const since = state.candidates.slice((lastCall?.firstCandidate ?? Infinity) - 1);
  const left =
    tunedPerCall(state.problem, state.settings) - since.filter(({ author }) => author === 'builtin').length;
  if (!lastCall || left <= 0) return [];
  const patience = PATIENCE + Object.keys(tunedParameters(state.problem)).length;
  const leaders = leadingCandidates(state).toSorted((a, b) => b.id - a.id);
  for (const leader of leaders.slice(0, LEADERS_TRIED)) {
    const key = programKey(leader.config, parameters);
    const own = state.candidates.filter(
      ({ config, refused }) => refused === undefined && programKey(config, parameters) === key,
    );
    if (own.filter(({ id }) => id > leader.id).length >= patience || own.length > MOST_STRETCHES * patience)
      continue;
    const proposals = await valuesFor(request, leader, own, Math.min(count, left));
    if (proposals.length > 0) return proposals;
  }
  return [];
}

async function valuesFor(
  given: ProposalRequest,
  leader: ValidCandidate,
  own: readonly Candidate[],
  count: number,
): Promise<Proposal[]> {
  const state = asRunOfOneProgram(given.state, own);
  const { parameters, constraints } = state.problem;
  const code = mapValues(leader.config, (value, name) =>
    Object.hasOwn(parameters, name) ? undefined : value,
  );
  const withCode = (values: Config): Config => ({ ...code, ...values });
  const request = {
    ...given,
    state,
    keepConstraints: (all: readonly Config[]) => given.keepConstraints(all.map(withCode)),
  };
  const axes = axesOf(parameters, guidanceOf(state).narrowings, constraints);
  const proposal = (values: Config, reason: string | null): Proposal => ({
    config: withCode(values),
    author: 'builtin',
    parents: [leader.id],
    reason: `The code of candidate ${(own[0] ?? leader).id}, with other values. ${reason ?? ''}`.trim(),
  });
  if (own.filter(isValid).length < FEWEST_RESULTS) {
    const sites = await spreadOut(request, axes, count, () => 1);
    return sites.map((site) => proposal(configOf(parameters, axes, site), 'They are far from those tried.'));
  }
  const surrogate = fitSurrogate(state, axes, request.random);
  const picks = await searchBatch(request, axes, surrogate, count);
  return picks
    .map((pick) => proposalAt(request, axes, surrogate, pick))
    .map(({ config, reason }) => proposal(config, reason));
}

/** The run as the surrogate sees it: without the code parameters, and with the candidates of other programs passed over. */
function asRunOfOneProgram(state: RunState, own: readonly Candidate[]): RunState {
  const ids = new Set(own.map(({ id }) => id));
  const candidates = state.candidates.map((one): Candidate => {
    const config = withoutCode(state.problem.parameters, one.config);
    return ids.has(one.id) ? { ...one, config } : { ...one, config, status: 'dropped' };
  });
  const kept = candidates.filter(({ id }) => ids.has(id));
  const eligible = kept.filter(isEligible);
  const isBeaten = (one: ValidCandidate): boolean =>
    eligible.some(
      (other) => covers(other.point, one.point) && (other.id < one.id || !covers(one.point, other.point)),
    );
  return {
    ...state,
    problem: { ...state.problem, parameters: tunedParameters(state.problem) },
    candidates,
    front: eligible.filter((one) => !isBeaten(one)),
    failed: state.failed.filter((id) => ids.has(id)),
    unsettled: new Set([...state.unsettled].filter((id) => ids.has(id))),
    seen: new Map(kept.map(({ config, id }) => [canonicalKey(config), id])),
  };
}
