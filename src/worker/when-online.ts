import type { OpenEvaluator } from '../evaluators/evaluator';
import { SandboxUnavailable } from '../evaluators/sandbox/pool';

const POLL_MS = 500;

/** A new sandbox thread loads its script from the page's server. Offline, that is a wait and not a failure. */
export function waitingOutOffline({ evaluator, checkConstraints, close }: OpenEvaluator): OpenEvaluator {
  return {
    evaluator: {
      ...evaluator,
      start: (signal) => whenOnline(() => evaluator.start(signal), signal),
      inspect: (config, signal) => whenOnline(() => evaluator.inspect(config, signal), signal),
      evaluate: (job, signal) => whenOnline(() => evaluator.evaluate(job, signal), signal),
    },
    checkConstraints: (configs, signal) => whenOnline(() => checkConstraints(configs, signal), signal),
    close,
  };
}

async function whenOnline<Result>(attempt: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  const isOffline = (): boolean => !navigator.onLine;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof SandboxUnavailable) || !isOffline()) throw error;
    }
    while (isOffline()) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      signal.throwIfAborted();
    }
  }
}
