import { LIMITS } from '../../base/limits';
import { counted, quote } from '../../base/wording';
import { failed, readResult } from '../../evaluators/result';
import type { Objective } from '../../problem/schema';
import type { Outcome } from '../../run/candidate';
import { answerFor, checkAnswers, textsIn, type Quantity } from '../table/columns';
import { failuresIn, unendedIn } from '../table/failures';
import { describeOther, numbersIn, type Numbers } from '../table/quantities';
import { remarksOf, type Answers, type Remarks } from '../table/questions';
import { attemptTable, lineNumbersOf, TableError, type Table } from '../table/table';
import type { RequiredColumn } from './required-columns';
import type { ColumnRole, Sheet } from './sheet';

export interface ObjectiveColumn {
  readonly objective: Objective;
  readonly column: number;
  /** What its numbers are converted for. An objective that is made of the column takes them as they are. */
  readonly wanted?: Quantity;
}

interface Outcomes extends Required<Remarks> {
  readonly outcomes: readonly Outcome[];
  /** The unit of each objective's values. */
  readonly units: readonly (string | undefined)[];
}

/** The roles, with every column that the user has given values of failure as a column of failures. */
export function withAnsweredRoles(
  table: Table,
  roles: readonly ColumnRole[],
  answers: Answers,
): ColumnRole[] {
  checkAnswers(table, answers);
  return roles.map((role, index) => (answerFor(table, index, answers.failedIf) ? 'failure' : role));
}

/** Leaves out the trials whose status says that they have yet to end, since those did not fail. */
export function withoutUnended(sheet: Sheet, roles: readonly ColumnRole[]): Sheet {
  const { table, trials } = sheet;
  const unended = new Set(
    roles.flatMap((role, index) => (role === 'failure' ? unendedIn(table, index) : [])),
  );
  if (unended.size === 0) return sheet;
  if (unended.size === trials.length) throw new TableError('By its status, no trial has ended.');
  const note = `${lineNumbersOf(table.rows.filter((_, row) => unended.has(row)))}: left out, since the status says that the trial has not ended.`;
  const rows = table.rows.filter((_, row) => !unended.has(row));
  return {
    ...sheet,
    table: { ...table, rows, notes: [...table.notes, note] },
    trials: trials.filter((_, row) => !unended.has(row)),
  };
}

/** Reads each row's result. An objective that is empty or no finite number makes it a failure, and never a zero. */
export function outcomesIn(
  { table, trials }: Sheet,
  measured: readonly ObjectiveColumn[],
  roles: readonly ColumnRole[],
  required: readonly RequiredColumn[],
  answers: Answers,
): Outcomes {
  if (trials.length > LIMITS.candidates) {
    const limit = counted(LIMITS.candidates, 'candidate');
    throw new TableError(`It has ${counted(trials.length, 'trial')}, and the limit is ${limit} in a run.`);
  }
  const columnsWith = (wanted: ColumnRole): number[] =>
    [...roles.keys()].filter((index) => roles[index] === wanted);
  const objectives = measured.map(({ objective: { name }, column, wanted }) => ({
    name,
    ...numbersIn(table, column, wanted, answers),
  }));
  // A metric is only shown, so a column that is not all numbers is no reason to refuse the table.
  const shown = columnsWith('metric')
    .filter((column) => !required.some((one) => one.column === column))
    .map((column) => ({
      name: table.columns[column] ?? '',
      values: attemptTable(() => numbersIn(table, column, undefined, answers)).value?.values ?? [],
    }));
  // A required number decides the front, so a column in doubt is asked about as an objective's is.
  const limited = required.map(({ name, column }) => ({
    name,
    ...numbersIn(table, column, { name }, answers),
  }));
  const metrics = [...shown, ...limited];
  const [feedback] = columnsWith('feedback').map((column) => textsIn(table, column));
  const lackingIn = (row: number): (typeof objectives)[number] | undefined =>
    objectives.find(({ others }) => others.has(row)) ?? objectives.find(({ values }) => values[row] === null);
  const failures = columnsWith('failure').map((column) =>
    failuresIn(table, column, answers, (row) => lackingIn(row) !== undefined),
  );
  const wanted = measured.map(({ objective }) => objective);

  const outcomes = trials.map(({ failure }, row) => {
    if (failure) return failed('evaluate', failure);
    const valuesOf = (columns: typeof metrics): Record<string, number | null | undefined> =>
      Object.fromEntries(columns.map(({ name, values }) => [name, values[row]]));
    const lacking = lackingIn(row);
    const text = lacking?.others.get(row);
    const cause =
      lacking &&
      (text ? describeOther(lacking.name, text) : `${lacking.name} is empty or not a finite number`);
    const error = failures.flatMap(({ values }) => values[row] ?? []).join(': ') || cause;
    const result = { ...valuesOf(objectives), metrics: valuesOf(metrics), feedback: feedback?.[row] };
    const outcome = readResult(result, wanted, required);
    return error
      ? { ...failed('evaluate', error), ...(outcome.feedback && { feedback: outcome.feedback }) }
      : outcome;
  });
  const notes = [
    ...objectives.flatMap((one) => othersNote(table, one, 'the trial counts as failed')),
    ...limited.flatMap((one) => othersNote(table, one, 'the trial misses its requirement')),
  ];
  return {
    outcomes,
    units: objectives.map(({ unit }) => unit),
    ...remarksOf(...objectives, ...limited, { notes }, ...failures),
  };
}

function othersNote({ rows }: Table, { name, others }: Numbers & { name: string }, effect: string): string[] {
  const [first] = others.values();
  const lines = lineNumbersOf(rows.filter((_, row) => others.has(row)));
  const example = `${others.size > 1 ? 'a cell such as ' : ''}${quote(first)}`;
  return first === undefined ? [] : [`${lines}: ${example} in ${quote(name)} is no number, so ${effect}.`];
}
