import { RunRefused } from '../../engine/refusal';
import type { Search } from '../../engine/search';
import { validById } from '../../run/state/candidates';
import { budgetFor, objectionToEvolving } from './budget';
import { PROMPT_CALLS, startedContext } from './context';
import { estimateEvolution } from './estimate';
import type { PromptEvent } from './events';
import { evolve } from './loop';
import { faultsInStoredProblem } from './problem/parse';
import { promptProblemOf, withoutExamples } from './problem/problem';
import { promptProblemSchema } from './problem/schema';
import { evolutionResult, promptResult } from './result';
import { objectionToScoring } from './scoring/comparable';
import { ceilingsNeeded } from './iteration/needed';
import { tryRows, type TriedRow } from './scoring/try-rows';
import { PROMPT_SETTINGS } from './settings';
import { PROMPT_LOG } from './state/fold';
import { evolutionOf } from './state/state';
import { currentVerdict } from './state/verdict';
import { promptSteeringEvent, steeringsToFork, withdrawals, type PromptSteering } from './steer';
import { promptGoalReached } from './stops';
import { describeProgress, describeResult, describeTriedRows } from './terminal';
import { testWork } from './test';
import { describeVerdict, headlineOf } from './wording';

/** The search over texts: a model reflects on a prompt's mistakes, and a better prompt is validated on more rows. */
export const promptSearch: Search<PromptEvent, PromptSteering, readonly TriedRow[]> = {
  ...PROMPT_LOG,
  words: {
    evaluation: 'metric call',
    generation: 'iteration',
    config: 'prompt',
    emptyFront: 'The front appears here once the seed has been validated.',
    whyBest: 'It has the best mean on the validation rows',
  },
  calls: PROMPT_CALLS,
  usesProposers: false,
  usesTaskModel: true,
  objectionToRequeueing: "A prompt's rows are scored once, so it can't be tried or measured again.",
  objectionToImporting: "A prompt problem can't start from past trials.",

  problemSchema: promptProblemSchema,
  faultsInProblem: faultsInStoredProblem,

  settings: PROMPT_SETTINGS,
  /** Five iterations would be too few, so a run that nothing else bounds gets a budget that suits its rows. */
  defaultSettings(problem, given) {
    const bounded =
      (given.generations ?? given.maxCostUsd ?? given.maxTokens ?? given.maxSeconds) !== undefined;
    return {
      proposer: 'model',
      generations: null,
      budget: bounded ? null : budgetFor(promptProblemOf(problem), given),
    };
  },
  objectionToSettings: (settings, problem) => objectionToEvolving(promptProblemOf(problem), settings),
  objectionToScoring,
  ceilingsNeeded: (state) => ceilingsNeeded({ state, evolution: evolutionOf(state) }),
  estimate: (problem, settings) => estimateEvolution(promptProblemOf(problem), settings),

  loop: async (context) => evolve(await startedContext(context)),
  goalReached: (state) => promptGoalReached({ state, evolution: evolutionOf(state) }),
  planRevision: () =>
    Promise.reject(
      new RunRefused(
        "A prompt run can't be revised, since its scores hold only for its own rows, scorer and components. Export the best prompt, and start a new run with it as the seed.",
      ),
    ),
  steer: promptSteeringEvent,
  steeringsToFork,
  withdrawals,
  test: testWork,
  tryOut(problem, config, settings, context) {
    const prompt = promptProblemOf(problem);
    return tryRows({ ...prompt, components: withoutExamples(prompt, config) }, settings, context);
  },
  describeTried: (problem, tried) => describeTriedRows(promptProblemOf(problem), tried),

  best(state, then) {
    const evolution = evolutionOf(state);
    return validById(state, (then ? evolution.iterations[then.generation] : evolution)?.best);
  },
  evaluationsBy: (state, generation) => evolutionOf(state).iterations[generation]?.spent,
  stateUpTo(state, generation) {
    const evolution = evolutionOf(state);
    const iterations = evolution.iterations.slice(0, generation + 1);
    const { best, leaders } = iterations.at(-1) ?? evolution;
    return { ...evolution, iterations, best, leaders };
  },
  beatsSeed: (state) => currentVerdict(evolutionOf(state))?.verdict === 'better',
  describeVerdict(state) {
    const verdict = currentVerdict(evolutionOf(state));
    return verdict && { headline: headlineOf(verdict), text: describeVerdict(verdict) };
  },
  result: (state) => evolutionResult(state),
  candidateResult: (state, id) => promptResult(evolutionOf(state), id),
  candidateColumns: ['standing', 'decision', 'verdict'],
  describeResult,
  describeProgress,
};
