import { asText, own, type Json } from '../../base/json';
import { nearest, quote } from '../../base/wording';
import type { Answers, Question, Remarks } from './questions';
import { TableError, type Table } from './table';
import { conversion, isUnit, splitUnit } from './notation/units';

/** One value for each row, and null where it is empty or marked as missing. */
export interface ColumnValues<Value extends Json = Json> extends Remarks {
  readonly values: readonly (Value | null)[];
}

/** Every cell as it is written. */
export function textsIn(table: Table, index: number): (string | null)[] {
  return table.rows.map(({ cells }) => {
    const cell = cells[index] ?? null;
    // Our exports put an apostrophe before a text that a spreadsheet would run.
    if (typeof cell === 'string' && table.separator !== null)
      return cell.replace(/^'(?='*(?:\s*[=+\-@＝＋－＠]|[\t\r\n]))/, '');
    return cell === null ? null : asText(cell);
  });
}

/** The objective, required number or parameter that a column is read for. */
export interface Quantity {
  readonly name: string;
  readonly unit?: string;
  /** The most that it can be, where that is known. */
  readonly high?: number;
  /** Whether it is a parameter, whose sizes go in steps of 1,024, as they do in config files. */
  readonly isSetting?: boolean;
}

/** A quantity's unit, which may also stand in its name. */
export function unitOf({ name, unit }: Quantity): string | undefined {
  const named = splitUnit(name).unit;
  return unit ?? (named && isUnit(named) ? named : undefined);
}

/** As `columnIndex`, but also finds `latency_s` for a latency in another unit of time. */
export function quantityIndex(table: Pick<Table, 'columns'>, quantity: Quantity): number | undefined {
  const wanted = unitOf(quantity);
  const columns = table.columns.map((column) => {
    const { stem, unit } = splitUnit(column);
    return wanted && (unit === undefined || conversion(unit, wanted)) ? stem : '';
  });
  return columnIndex(table, quantity.name) ?? columnIndex({ columns }, splitUnit(quantity.name).stem);
}

/** As `quantityIndex`, but throws a `TableError` if there is no such column. */
export function findQuantity(table: Pick<Table, 'columns'>, quantity: Quantity): number {
  return quantityIndex(table, quantity) ?? findColumn(table, quantity.name);
}

/** The index of the column with this name, whatever its letter case, its spacing or a unit after it. */
export function columnIndex({ columns }: Pick<Table, 'columns'>, name: string): number | undefined {
  const plain = (text: string): string => text.normalize('NFKC').trim().toLowerCase();
  const bare = (text: string): string =>
    plain(text)
      .replace(/\s*[([].*[)\]]$|[+-]$/, '')
      .replace(/[\s_-]+/g, ' ');
  for (const form of [(text: string) => text, plain, bare]) {
    const [index, other] = [...columns.keys()].filter((at) => form(columns[at] ?? '') === form(name));
    if (index !== undefined) return other === undefined ? index : undefined;
  }
  return undefined;
}

/** As `columnIndex`, but throws a `TableError` with the nearest name if there is no such column. */
export function findColumn(table: Pick<Table, 'columns'>, name: string): number {
  const index = columnIndex(table, name);
  if (index !== undefined) return index;
  const closest = nearest(name, table.columns);
  throw new TableError(`There is no column ${quote(name)}. The nearest is ${quote(closest)}.`);
}

/** The table with other names for its columns. A unit that stood in a column's old name is kept. */
export function withColumnsRenamed(table: Table, columns: readonly string[]): Table {
  const units = table.columns.flatMap((old, index) => {
    const name = columns[index] ?? old;
    const unit = own(table.units ?? {}, old) ?? (name === old ? undefined : unitOf({ name: old }));
    return unit === undefined ? [] : [[name, unit] as const];
  });
  return { ...table, columns, units: Object.fromEntries(units) };
}

/** What the user has said of a column, under any name that finds it. */
export function answerFor<Answer>(
  table: Pick<Table, 'columns'>,
  index: number,
  answers: Readonly<Record<string, Answer>> = {},
): Answer | undefined {
  return Object.entries(answers).findLast(([name]) => columnIndex(table, name) === index)?.[1];
}

/** Throws a `TableError` if an answer names a column that the table does not have. */
export function checkAnswers(table: Pick<Table, 'columns'>, { readAs, failedIf }: Answers): void {
  for (const name of Object.keys({ ...readAs, ...failedIf })) findColumn(table, name);
}

export function isAnswered(question: Question, answers: Answers): boolean {
  if (question.option === 'summaryRows') return answers.summaryRows !== undefined;
  const table = { columns: [question.column] };
  return Object.keys(answers[question.option] ?? {}).some((name) => columnIndex(table, name) === 0);
}
