import { optimize } from '../../src/library';
import type { Problem } from '../../src/library/api';
import { rowOf, STEPS, type Finished, type Task } from './tasks';

/** Replays the task's curves for the built-in proposer, one evaluation at a time, until the steps are spent. */
export async function ours(
  task: Task,
  seed: number,
  budget: number,
  earlyStopping: boolean,
): Promise<Finished[]> {
  const problem: Problem = {
    name: task.name,
    parameters: Object.fromEntries(
      Object.entries(task.grid).map(([name, choices]) => [name, { type: 'categorical', choices }]),
    ),
    objectives: ['loss', 'size'].slice(0, task.objectives).map((name) => ({ name, goal: 'min' })),
    steps: STEPS,
    evaluator: { noisy: false },
  };
  const enough = new AbortController();
  const finished: Finished[] = [];
  let spent = 0;
  await optimize(problem, {
    seed,
    budget,
    earlyStopping,
    concurrency: 1,
    performanceInsights: false,
    signal: enough.signal,
    async evaluate(config, job) {
      const row = rowOf(task, config);
      const [curve, size] = [task.curves[row]!, task.sizes[row]!];
      for (const [index, loss] of curve.entries()) {
        if (++spent > budget) enough.abort();
        await job.report(index + 1, { loss, size });
        if (job.signal.aborted) return { loss, size };
      }
      finished.push({ row, spent });
      return { loss: curve.at(-1)!, size };
    },
  });
  return finished;
}
