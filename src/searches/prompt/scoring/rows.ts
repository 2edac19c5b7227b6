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
  studio: PromptContext,
  candidate: number,
  rows: readonly string[],
  room = roomToSearch(studio),
): Promise<void> {
  const { state, evolution, record, signal } = studio;
  const open = unscored(evolution, candidate, rows);
  if (open.length > Math.max(0, room)) throw budgetStop(studio);
  const { owner } = promptById(evolution, candidate);
  const tasks = open.map((row) => async () => {
    signal.throwIfAborted();
    studio.beforeWork();
    const result = await measure(studio, owner, configOf(state, candidate), rowById(evolution.problem, row));
    await record({ type: 'row-scored', generation: current(evolution).index, candidate, row, result });
    if (result.error && state.settings.stopOnFailure) {
      const { source, message } = result.error;
      throw new RunStop(
        'failure',
        `Row ${row} had an error from ${ERROR_SOURCES[source]}, and the run is set to pause then: ${message}`,
      );
    }
  });
  await inParallel(tasks, inFlightFor(studio.evaluator, state));
}
