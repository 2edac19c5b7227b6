import { unlessAborted } from '../base/abort';
import { messageOf } from '../base/wording';
import type { Evaluator, Reporting, Task } from '../evaluators/evaluator';
import { failed, readResult } from '../evaluators/result';
import { inSlot } from '../evaluators/slots';
import type { Config } from '../problem/schema';
import { hashOf } from '../run/setup/fingerprint';

export type MeasureFunction = (
  config: Config,
  job: { signal: AbortSignal; seed: number; slot: number; report: Reporting['report'] },
) => unknown;

/**
 * A plain function as an evaluator. After a pause, nothing waits for a function that goes on. A function that is
 * stopped early keeps its place until it returns, so that no more evaluations run at once than were allowed.
 */
export function functionEvaluator(
  measure: MeasureFunction,
  { objectives, requirements }: Task,
  version?: string,
): Evaluator {
  return {
    fingerprint: () =>
      Promise.resolve({
        'the evaluate function': hashOf(String(measure)),
        ...(version !== undefined && { "the evaluator's version": hashOf(version) }),
      }),
    async evaluate({ config, seed, reporting }, given) {
      // Quick functions would otherwise never let a timer, a click or an abort in.
      await new Promise((resolve) => setTimeout(resolve));
      // Node prints a warning once more than ten listeners wait on one signal, so each job has its own.
      const signal = AbortSignal.any([given]);
      signal.throwIfAborted();
      try {
        const job = {
          signal: reporting ? AbortSignal.any([signal, reporting.stopped]) : signal,
          seed: seed >>> 0,
          report: (step: unknown, values: unknown) => reporting?.report(step, values) ?? Promise.resolve(),
        };
        const result = inSlot((slot) => measure(structuredClone(config), { ...job, slot }));
        return readResult(await unlessAborted(result, signal), objectives, requirements);
      } catch (error) {
        signal.throwIfAborted();
        return failed('evaluate', messageOf(error));
      }
    },
  };
}
