import { openEvaluator, type OpenEvaluator } from '../evaluators/open';
import type { Problem } from '../problem/schema';
import { spawnSandbox } from './sandbox-host';

/** The problem's evaluator, as the command line reaches it. */
export function openOnMachine(problem: Problem): OpenEvaluator {
  return openEvaluator(problem, spawnSandbox, {
    python: async (spec, task) => (await import('./python/open')).openPython(spec, task),
    url: async (spec, task) => (await import('./url')).openUrl(spec, task),
    command: async (spec, task) => (await import('./command/open')).openCommand(spec, task),
  });
}
