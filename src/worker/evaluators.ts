import { openEvaluator, type OpenEvaluator } from '../evaluators/open';
import type { Problem } from '../problem/schema';
import { spawnSandbox } from './sandbox-host';

/** The problem's evaluator, as the page reaches it. */
export function openInPage(problem: Problem): OpenEvaluator {
  return openEvaluator(problem, spawnSandbox, {
    python: async (spec, task) => (await import('./python/open')).openPython(spec, task),
  });
}
