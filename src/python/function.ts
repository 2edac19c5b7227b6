import { isList, isRecord } from '../base/json';
import type { Evaluator } from '../evaluators/evaluator';
import { functionEvaluator, type MeasureFunction } from '../library/function-evaluator';
import type { RunState } from '../run/state/state';
import type { Channel } from './channel';

/** A function that the user wrote in Python, as an evaluator. */
export class PythonFunction {
  /** The text that the user changes when something that the function uses has changed. */
  version: string | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly source: string,
    private readonly hideKeys: (value: unknown) => unknown,
  ) {}

  evaluatorFor({ problem }: RunState): Evaluator {
    const measure: MeasureFunction = async (config, { signal, seed }) => {
      const result = await this.channel.call('evaluate', () => ({ config, seed }), signal);
      return byName(this.hideKeys(result), problem);
    };
    // The run's fingerprint is of the function's text.
    measure.toString = () => this.source;
    return functionEvaluator(measure, problem, this.version);
  }
}

/** A Python function may return its objectives in their order, as a tuple. */
export function byName(result: unknown, problem: unknown): unknown {
  const objectives = isRecord(problem) && problem.objectives;
  return isList(result) && isList(objectives) && result.length === objectives.length
    ? Object.fromEntries(objectives.filter(isRecord).map(({ name }, index) => [String(name), result[index]]))
    : result;
}
