import { newId } from '../../../base/id';
import { inParallel } from '../../../base/parallel';
import { concurrencyOf } from '../../../problem/evaluators/kinds';
import { FORMAT_VERSION } from '../../../run/log/events';
import { Journal, memoryLog } from '../../../run/log/journal';
import type { Settings } from '../../../run/settings/settings';
import { promptContext, type Models, type PromptContext } from '../context';
import type { PromptProblem } from '../problem/schema';
import type { RowResult } from '../state/records';
import { idsOf, rowById } from '../state/state';
import { measure } from './measure';

export interface TriedRow {
  readonly row: string;
  readonly result: RowResult;
}

/** Scores the seed on three training rows, outside any run. Rejects if a model or the evaluator can't be reached. */
export async function tryRows(
  problem: PromptProblem,
  settings: Settings,
  parts: Models & Pick<PromptContext, 'evaluator' | 'signal' | 'now'>,
): Promise<TriedRow[]> {
  const { evaluator, signal, now } = parts;
  const created = {
    seq: 0,
    time: now(),
    type: 'run-created',
    format: FORMAT_VERSION,
    id: newId(),
    problem,
    settings,
  } as const;
  const journal = new Journal([created], memoryLog(), now);
  const studio = promptContext(
    {
      state: journal.state,
      record: (event) => journal.record(event),
      now,
      signal,
      evaluator,
      beforeWork: () => undefined,
    },
    parts,
  );
  await evaluator.start(signal);
  const tried: TriedRow[] = [];
  const tasks = idsOf(problem, 'train')
    .slice(0, 3)
    .map((row, index) => async () => {
      tried[index] = { row, result: await measure(studio, 0, problem.components, rowById(problem, row)) };
    });
  await inParallel(tasks, concurrencyOf(journal.state.problem.evaluator, settings.concurrency));
  return tried;
}
