import pLimit from 'p-limit';
import { isRecord } from '../base/json';
import { manualEvaluator } from '../evaluators/manual/evaluator';
import { isCeiling } from '../run/limits/stop';
import { awaitingResults, candidateById } from '../run/state/candidates';
import { searchKindOf } from '../searches/table';
import { functionEvaluator, IN_A_PROGRAM, type MeasureFunction } from './function-evaluator';
import { openRun } from './open-run';
import { problemIn } from './options';
import { reviseRun } from './revise';
import type * as Api from './api';

type OptimizeConfigs = <P extends Api.Problem>(problem: P, options: Api.Options<P>) => Promise<Api.Result<P>>;

const optimizeConfigs: OptimizeConfigs = async (
  problem,
  { evaluate, evaluatorVersion, confirm, measureInFull = [], ...options },
) => {
  if (typeof evaluate !== 'function')
    throw new TypeError('options.evaluate must be a function that measures a config.');
  if (evaluatorVersion !== undefined && typeof evaluatorVersion !== 'string')
    throw new TypeError('options.evaluatorVersion must be a text.');
  if (confirm && !options.resume?.trim())
    throw new TypeError('options.confirm needs options.resume, the run whose candidates are compared.');
  const opened = await openRun(problem, IN_A_PROGRAM, options);
  await opened.queueInFull(measureInFull);
  await opened.drive(
    functionEvaluator(evaluate as MeasureFunction, opened.run.state.problem, evaluatorVersion),
    confirm,
  );
  return opened.result();
};

/** The problem's kind decides which of the two declared forms a call has. */
export const optimize = (async (problem: object, options: object = {}) =>
  searchKindOf(problem) === 'prompt'
    ? (await import('./prompt/open-run')).evolvePrompt(problem, options as Api.PromptOptions)
    : optimizeConfigs(problem as Api.Problem, options as Api.Options)) as typeof Api.optimize;

export const createSession: typeof Api.createSession = async (problem, options = {}) => {
  const { run, drive, queueInFull, result, describe } = await openRun(problem, { manual: true }, options);
  const inTurn = pLimit(1);
  const wasStopped = (id: number): boolean => candidateById(run.state, id)?.status === 'stopped';
  return {
    ask: () =>
      inTurn(async () => {
        const stop = awaitingResults(run.state).length > 0 ? null : await drive(manualEvaluator);
        const usual =
          !stop ||
          stop.status === 'completed' ||
          isCeiling(stop.reason) ||
          stop.reason === 'waiting' ||
          stop.reason === 'paused';
        if (!usual) throw new Error(stop.message);
        return options.signal?.aborted ? [] : awaitingResults(run.state).map(describe);
      }),
    report: (candidate, step, values) =>
      inTurn(async () => {
        if (!wasStopped(candidate)) await run.report(candidate, step, values);
        return wasStopped(candidate);
      }),
    measureInFull: (ids) => inTurn(() => queueInFull(ids)),
    tell: (candidate, measurement) =>
      inTurn(async () => {
        if (wasStopped(candidate)) return;
        const [only, other] = run.state.problem.objectives;
        const bare = typeof measurement === 'number' && only && !other;
        await run.enter([
          {
            candidate,
            result: bare ? { [only.name]: measurement } : isRecord(measurement) ? measurement : {},
          },
        ]);
      }),
    confirm: (request = {}) =>
      inTurn(async () => {
        await drive(manualEvaluator, request);
      }),
    setRequirements: (requirements) => inTurn(() => run.steer({ type: 'requirements', requirements })),
    setBeliefs: (beliefs) => inTurn(() => run.steer({ type: 'beliefs', beliefs })),
    revise: (revised) =>
      inTurn(() => reviseRun(run, problemIn(revised, { manual: true }), run.state.settings)),
    result,
  };
};
