import { searchKindOf } from '../searches/table';
import { IN_A_PROGRAM } from '../problem/evaluators/program';
import { functionEvaluator, type MeasureFunction } from './function-evaluator';
import { openRun } from './open-run';
import { sessionOn } from './session';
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
export const optimize = (async (problem: object, options: object) =>
  searchKindOf(problem) === 'prompt'
    ? (await import('./prompt/open-run')).evolvePrompt(problem, options as Api.PromptOptions)
    : optimizeConfigs(problem as Api.Problem, options as Api.Options)) as typeof Api.optimize;

export const createSession: typeof Api.createSession = async (problem, options = {}) =>
  sessionOn(await openRun(problem, { manual: true }, options), options.signal);

export { writeConfig } from './write-config';
