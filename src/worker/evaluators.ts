import type { OpenEvaluator } from '../evaluators/evaluator';
import { openEvaluator } from '../evaluators/open';
import { identityOf, servedEvaluator, servedQueue } from '../evaluators/served/evaluator';
import { SYSTEM_CLOCK } from '../models/clock';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { spawnJavaScript } from './sandbox-host';

let serveToken = '';

export function setServeToken(token: string): void {
  serveToken = token;
}

/** The problem's evaluator, as the page reaches it. */
export function openInPage(problem: Problem): OpenEvaluator {
  const { origin } = location;
  const server = { origin, token: serveToken };
  const advice = `It must also allow this page by CORS: the origin ${origin}, and the headers Content-Type and Idempotency-Key.`;
  return openEvaluator(problem, {
    spawnJavaScript,
    loadPython: async () => (await import('./python/host')).loadPython(),
    networkFor: () => ({ clock: SYSTEM_CLOCK, advice }),
    openMachineKind: () =>
      servedEvaluator(identityOf(problem), server, factsOf(problem.evaluator).inspects?.(problem.evaluator)),
    connectQueue: serveToken ? () => servedQueue(problem, server) : undefined,
  });
}
