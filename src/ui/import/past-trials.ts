import { quote } from '../../base/wording';
import { TableError } from '../../formats/table/table';
import { forProblem } from '../../formats/trials/convert';
import { readSheet } from '../../formats/trials/read';
import type { Sheet } from '../../formats/trials/sheet';
import type { Problem } from '../../problem/schema';
import type { Trial, Trials } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import type { TableSource } from './source';

/** What a new run starts from: a table, or trials that have been read already. */
export type PastTrials = TableSource | Trials;

export type TableAttempt<Value> =
  { readonly value: Value; readonly error?: never } | { readonly error: TableError; readonly value?: never };

export function attemptTable<Value>(read: () => Value): TableAttempt<Value> {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof TableError) return { error };
    throw error;
  }
}

const sheets = new WeakMap<TableSource, TableAttempt<Sheet>>();

export function sheetOf(source: TableSource): TableAttempt<Sheet> {
  const sheet = sheets.get(source) ?? attemptTable(() => readSheet(source.input, source.options));
  sheets.set(source, sheet);
  return sheet;
}

export interface MatchedTrials {
  readonly trials?: Trials;
  readonly notes: readonly string[];
  readonly error?: TableError;
}

export function matchTrials(past: PastTrials, problem: Problem): MatchedTrials {
  if ('trials' in past) {
    const valid = past.trials.find(({ outcome }) => outcome.status === 'valid')?.outcome;
    const lacking = problem.objectives.find(
      ({ name }) => valid?.status === 'valid' && !Object.hasOwn(valid.objectives, name),
    );
    return lacking
      ? { notes: [], error: new TableError(`They have no results for ${quote(lacking.name)}.`) }
      : { trials: past, notes: [] };
  }
  const sheet = sheetOf(past);
  const { value, error } = sheet.error ? sheet : attemptTable(() => forProblem(sheet.value, problem));
  return error
    ? { error, notes: [] }
    : { trials: { source: past.source, trials: value.trials }, notes: value.notes };
}

/** What a run has measured, for another to start from. */
export function trialsOf({ candidates }: RunState): Trial[] {
  return candidates.flatMap((candidate): Trial[] => {
    const trial = { config: candidate.config, place: `candidate ${candidate.id}` };
    const feedback = candidate.feedback ?? undefined;
    if (candidate.status === 'valid') {
      return [
        {
          ...trial,
          outcome: {
            status: 'valid',
            objectives: candidate.objectives,
            metrics: candidate.metrics,
            feedback,
          },
        },
      ];
    }
    // What was refused is free to check again, under what may be other constraints.
    const measured = candidate.status === 'failed' && candidate.measurements.length > 0;
    return measured
      ? [{ ...trial, outcome: { status: 'failed', failure: candidate.failure, feedback } }]
      : [];
  });
}
