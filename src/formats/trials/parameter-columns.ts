import { domainOf, type Parameter } from '../../problem/parameters/table';
import type { Problem } from '../../problem/schema';
import { textsIn, unitOf, type ColumnValues, type Quantity } from '../table/columns';
import { flagIn, MISSING, plainWord } from '../table/notation/marks';
import { numbersIn } from '../table/quantities';
import type { Answers } from '../table/questions';
import { parameterValuesIn } from '../table/settings';
import { withPoint } from '../table/notation/spelling';
import type { Table } from '../table/table';
import { FEW_LEVELS } from './infer';

export function quantityOf(name: string, parameter: Parameter): Quantity {
  return { name, unit: parameter.unit, high: domainOf(parameter).range?.high, isSetting: true };
}

export function quantitiesOf({ parameters }: Problem): Quantity[] {
  return Object.entries(parameters).map(([name, parameter]) => quantityOf(name, parameter));
}

/** A column's values for a parameter that exists. Its type says how the cells are read, so that is never asked. */
export function valuesFor(
  quantity: Quantity,
  parameter: Parameter,
  table: Table,
  index: number,
  answers: Answers,
): ColumnValues {
  const { range, choices, text, items, readCell } = domainOf(parameter);
  if (range ?? (choices?.numeric && unitOf(quantity))) {
    const { values, others, notes, questions } = numbersIn(table, index, quantity, answers);
    // A word stays, so that its trial fails with the reason and does not get the default.
    const wordIn = (cell?: string): string | null => (cell === undefined || MISSING.test(cell) ? null : cell);
    const read = values.map((value, row) =>
      value === null ? wordIn(others.get(row)) : atBound(value, range),
    );
    return { values: read, notes, questions };
  }
  const texts = textsIn(table, index);
  if (text ?? items) return { values: texts, notes: [] };
  const { values } = parameterValuesIn(
    table,
    index,
    choices?.numeric ? { readAs: { [table.columns[index] ?? '']: 'number' } } : {},
  );
  if (!readCell) return { values, notes: [] };
  const isSwitch = choices?.listed.every((choice) => typeof choice === 'boolean');
  const isWorded = choices?.listed.every((choice) => typeof choice !== 'number');
  return {
    values: values.map((guess, row) => {
      const cell = texts[row]?.trim() ?? null;
      // Among texts, 3.10 is not the choice "3.1". Only a whole number may have gained a ".0" on its way.
      if (isWorded && !isSwitch && cell && /^\d+[.,]\d*[1-9]\d*$/.test(plainWord(cell)))
        return readCell(withPoint(plainWord(cell)), cell);
      return (isSwitch && cell ? flagIn(cell) : undefined) ?? readCell(guess, cell);
    }),
    notes: [],
  };
}

/** A grid that a program computed may miss a bound by a rounding, as 9.999999999999999e-06 misses 1e-05. */
function atBound(value: number, range?: { readonly low: number; readonly high: number }): number {
  if (!range) return value;
  const bound = Math.min(range.high, Math.max(range.low, value));
  return Math.abs(value - bound) <= 1e-15 * Math.abs(bound) && !Number.isInteger(value) ? bound : value;
}

/** A column's values. Where a text says `null`, as our exports write that choice, the word is kept and is no gap. */
export function withNullChoices(table: Table, index: number, answers: Answers): ColumnValues {
  const read = parameterValuesIn(table, index, answers);
  if (new Set(read.values).size > FEW_LEVELS) return read;
  return {
    ...read,
    values: read.values.map((value, row) => (table.rows[row]?.cells[index] === 'null' ? 'null' : value)),
  };
}

/** The cells of a source that has typed its values itself. */
export function cellsIn({ rows }: Table, index: number): ColumnValues {
  return { values: rows.map(({ cells }) => cells[index] ?? null), notes: [] };
}
