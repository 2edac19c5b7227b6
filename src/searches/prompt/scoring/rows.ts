import { inParallel } from '../../../base/parallel';
import { inFlightFor } from '../../../evaluators/evaluator';
import type { Config } from '../../../problem/schema';
import { RunStop } from '../../../run/limits/stop';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';
import { budgetStop, roomToSearch } from '../ceilings';
import { current, type PromptContext } from '../context';
import { promptById, rowById, unscored } from '../state/state';
import { ERROR_SOURCES } from '../wording';
import { measure } from './measure';

export function configOf(state: RunState, id: number): Config {
  return candidateById(state, id)?.config ?? {};
}

/**
 * Scores a candidate on those of the rows that it has no result for, and logs each as it arrives. Every metric
 * call goes through here, and none begins unless all of them fit in `room`.
 */
export async function scoreRows(
  context: PromptContext,
  candidate: number,
  rows: readonly string[],
  room = roomToSearch(context),
): Promise<void> {
  const { state, evolution, record, signal } = context;
  const open = unscored(evolution, candidate, rows);
  if (open.length > Math.max(0, room)) throw budgetStop(context);
  const { owner } = promptById(evolution, candidate);
  const tasks = open.map((row) => async () => {
    signal.throwIfAborted();
    context.beforeWork();
    const result = await measure(context, owner, configOf(state, candidate), rowById(evolution.problem, row));
    await record({ type: 'row-scored', generation: current(evolution).index, candidate, row, result });
    if (result.error && state.settings.stopOnFailure) {
      const { source, message } = result.error;
      throw new RunStop(
        'failure',
        `Row ${row} had an error from ${ERROR_SOURCES[source]}, and the run is set to pause then: ${message}`,
      );
    }
  });
  // A row also calls a model, so the workers of a queue do not lift the run's own limit.
  const onWorkers = context.evaluator.capacity?.() !== undefined;
  await inParallel(tasks, onWorkers ? state.settings.concurrency : inFlightFor(context.evaluator, state));
}
