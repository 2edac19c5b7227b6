import { messageOf } from '../base/wording';
import { EvaluatorUnavailable, type Evaluator } from './evaluator';

/**
 * Gives any evaluator the same life cycle. It is opened at its first use, and again at the next if that failed.
 * Closing aborts the calls that are in flight, and waits for them before the evaluator itself is closed.
 */
export function managed(open: () => Evaluator | Promise<Evaluator>): Required<Evaluator> {
  const closing = new AbortController();
  const inFlight = new Set<Promise<unknown>>();
  let opening: Evaluator | Promise<Evaluator> | undefined;
  let opened: Evaluator | undefined;

  async function ready(): Promise<Evaluator> {
    try {
      return (opened ??= await (opening ??= open()));
    } catch (error) {
      opening = undefined;
      if (error instanceof EvaluatorUnavailable) throw error;
      throw new EvaluatorUnavailable(`The evaluator could not be opened: ${messageOf(error)}`);
    }
  }

  async function call<Result>(
    given: AbortSignal,
    method: (evaluator: Evaluator, signal: AbortSignal) => Result | Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.any([given, closing.signal]);
    signal.throwIfAborted();
    const result = ready().then((evaluator) => method(evaluator, signal));
    inFlight.add(result);
    return result.finally(() => inFlight.delete(result));
  }

  return {
    start: (given) => call(given, (evaluator, signal) => evaluator.start?.(signal)),
    fingerprint: (given) => call(given, (evaluator, signal) => evaluator.fingerprint?.(signal) ?? null),
    inspect: (config, given) => call(given, (evaluator, signal) => evaluator.inspect?.(config, signal) ?? {}),
    evaluate: (job, given) => call(given, (evaluator, signal) => evaluator.evaluate(job, signal)),
    retryNow: () => opened?.retryNow?.(),
    capacity: () => opened?.capacity?.(),
    queueStatus: () => opened?.queueStatus?.(),
    async close() {
      closing.abort(new EvaluatorUnavailable('The evaluator is closed.'));
      await Promise.allSettled(inFlight);
      await opened?.close?.();
    },
  };
}
