import { say } from '../../cli/output/terminal';
import type { Problem } from '../../problem/schema';
import { inspectNothing, type OpenEvaluator } from '../evaluator';
import { lazily } from '../lazily';
import { asEvaluated } from '../open';
import type { Dispatcher } from './node/client';
import { slotsIn, type QueueStatus } from './status';

export interface OpenQueue extends OpenEvaluator {
  /** Null until the evaluator has started. */
  readonly crew: () => QueueStatus | null;
}

/** The same parts, but with workers to measure. What is free to check is still checked here. BullMQ loads at the start. */
export function throughQueue(local: OpenEvaluator, problem: Problem, url: URL): OpenQueue {
  let dispatcher: Dispatcher | undefined;
  const remote = lazily(async () => {
    const opened = await (
      await import('./node/client')
    ).Dispatcher.open(url, problem, (line) => say(`queue: ${line}`));
    dispatcher = opened;
    const coded = 'language' in asEvaluated(problem).evaluator;
    return {
      start: (signal) => (coded ? local.evaluator.start(signal) : Promise.resolve()),
      inspect: (config, signal) =>
        coded ? local.evaluator.inspect(config, signal) : inspectNothing(config, signal),
      evaluate: (job, signal) => opened.evaluate(job, signal),
      capacity: () => slotsIn(opened.crew),
      close: () => opened.close(),
    };
  });
  return {
    ...local,
    evaluator: remote,
    crew: () => dispatcher?.crew ?? null,
    async close() {
      await Promise.all([remote.close(), local.close()]);
    },
  };
}
