import type { Json } from '../../problem/json';
import { nearest, quote } from '../../problem/wording';
import { TableError, type Table } from './table';

export interface ColumnOptions {
  /** `number` refuses a stray text at its line. `text` keeps every cell as it is written. */
  readonly as?: 'number' | 'text';
}

interface Values<Type extends string, Value> {
  readonly type: Type;
  /** One for each row, and null where it is empty or marked as missing. */
  readonly values: readonly (Value | null)[];
  readonly notes: readonly string[];
}

export type NumberColumn = Values<'number', number>;
export type TextColumn = Values<'text', string>;
/** A `json` column holds lists or objects. */
export type Column = NumberColumn | TextColumn | Values<'boolean', boolean> | Values<'json', Json>;

/** Reads a column as a whole, so that all of its cells have one type. Throws a `TableError`. */
export function columnValues(table: Table, index: number, options: { as: 'number' }): NumberColumn;
export function columnValues(table: Table, index: number, options: { as: 'text' }): TextColumn;
export function columnValues(table: Table, index: number, options?: ColumnOptions): Column;
export function columnValues(table: Table, index: number, { as }: ColumnOptions = {}): Column {
  const texts = table.rows.map(({ cells }) => {
    const cell = cells[index] ?? null;
    const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
    return cell === null || (as !== 'text' && /^(?:n\/?a|nan|-?inf|null|-|)$/i.test(text.trim()))
      ? null
      : text;
  });
  const stray = texts.findIndex((text) => !Number.isFinite(Number(text)));
  if (as !== 'text' && stray < 0) {
    return { type: 'number', values: texts.map((text) => (text === null ? null : Number(text))), notes: [] };
  }
  if (as === 'number') {
    throw new TableError(`${quote(texts[stray])} is not a number.`, { line: table.rows[stray]?.line });
  }
  if (as !== 'text' && texts.every((text) => text === null || /^(?:true|false)$/i.test(text))) {
    return {
      type: 'boolean',
      values: texts.map((text) => (text === null ? null : /^t/i.test(text))),
      notes: [],
    };
  }
  return { type: 'text', values: texts, notes: [] };
}

/** The index of the column with this name, whatever its letter case and padding, or undefined. */
export function columnIndex({ columns }: Pick<Table, 'columns'>, name: string): number | undefined {
  const index = columns.findIndex((other) => other.toLowerCase() === name.trim().toLowerCase());
  return index < 0 ? undefined : index;
}

/** As `columnIndex`, but throws a `TableError` with the nearest name if there is no such column. */
export function findColumn(table: Pick<Table, 'columns'>, name: string): number {
  const index = columnIndex(table, name);
  if (index !== undefined) return index;
  throw new TableError(
    `There is no column ${quote(name)}. The nearest is ${quote(nearest(name, table.columns))}.`,
  );
}
