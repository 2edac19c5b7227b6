import { useEffect, useState } from 'react';
import { fingerprintOf } from '../../evaluators/queue/fingerprint';
import type { QueueStatus } from '../../evaluators/queue/status';
import { fetchQueueStatus } from '../../evaluators/served/evaluator';
import type { Problem } from '../../problem/schema';
import { serveToken } from '../../worker/serve-token';

const LOOK_MS = 1000;

/** The workers that `paretoscope serve --queue` has for this problem, kept up to date. Null without any queue. */
export function useQueueStatus(problem: Problem): QueueStatus | null {
  const [crew, setCrew] = useState<QueueStatus | null>(null);
  useEffect(() => {
    const served = { origin: location.origin, token: serveToken() };
    if (!served.token) return undefined;
    const fingerprint = fingerprintOf(problem);
    let [timer, wanted]: [number | undefined, boolean] = [undefined, true];
    const look = async (): Promise<void> => {
      const found = await fetchQueueStatus(served);
      if (!wanted) return;
      setCrew(found?.fingerprint === fingerprint ? found : null);
      if (found) timer = window.setTimeout(() => void look(), LOOK_MS);
    };
    void look();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [problem]);
  return crew;
}
