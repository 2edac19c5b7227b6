import { LIMITS } from '../../base/limits';
import { counted, quote } from '../../base/wording';
import { failed, readResult, textOf } from '../../evaluators/result';
import type { Objective } from '../../problem/schema';
import type { Outcome } from '../../run/candidate';
import { numbersIn, textsIn } from '../table/columns';
import { attemptTable, TableError, type Table } from '../table/table';
import { SUCCESS } from './guess';
import type { RequiredColumn } from './required-columns';
import type { ColumnRole, Sheet } from './sheet';

export interface ObjectiveColumn {
  readonly objective: Objective;
  readonly column: number;
}

/** Reads each row's result. An objective that is empty, a word or not finite makes it a failure, and never a zero. */
export function outcomesIn(
  { table, trials }: Sheet,
  measured: readonly ObjectiveColumn[],
  roles: readonly ColumnRole[],
  required: readonly RequiredColumn[],
): { outcomes: Outcome[]; notes: string[] } {
  if (trials.length > LIMITS.candidates) {
    const limit = counted(LIMITS.candidates, 'candidate');
    throw new TableError(`It has ${counted(trials.length, 'trial')}, and the limit is ${limit} in a run.`);
  }
  const columnsWith = (wanted: ColumnRole): number[] =>
    [...roles.keys()].filter((index) => roles[index] === wanted);
  const words = new Map<number, string>();
  const objectives = measured.map(({ objective: { name }, column }) => {
    const numbers = numbersIn(table, column, (row, text) =>
      words.set(row, words.get(row) ?? `${name} is ${quote(text)}`),
    );
    return { name, ...numbers };
  });
  // A metric is only shown, so a column that is not all numbers is no reason to refuse the table.
  const shown = columnsWith('metric')
    .filter((column) => !required.some((one) => one.column === column))
    .map((column) => ({
      name: table.columns[column] ?? '',
      values: attemptTable(() => numbersIn(table, column, () => undefined)).value?.values ?? [],
    }));
  // A required number decides the front, so a cell in doubt is refused as an objective's is.
  const limited = required.map(({ name, column }) => ({
    name,
    ...numbersIn(table, column, () => undefined),
  }));
  const metrics = [...shown, ...limited];
  const [feedback] = columnsWith('feedback').map((column) => textsIn(table, column));
  const failures = columnsWith('failure').map((column) => failuresIn(table, column));
  const wanted = measured.map(({ objective }) => objective);

  const outcomes = trials.map(({ failure }, row) => {
    if (failure) return failed('evaluate', failure);
    const valuesOf = (columns: typeof metrics): Record<string, number | null | undefined> =>
      Object.fromEntries(columns.map(({ name, values }) => [name, values[row]]));
    const lacking = objectives.find(({ values }) => values[row] === null);
    const stated = failures.flatMap((texts) => texts[row] ?? []).join(': ');
    const error =
      stated || (words.get(row) ?? (lacking && `${lacking.name} is empty or not a finite number`));
    const result = { ...valuesOf(objectives), metrics: valuesOf(metrics), feedback: feedback?.[row] };
    const outcome = readResult(result, wanted, required);
    return error
      ? { ...failed('evaluate', error), ...(outcome.feedback && { feedback: outcome.feedback }) }
      : outcome;
  });
  return { outcomes, notes: [...objectives, ...limited].flatMap(({ notes }) => notes) };
}

/** What went wrong in each row, by a column of errors or statuses. */
function failuresIn(table: Table, column: number): (string | null)[] {
  return textsIn(table, column).map((given, row) => {
    const cell = table.rows[row]?.cells[column];
    const text = (typeof cell === 'object' ? textOf(cell) : given)?.trim();
    if (!text || SUCCESS.test(text)) return null;
    return /^(?:true|yes|1)$/i.test(text) ? 'marked as failed' : text;
  });
}
