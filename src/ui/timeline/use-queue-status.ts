import { useEffect, useState } from 'react';
import { fingerprintOf } from '../../evaluators/queue/fingerprint';
import type { QueueStatus } from '../../evaluators/queue/status';
import { fetchQueueStatus, QUEUE_POLL_MS } from '../../evaluators/served/evaluator';
import type { Problem } from '../../problem/schema';
import { serveToken } from '../../worker/serve-token';

/** The workers that `paretoscope serve --queue` has for this problem, kept up to date. Null without any queue. */
export function useQueueStatus(problem: Problem): QueueStatus | null {
  const [status, setStatus] = useState<QueueStatus | null>(null);
  useEffect(() => {
    const server = { origin: location.origin, token: serveToken() };
    if (!server.token) return undefined;
    const fingerprint = fingerprintOf(problem);
    let [timer, wanted]: [number | undefined, boolean] = [undefined, true];
    const poll = async (): Promise<void> => {
      const found = await fetchQueueStatus(server);
      if (!wanted) return;
      setStatus(found?.fingerprint === fingerprint ? found : null);
      if (found) timer = window.setTimeout(() => void poll(), QUEUE_POLL_MS);
    };
    void poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [problem]);
  return status;
}
