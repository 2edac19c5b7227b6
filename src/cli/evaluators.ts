import type { CommandOptions } from '../evaluators/command/node/evaluator';
import type { OpenEvaluator } from '../evaluators/evaluator';
import { openEvaluator } from '../evaluators/open';
import { throughQueue, type OpenQueue } from '../evaluators/queue/evaluator';
import { spawnPython, spawnSandbox } from '../evaluators/sandbox/node/spawn';
import type { Problem } from '../problem/schema';

/** The problem's evaluator, as the command line reaches it. */
export function openOnMachine(
  problem: Problem,
  options: CommandOptions,
  queue?: URL,
): OpenEvaluator | OpenQueue {
  const local = openEvaluator(problem, spawnSandbox, {
    python: () => Promise.resolve(spawnPython),
    url: async (spec, task) => (await import('../evaluators/service/node/network')).openService(spec, task),
    command: async (spec, task) =>
      (await import('../evaluators/command/node/evaluator')).commandEvaluator(spec, task, options),
  });
  return queue ? throughQueue(local, problem, queue) : local;
}
