import { concurrencyOf } from '../../problem/evaluator';
import type { PromptProblem } from '../../problem/prompt/schema';
import { FORMAT_VERSION } from '../../run/events';
import type { RowResult } from '../../run/evolution/records';
import { idsOf, rowById } from '../../run/evolution/state';
import { newRunId } from '../../run/id';
import { Journal, memoryLog } from '../../run/journal';
import type { Settings } from '../../run/settings';
import { inParallel } from '../parallel';
import { studioFor, type Models, type Studio } from './context';
import { measure } from './measure';

export interface TriedRow {
  readonly row: string;
  readonly result: RowResult;
}

/** Scores the seed on three training rows, outside any run. Rejects if a model or the evaluator can't be reached. */
export async function tryRows(
  problem: PromptProblem,
  settings: Settings,
  parts: Models & Pick<Studio, 'evaluator' | 'signal' | 'now'>,
): Promise<TriedRow[]> {
  const { evaluator, signal, now } = parts;
  const created = {
    seq: 0,
    time: now(),
    type: 'run-created',
    format: FORMAT_VERSION,
    id: newRunId(),
    problem,
    settings,
  } as const;
  const journal = new Journal([created], memoryLog(), now);
  const studio = studioFor(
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
