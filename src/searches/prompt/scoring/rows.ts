import { inParallel } from '../../../base/parallel';
import { stopOnFailure } from '../../../engine/evaluate';
import { inFlightFor } from '../../../evaluators/evaluator';
import { budgetStop, roomToSearch } from '../budget';
import type { PromptContext } from '../context';
import { configOf, currentIteration, exampleRowsOf, promptById, rowById, unscored } from '../state/state';
import { ERROR_SOURCES } from '../wording';
import { measure } from './measure';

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
    const result = await measure(
      context,
      owner,
      configOf(state, candidate),
      rowById(evolution.problem, row),
      exampleRowsOf(evolution, owner),
    );
    await record({
      type: 'row-scored',
      generation: currentIteration(evolution).index,
      candidate,
      row,
      result,
    });
    const { error } = result;
    if (error)
      stopOnFailure(state, `Row ${row} had an error from ${ERROR_SOURCES[error.source]}`, error.message);
  });
  // Scoring a row may also call a model, so the run's concurrency holds even where a queue has more workers.
  const onWorkers = context.evaluator.capacity?.() !== undefined;
  await inParallel(tasks, onWorkers ? state.settings.concurrency : inFlightFor(context.evaluator, state));
}
