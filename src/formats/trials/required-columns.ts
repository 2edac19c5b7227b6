import { counted, listOf, quote } from '../../base/wording';
import { failed } from '../../evaluators/result';
import { describeMisses, requiredMetrics, unmetBy, type Requirement } from '../../problem/requirements';
import type { Problem } from '../../problem/schema';
import { numbersOf, type Outcome } from '../../run/candidate';
import { columnIndex, quantityIndex } from '../table/columns';
import type { Table } from '../table/table';

/** The column of a number that a requirement limits, and the name that the number gets in a result. */
export interface RequiredColumn {
  readonly name: string;
  readonly column: number;
}

/** Finds the columns of the problem's required numbers that are no objectives. `used` are those that are taken. */
export function requiredColumns(
  table: Table,
  problem: Problem,
  used: ReadonlySet<number>,
): { columns: RequiredColumn[]; notes: string[] } {
  const free = { columns: table.columns.map((name, index) => (used.has(index) ? '' : name)) };
  const notes: string[] = [];
  const columns = requiredMetrics(problem).flatMap((name) => {
    // The CSV export gives a metric this prefix if its name is taken.
    const column = columnIndex(free, `metric_${name}`) ?? quantityIndex(free, { name });
    if (column !== undefined) return { name, column };
    notes.push(`There is no column ${quote(name)}, so every trial misses the requirement on it.`);
    return [];
  });
  return { columns, notes };
}

/**
 * Fails each trial that would be eligible although it breaks one of `foreign`, which are the constraints of its study
 * that the problem does not have. They can't become requirements, since the problem's evaluator does not report them.
 */
export function failForeignMisses(
  outcomes: readonly Outcome[],
  foreign: readonly Requirement[],
  { requirements = [] }: Problem,
): { outcomes: Outcome[]; notes: string[] } {
  const checked = outcomes.map((outcome) => {
    if (outcome.status !== 'valid' || foreign.length === 0) return outcome;
    const values = numbersOf(outcome);
    const misses = unmetBy(requirements, values).length === 0 && describeMisses(foreign, values);
    return misses ? failed('evaluate', `the trial breaks a constraint of the study: ${misses}`) : outcome;
  });
  const count = checked.filter((outcome, row) => outcome !== outcomes[row]).length;
  const names = listOf(foreign.map(({ name }) => name));
  const note = `The study's constraints fail ${counted(count, 'trial')}, since the problem has no requirement on ${names}.`;
  return { outcomes: checked, notes: count > 0 ? [note] : [] };
}
