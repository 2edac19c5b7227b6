import { asText, type Json } from '../../base/json';
import { memoise } from '../../base/memoise';
import { parseJson } from '../../base/parse-json';
import { nearest, quote } from '../../base/wording';
import { isAmbiguous, markShownBy, valueOf, writtenIn, type WrittenNumber } from './numbers';
import { lineNumbersOf, TableError, type DecimalMark, type Table } from './table';

/** One value for each row, and null where it is empty or marked as missing. */
export interface ColumnValues<Value extends Json = Json> {
  readonly values: readonly (Value | null)[];
  readonly notes: readonly string[];
}

/** What programs write where a number is missing. */
const MISSING = /^(?:n[/.]?a\.?|nan|null|none|nil|<na>|[-+]?(?:inf|infinity|∞)|[-–—?]+|#[\w/]+[!?]?)$/i;
const TRUE = /^(?:true|yes|wahr|vrai|verdadero|vero)$/i;
const FALSE = /^(?:false|no|falsch|faux|falso)$/i;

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

/**
 * A column of measurements, which may all have one unit after them. A cell with words and no digit goes to
 * `onWords`, and is refused without it. Throws a `TableError` where a value is in doubt.
 */
export function numbersIn(
  table: Table,
  index: number,
  onWords?: (row: number, text: string) => void,
): ColumnValues<number> {
  const name = quote(table.columns[index]);
  const texts = textsIn(table, index).map((text) => text?.trim() ?? null);
  const written = texts.map((text, row) => {
    const number = text === null ? null : writtenIn(text);
    if (number || text === null || MISSING.test(text)) return number;
    if (!onWords || /\d/.test(text))
      throw new TableError(`${quote(text)} in the column ${name} is not a number.`, table.rows[row]?.line);
    onWords(row, text);
    return null;
  });
  const [unit, other] = new Set(
    written.flatMap((number) => (number && number.digits !== '0' ? number.unit : [])),
  );
  if (other !== undefined) {
    const row = written.findIndex((number) => number?.unit === other);
    const units = [unit, other].map((one) => (one ? quote(one) : 'none')).join(' and ');
    throw new TableError(
      `the column ${name} mixes units: ${units}. Write all its numbers in one.`,
      table.rows[row]?.line,
    );
  }
  const { values, notes } = valuesOf(table, index, written);
  const dropped = unit ? [`The unit ${quote(unit)} is dropped from the numbers of ${name}.`] : [];
  return { values, notes: [...notes, ...dropped] };
}

/** Reads a parameter's column, with each cell as the number, boolean, text or structure that it stands for. */
export function parameterValuesIn(table: Table, index: number): ColumnValues {
  const texts = textsIn(table, index).map((text) => text && tidy(text));
  if (texts.every((text) => !text || TRUE.test(text) || FALSE.test(text))) {
    return { values: texts.map((text) => (text ? TRUE.test(text) : null)), notes: [] };
  }
  const written = texts
    .map((text) => (text && !isIdentifier(text) ? writtenIn(text) : null))
    .map((number) => (number?.unit ? null : number));
  const numbers = valuesOf(table, index, written);
  const words = texts.flatMap((text, row) => (text && !written[row] && !MISSING.test(text) ? row : []));
  const numeric = written.filter(Boolean).length;
  if (words.length === 0 && numeric > 0) return numbers;

  const name = quote(table.columns[index]);
  const spellings = spellingsIn(texts);
  const values = texts.map((text, row) => {
    const cell = table.rows[row]?.cells[index] ?? null;
    if (!text || typeof cell !== 'string') return text ? cell : null;
    return (
      numbers.values[row] ?? (/^[[{]/.test(text) ? parseJson(text) : undefined) ?? spellings.get(text) ?? text
    );
  });
  const notes = [...numbers.notes];
  if (numeric > words.length) {
    const lines = lineNumbersOf(words.flatMap((row) => table.rows[row] ?? []));
    const word = quote(texts[words[0] ?? 0]);
    notes.push(`${lines}: ${word} is no number, so the values of ${name} are read as choices.`);
  }
  for (const [from, to] of [...spellings].filter(([from, to]) => from !== to).slice(0, 3))
    notes.push(`In ${name}, ${quote(from)} is read as ${quote(to)}.`);
  return { values, notes };
}

/** Leading zeros and the digits of a long id would be lost in a number. */
function isIdentifier(text: string): boolean {
  return /^0\d+$/.test(text) || (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)));
}

function tidy(text: string): string {
  return text.normalize().replaceAll('\u00a0', ' ').replace(/\0+$/, '').trim();
}

/** Maps each text to its most common spelling. Words that differ only in case or a full stop are one choice. */
function spellingsIn(texts: readonly (string | null)[]): Map<string, string> {
  const counts = new Map<string, number>();
  for (const text of texts) if (text) counts.set(text, (counts.get(text) ?? 0) + 1);
  const plainOf = (text: string): string => text.normalize('NFKC').replace(/\.$/, '');
  // A flag such as -Os, or a single letter, may well differ from another by its case alone.
  const keyOf = (text: string): string =>
    /^\p{L}[\p{L}\d _-]+\.?$/u.test(text) ? plainOf(text).toLowerCase() : text;
  const irregularity = (text: string): number => Number(text !== plainOf(text));
  const usual = new Map<string, string>();
  for (const [text] of [...counts].sort(
    ([one, a], [other, b]) => b - a || irregularity(one) - irregularity(other),
  ))
    if (!usual.has(keyOf(text))) usual.set(keyOf(text), text);
  return new Map([...counts.keys()].map((text) => [text, usual.get(keyOf(text)) ?? text]));
}

function valuesOf(
  table: Table,
  index: number,
  written: readonly (WrittenNumber | null)[],
): ColumnValues<number> {
  const name = quote(table.columns[index]);
  const present = written.filter((number) => number !== null);
  const shown = new Set(present.flatMap((number) => markShownBy(number) ?? []));
  const [only] = shown.size === 1 ? shown : [];
  const doubtful = written.findIndex((number) => number && isAmbiguous(number));
  const mark =
    table.decimal ??
    only ??
    (doubtful < 0 ? '.' : shown.size === 0 ? markOfTable(table, written[doubtful]) : undefined);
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
function markOfTable(table: Table, doubtful: WrittenNumber | null | undefined): DecimalMark | undefined {
  const marks = marksInTable(table);
  if (marks.length === 1) return marks[0];
  return doubtful?.digits.includes('.') && !table.separator?.startsWith(';') ? '.' : undefined;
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
