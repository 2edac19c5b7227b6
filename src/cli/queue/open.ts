import { inspectNothing } from '../../evaluators/evaluator';
import { lazily } from '../../evaluators/lazily';
import { asEvaluated, type OpenEvaluator } from '../../evaluators/open';
import { slotsIn, type Crew } from '../../evaluators/workers';
import type { Problem } from '../../problem/schema';
import { say } from '../terminal';
import type { Dispatcher } from './dispatcher';

export interface OpenQueue extends OpenEvaluator {
  /** Null until the evaluator has started. */
  readonly crew: () => Crew | null;
}

/** The same parts, but with workers to measure. What is free to check is still checked here. BullMQ loads at the start. */
export function throughQueue(local: OpenEvaluator, problem: Problem, url: URL): OpenQueue {
  let dispatcher: Dispatcher | undefined;
  const remote = lazily(async () => {
    const opened = await (
      await import('./dispatcher')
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
