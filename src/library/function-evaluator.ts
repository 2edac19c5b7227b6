import { messageOf } from '../base/wording';
import { inspectNothing, type Evaluator } from '../evaluators/evaluator';
import { failed, readResult } from '../evaluators/result';
import type { Config, Objective } from '../problem/schema';

export type Measuring = (
  config: Config,
  job: { readonly signal: AbortSignal; readonly seed: number },
) => unknown;

/** A plain function as an evaluator. One that ignores an abort is left behind. */
export function functionEvaluator(measuring: Measuring, objectives: readonly Objective[]): Evaluator {
  return {
    start: () => Promise.resolve(),
    inspect: inspectNothing,
    async evaluate({ config, seed }, shared) {
      // Quick functions would otherwise never let a timer, a click or an abort in.
      await new Promise((resolve) => setTimeout(resolve));
      const signal = AbortSignal.any([shared]);
      signal.throwIfAborted();
      const aborted = new Promise((_, reject) => signal.addEventListener('abort', reject));
      aborted.catch(() => undefined);
      try {
        return readResult(
          await Promise.race([measuring(structuredClone(config), { signal, seed: seed >>> 0 }), aborted]),
          objectives,
        );
      } catch (error) {
        signal.throwIfAborted();
        return failed('evaluate', messageOf(error));
      }
    },
  };
}
