import type { OpenEvaluator } from '../evaluators/evaluator';
import { openEvaluator } from '../evaluators/open';
import { identityOf, servedEvaluator } from '../evaluators/served/evaluator';
import { throughServedQueue } from '../evaluators/served/queue';
import { SYSTEM_CLOCK } from '../models/clock';
import type { Problem } from '../problem/schema';
import { spawnSandbox } from './sandbox-host';

let serveToken = '';

export function setServeToken(token: string): void {
  serveToken = token;
}

/** The problem's evaluator, as the page reaches it. */
export function openInPage(problem: Problem): OpenEvaluator {
  const { origin } = location;
  const served = { origin, token: serveToken };
  const local = openEvaluator(problem, spawnSandbox, {
    python: async () => (await import('./python/host')).pythonThreads(),
    url: async (spec, task) =>
      (await import('../evaluators/service/evaluator')).serviceEvaluator(spec, task, {
        clock: SYSTEM_CLOCK,
        advice: `It must also allow this page by CORS: the origin ${origin}, and the headers Content-Type and Idempotency-Key.`,
      }),
    command: (spec, task) => Promise.resolve(servedEvaluator(identityOf(spec, task), served)),
  });
  return serveToken ? throughServedQueue(local, problem, served) : local;
}
