import { counted } from '../../base/wording';
import type { Search } from '../../engine/search';
import { mostBalanced, preferReaching } from '../../pareto/minimax';
import { parseProblem } from '../../problem/checking/parse';
import { givenReference } from '../../problem/objectives';
import { problemSchema } from '../../problem/schema';
import { freeFormParameters } from '../../problem/space';
import { isFailed, isStopped, isValid } from '../../run/candidate';
import type { CommonEvent } from '../../run/log/events';
import { seedConfirmation } from '../../run/noise/claim';
import { usesModel } from '../../run/settings/proposers';
import { candidatesIn, duplicatesIn } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { PARETO_CALLS } from './calls';
import { estimatePareto } from './estimate/estimate';
import type { ParetoEvent } from './events';
import { importTrials } from './import';
import { paretoLoop } from './loop';
import { confirmationWork, confirmedBest } from './noise/confirm';
import { evaluationsToConfirm } from './noise/cost';
import { headlineOf } from './noise/wording';
import { checkAndPlan } from './revision/plan';
import { compareSetups } from './setup/compare';
import { describeSetupChange } from './setup/wording';
import { PARETO_LOG } from './state/fold';
import { steeringEvent, steeringsToFork, withdrawals, type ParetoSteering } from './steer';
import { goalReached } from './stops';
import { describeTriedConfig, tryConfig, type TriedConfig } from './try-config';

/** The search over configs: a proposer gives candidates in rounds, and the front breeds the next generation. */
export const paretoSearch: Search<ParetoEvent, ParetoSteering, TriedConfig> = {
  ...PARETO_LOG,
  words: {
    evaluation: 'evaluation',
    generation: 'generation',
    config: 'config',
    whyBest: 'It is the member of the front whose worst rank over the objectives is best',
  },
  calls: PARETO_CALLS,
  usesProposers: true,
  usesTaskModel: false,
  objectionToRequeueing: null,
  objectionToImporting: null,

  problemSchema,
  faultsInProblem: (raw) => parseProblem(raw).errors,

  settings: {},
  defaultSettings: (_problem, _given, hasModel) => ({ proposer: hasModel ? 'hybrid' : 'builtin' }),
  objectionToSettings({ proposer }, { parameters }) {
    const freeForm = freeFormParameters(parameters);
    if (freeForm.length === 0 || usesModel(proposer)) return null;
    return `This problem needs a model: the ${proposer} proposer can't write text or structure (${freeForm.join(', ')}).`;
  },
  objectionToConfirming: ({ evaluator }, { confirmationPairs }) =>
    evaluator.noisy && confirmationPairs === 0
      ? 'The evaluator is noisy, and confirmations are turned off.'
      : null,
  estimate: estimatePareto,

  loop: paretoLoop,
  compareSetups,
  describeSetupChange,
  goalReached,
  steer: steeringEvent,
  steeringsToFork,
  withdrawals,
  planRevision: checkAndPlan,
  importTrials,
  test: (state, asked = {}) => confirmationWork(state, asked, goalReached),
  evaluationsToTest: evaluationsToConfirm,
  tryOut: (problem, config, _settings, context) => tryConfig(problem, config, context),
  describeTried: describeTriedConfig,

  best: (state, then) =>
    then
      ? then.front.mostBalanced()
      : (confirmedBest(state) ?? mostBalanced(preferReaching(state.front, givenReference(state.problem)))),
  describeVerdict(state) {
    const confirmation = seedConfirmation(state);
    return confirmation && { headline: headlineOf(state, confirmation), text: confirmation.text };
  },
  describeProgress,
};

function describeProgress(state: RunState, event: CommonEvent | ParetoEvent): string | null {
  if (event.type === 'setups-compared') return event.verdict.text;
  if (event.type === 'round-proposed') return event.unreadable;
  if (event.type !== 'generation-finished') return null;
  const rounds = state.generations.at(-1)?.rounds ?? [];
  const candidates = candidatesIn(state, rounds);
  const valid = candidates.filter(isValid).length;
  const failed = candidates.filter(isFailed).length;
  const stopped = state.problem.steps ? `${candidates.filter(isStopped).length} stopped, ` : '';
  return `${valid} valid, ${stopped}${failed} failed, ${counted(duplicatesIn(rounds), 'duplicate')}; front of ${state.front.length}`;
}
