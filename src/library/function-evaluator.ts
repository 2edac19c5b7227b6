import { unlessAborted } from '../base/abort';
import { messageOf } from '../base/wording';
import type { Evaluator, Task } from '../evaluators/evaluator';
import { failed, readResult } from '../evaluators/result';
import { inSlot } from '../evaluators/slots';
import type { Config } from '../problem/schema';
import { hashOf } from '../run/setup/fingerprint';

export type MeasureFunction = (
  config: Config,
  job: { signal: AbortSignal; seed: number; slot: number },
) => unknown;

/** A plain function as an evaluator. After an abort, nothing waits for a function that goes on. */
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
    async evaluate({ config, seed }, given) {
      // Quick functions would otherwise never let a timer, a click or an abort in.
      await new Promise((resolve) => setTimeout(resolve));
      // Node prints a warning once more than ten listeners wait on one signal, so each job has its own.
      const signal = AbortSignal.any([given]);
      signal.throwIfAborted();
      try {
        const result = inSlot((slot) => measure(structuredClone(config), { signal, seed: seed >>> 0, slot }));
        return readResult(await unlessAborted(result, signal), objectives, requirements);
      } catch (error) {
        signal.throwIfAborted();
        return failed('evaluate', messageOf(error));
      }
    },
  };
}
