import { newId } from '../../../base/id';
import { inParallel } from '../../../base/parallel';
import type { TryContext } from '../../../engine/context';
import { TRY_PREFIX } from '../../../evaluators/evaluator';
import { concurrencyOf } from '../../../problem/evaluators/kinds';
import { creationOf } from '../../../run/log/events';
import { Journal, memoryLog } from '../../../run/log/journal';
import type { Settings } from '../../../run/settings/settings';
import { promptContext } from '../context';
import type { PromptEvent } from '../events';
import { problemFromPrompt } from '../problem/problem';
import type { PromptProblem } from '../problem/schema';
import { PROMPT_LOG } from '../state/fold';
import type { RowResult } from '../state/records';
import { idsOf, rowById } from '../state/state';
import { measure } from './measure';
import { readingOf } from './rescore';

export interface TriedRow {
  readonly row: string;
  readonly result: RowResult;
  /** What the scorer read from the output, such as "the number 18". */
  readonly read?: string;
}

/** Scores the seed on three training rows, outside any run. Rejects if a model or the evaluator can't be reached. */
export async function tryRows(
  problem: PromptProblem,
  settings: Settings,
  parts: TryContext,
): Promise<TriedRow[]> {
  const { evaluator, signal, now } = parts;
  const created = creationOf(problemFromPrompt(problem), settings, now(), TRY_PREFIX + newId());
  const journal = new Journal<PromptEvent>(PROMPT_LOG, [created], memoryLog(), now);
  const context = promptContext({
    ...parts,
    state: journal.state,
    record: (event) => journal.record(event),
    recordDecision: (decide) => journal.recordDecision(decide),
    beforeWork: () => undefined,
  });
  await evaluator.start?.(signal);
  const tried: TriedRow[] = [];
  const tasks = idsOf(problem, 'train')
    .slice(0, 3)
    .map((row, index) => async () => {
      const result = await measure(context, 0, problem.components, rowById(problem, row));
      tried[index] = { row, result, read: readingOf(problem, row, result) };
    });
  await inParallel(tasks, concurrencyOf(journal.state.problem.evaluator, settings.concurrency));
  return tried;
}
