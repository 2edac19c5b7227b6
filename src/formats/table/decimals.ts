import { memoise } from '../../base/memoise';
import { quote } from '../../base/wording';
import { isAmbiguous, markShownBy, valueOf, writtenIn, type WrittenNumber } from './numbers';
import { TableError, type DecimalMark, type Table } from './table';

/** The values of a column's numbers, with one decimal mark for them all. Throws a `TableError` if that is in doubt. */
export function valuesOf(
  table: Table,
  index: number,
  written: readonly (WrittenNumber | null)[],
): { values: (number | null)[]; notes: string[] } {
  const name = quote(table.columns[index]);
  const present = written.filter((number) => number !== null);
  const shown = new Set(present.flatMap((number) => markShownBy(number) ?? []));
  const [only] = shown.size === 1 ? shown : [];
  const mark =
    table.decimal ??
    only ??
    (!present.some(isAmbiguous) ? '.' : shown.size === 0 ? markOfTable(table, present) : undefined);
  const values = written.map((number, row) => {
    const cell = table.rows[row]?.cells[index];
    if (!number || typeof cell === 'number') return typeof cell === 'number' ? cell : null;
    const own = table.decimal ?? markShownBy(number) ?? mark ?? (isAmbiguous(number) ? undefined : '.');
    const value = own && valueOf(number, own);
    if (value !== undefined) return Number.isFinite(value) ? value : null;
    const doubt = own
      ? `is no number if the decimal mark is ${quote(own)}`
      : `could be ${valueOf(number, '.')} or ${valueOf(number, ',')}. Say which mark is the decimal one`;
    throw new TableError(`${quote(cell)} in the column ${name} ${doubt}.`, table.rows[row]?.line, 'decimal');
  });
  const mixed = shown.size > 1 && !table.decimal;
  return { values, notes: mixed ? [`The column ${name} has both decimal points and decimal commas.`] : [] };
}

const marksInTable = memoise(({ rows }: Table): DecimalMark[] => {
  const cells = rows.slice(0, 2000).flatMap((row) => row.cells);
  const numbers = cells.flatMap((cell) => (typeof cell === 'string' ? (writtenIn(cell) ?? []) : []));
  return [...new Set(numbers.flatMap((number) => markShownBy(number) ?? []))];
});

/** Takes the decimal mark from the other columns. If they show none, a point is one, unless semicolons separate. */
function markOfTable(table: Table, column: readonly WrittenNumber[]): DecimalMark | undefined {
  const marks = marksInTable(table);
  if (marks.length === 1 && marks[0] === ',') return ',';
  // 1.050 beside 310 is in doubt, whatever points the other columns have, since those may be versions.
  const hasHundreds = column.some(({ digits }) => /^\d{3}$/.test(digits));
  const doubtful = column.find(isAmbiguous);
  if (hasHundreds && doubtful?.digits.includes('.') && /^[;\t]/.test(table.separator ?? '')) return undefined;
  if (marks.length === 1) return marks[0];
  return doubtful?.digits.includes('.') && !table.separator?.startsWith(';') ? '.' : undefined;
}
