import { quote } from '../../base/wording';
import { failed, readResult, textOf } from '../../evaluators/result';
import type { Objective } from '../../problem/schema';
import type { Outcome } from '../../run/candidate';
import { numbersIn, textsIn, type ColumnValues } from '../table/columns';
import { TableError, type Table } from '../table/table';
import { SUCCESS } from './guess';
import type { ColumnRole } from './sheet';

export interface ObjectiveColumn {
  readonly objective: Objective;
  readonly column: number;
}

/** Each row's result. An objective that is empty, a word or not finite makes it a failure, and never a zero. */
export function outcomesIn(
  table: Table,
  measured: readonly ObjectiveColumn[],
  roles: readonly ColumnRole[],
): { outcomes: Outcome[]; notes: string[] } {
  const columnsWith = (wanted: ColumnRole): number[] =>
    [...roles.keys()].filter((index) => roles[index] === wanted);
  const words = new Map<number, string>();
  const objectives = measured.map(({ objective: { name }, column }) => {
    const numbers = numbersIn(table, column, (row, text) =>
      words.set(row, words.get(row) ?? `${name} is ${quote(text)}`),
    );
    return { name, ...numbers };
  });
  const metrics = columnsWith('metric').map((column) => ({
    name: table.columns[column] ?? '',
    ...leniently(table, column),
  }));
  const [feedback] = columnsWith('feedback').map((column) => textsIn(table, column));
  const verdicts = columnsWith('failure').map((column) => failuresIn(table, column));
  const wanted = measured.map(({ objective }) => objective);

  const outcomes = table.rows.map((_, row) => {
    const valuesOf = (columns: typeof metrics): Record<string, number | null | undefined> =>
      Object.fromEntries(columns.map(({ name, values }) => [name, values[row]]));
    const lacking = objectives.find(({ values }) => values[row] === null);
    const error =
      verdicts
        .map((texts) => texts[row])
        .filter(Boolean)
        .join(': ') ||
      (words.get(row) ?? (lacking && `${lacking.name} is empty or not a finite number`));
    const result = { ...valuesOf(objectives), metrics: valuesOf(metrics), feedback: feedback?.[row] };
    const outcome = readResult(result, wanted);
    return error
      ? { ...failed('evaluate', error), ...(outcome.feedback && { feedback: outcome.feedback }) }
      : outcome;
  });
  return { outcomes, notes: objectives.flatMap(({ notes }) => notes) };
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

/** A metric is only shown, so a column that is not all numbers is no reason to refuse the table. */
function leniently(table: Table, column: number): ColumnValues<number> {
  try {
    return numbersIn(table, column, () => undefined);
  } catch (error) {
    if (error instanceof TableError) return { values: [], notes: [] };
    throw error;
  }
}
