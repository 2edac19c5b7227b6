import { messageOf } from '../base/wording';
import { EvaluatorUnavailable, type Closable } from './evaluator';

/** An evaluator whose code is loaded when it is first used. If that fails, the next use tries again. */
export function lazily(open: () => Promise<Closable>): Closable {
  let opening: Promise<Closable> | undefined;
  let opened: Closable | undefined;

  async function ready(): Promise<Closable> {
    try {
      return (opened ??= await (opening ??= open()));
    } catch (error) {
      opening = undefined;
      if (error instanceof EvaluatorUnavailable) throw error;
      throw new EvaluatorUnavailable(`The evaluator could not be opened: ${messageOf(error)}`);
    }
  }

  return {
    start: async (signal) => (await ready()).start(signal),
    inspect: async (config, signal) => (await ready()).inspect(config, signal),
    evaluate: async (job, signal) => (await ready()).evaluate(job, signal),
    retryNow: () => opened?.retryNow?.(),
    capacity: () => opened?.capacity?.(),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}
