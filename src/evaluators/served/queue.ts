import type { Problem } from '../../problem/schema';
import type { OpenEvaluator } from '../evaluator';
import { lazily } from '../lazily';
import { asEvaluated } from '../open';
import { fingerprintOf } from '../queue/fingerprint';
import { slotsIn } from '../queue/status';
import { fetchQueueStatus, servedEvaluator, type ServerAccess } from './evaluator';

const LOOK_MS = 1000;

/** The same parts, but measured by workers if `paretoscope serve` has a queue for this very problem. */
export function throughServedQueue(
  local: OpenEvaluator,
  problem: Problem,
  served: ServerAccess,
): OpenEvaluator {
  const chosen = lazily(async () => {
    let crew = await fetchQueueStatus(served);
    if (crew?.fingerprint !== fingerprintOf(problem))
      return { ...local.evaluator, close: () => Promise.resolve() };
    const remote = servedEvaluator(crew.fingerprint, served);
    const timer = setInterval(() => void fetchQueueStatus(served).then((latest) => (crew = latest)), LOOK_MS);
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
