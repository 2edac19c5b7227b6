import { lazily } from '../evaluators/lazily';
import { asEvaluated, type OpenEvaluator } from '../evaluators/open';
import { fingerprintOf, slotsIn } from '../evaluators/queue/workers';
import { crewAt, servedEvaluator, type Served } from '../evaluators/served/evaluator';
import type { Problem } from '../problem/schema';

const LOOK_MS = 1000;

/** The same parts, but measured by workers if `paretoscope serve` has a queue for this very problem. */
export function throughServedQueue(local: OpenEvaluator, problem: Problem, served: Served): OpenEvaluator {
  const chosen = lazily(async () => {
    let crew = await crewAt(served);
    if (crew?.fingerprint !== fingerprintOf(problem))
      return { ...local.evaluator, close: () => Promise.resolve() };
    const remote = servedEvaluator(crew.fingerprint, served);
    const timer = setInterval(() => void crewAt(served).then((latest) => (crew = latest)), LOOK_MS);
    return {
      ...remote,
      ...('language' in asEvaluated(problem).evaluator && {
        inspect: local.evaluator.inspect.bind(local.evaluator),
      }),
      capacity: () => (crew ? slotsIn(crew) : 0),
      close() {
        clearInterval(timer);
        return remote.close();
      },
    };
  });
  return {
    ...local,
    evaluator: chosen,
    async close() {
      await Promise.all([chosen.close(), local.close()]);
    },
  };
}
