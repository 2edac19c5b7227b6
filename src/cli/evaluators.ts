import { openEvaluator, type OpenEvaluator } from '../evaluators/open';
import type { Problem } from '../problem/schema';
import type { CommandOptions } from './command/evaluator';
import { throughQueue, type OpenQueue } from './queue/open';
import { spawnPython, spawnSandbox } from './sandbox-host';

/** The problem's evaluator, as the command line reaches it. */
export function openOnMachine(
  problem: Problem,
  options: CommandOptions,
  queue?: URL,
): OpenEvaluator | OpenQueue {
  const local = openEvaluator(problem, spawnSandbox, {
    python: () => Promise.resolve(spawnPython),
    url: async (spec, task) => (await import('./service')).openService(spec, task),
    command: async (spec, task) =>
      (await import('./command/evaluator')).commandEvaluator(spec, task, options),
  });
  return queue ? throughQueue(local, problem, queue) : local;
}
