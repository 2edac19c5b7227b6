import type { CommandOptions } from '../evaluators/command/node/evaluator';
import type { Evaluator, OpenEvaluator } from '../evaluators/evaluator';
import { nodeHost } from '../evaluators/node/open';
import { openEvaluator } from '../evaluators/open';
import type { Problem } from '../problem/schema';
import { say } from './output/terminal';

/** The problem's evaluator, as the command line reaches it. */
export function openOnMachine(problem: Problem, options: CommandOptions, queue?: URL): OpenEvaluator {
  return openEvaluator(problem, {
    ...nodeHost(options),
    connectQueue: queue && (() => connect(queue, problem)),
  });
}

async function connect(url: URL, problem: Problem): Promise<Evaluator> {
  const { queueEvaluator } = await import('../evaluators/queue/node/evaluator');
  return queueEvaluator(url, problem, (line) => say(`queue: ${line}`));
}
