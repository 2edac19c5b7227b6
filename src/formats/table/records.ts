import { isJson, isList, isRecord, nestsDeeperThan, own, type Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { parsePythonJson } from '../../base/parse-json';
import { refuseTooManyRows, refuseTooWide, TableError, type Row, type Table } from './table';

export interface JsonRecord {
  readonly line: number;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** Reads JSON Lines, or a JSON list of objects. */
export function readRecords(text: string): Table {
  const { records, notes } = recordsIn(withLongIdsQuoted(text), LIMITS.rows);
  return { ...tableOf(records), notes };
}

export function tableOf(records: readonly JsonRecord[]): Table {
  const names = new Set<string>();
  for (const { fields } of records) for (const name of Object.keys(fields)) names.add(name);
  refuseTooWide(names.size, records.length);
  const keys = [...names];
  const rows = records.map(({ line, fields }) => ({
    line,
    cells: keys.map((key) => cellOf(own(fields, key))),
    ...blanksIn(fields),
  }));
  const columns = keys.map((key, index) => key || `column ${index + 1}`);
  return { columns, rows, notes: [], separator: null };
}

function blanksIn(fields: JsonRecord['fields']): Pick<Row, 'blanks'> {
  const blanks = Object.entries(fields).filter(
    (entry): entry is [string, null | ''] => entry[1] === null || entry[1] === '',
  );
  return blanks.length > 0 ? { blanks: Object.fromEntries(blanks) } : {};
}

/** A cell can't hold NaN or an infinity, and no reader has a use for one. */
function cellOf(value: unknown): Json {
  if (value === undefined || value === '') return null;
  return isJson(value) ? value : (JSON.parse(JSON.stringify(value)) as Json);
}

/** The objects that follow one another in the text, with or without a list around them and comments between them. */
export function recordsIn(text: string, most: number): { records: JsonRecord[]; notes: string[] } {
  const records: JsonRecord[] = [];
  const between = /(?:[\s,[\]\u001e]+|(?:#|\/\/).*)*/y; // eslint-disable-line no-control-regex -- The record separator of JSON sequences.
  let line = 1;
  let counted = 0;
  for (let start = 0; ;) {
    between.lastIndex = start;
    start += between.exec(text)?.[0].length ?? 0;
    if (start >= text.length) break;
    for (; counted < start; counted++) if (text.charCodeAt(counted) === 10) line++;
    const end = text[start] === '{' ? endOfObject(text, start, line) : start;
    const fields = end === null ? undefined : parsePythonJson(text.slice(start, end));
    if (end === null && records.length > 0 && !text.slice(start).trimEnd().includes('\n')) {
      return { records, notes: [`Line ${line} is skipped: it was only half written.`] };
    }
    if (end === null || !isRecord(fields)) throw new TableError('this is not a valid JSON object.', line);
    if (records.push({ line, fields }) > most) refuseTooManyRows(records.length);
    start = end;
  }
  return { records: unwrapped(records), notes: [] };
}

/** Returns the offset after the object that begins at `start`, or null if it is never closed. */
function endOfObject(text: string, start: number, line: number): number | null {
  let depth = 0;
  let inText = false;
  for (let at = start; at < text.length; at++) {
    const mark = text[at];
    if (inText) {
      if (mark === '\\') at++;
      else if (mark === '"') inText = false;
      else if (mark === '\n') return at;
    } else if (mark === '"') inText = true;
    else if (mark === '{' || mark === '[') depth++;
    else if ((mark === '}' || mark === ']') && --depth === 0) return at + 1;
    if (depth > LIMITS.nesting)
      throw new TableError(`it nests deeper than the limit of ${LIMITS.nesting} levels.`, line);
  }
  return null;
}

/** A lone object stands for the table in it: one list of objects, such as `{"data": […]}`, or its columns. */
function unwrapped(records: JsonRecord[]): JsonRecord[] {
  const [only, other] = records;
  if (!only || other) return records;
  const isTable = (value: unknown): boolean => isList(value) && value.length > 1 && value.every(isRecord);
  const [list, second] = Object.values(only.fields).filter(isTable);
  const rows = rowsOfColumns(only.fields) ?? (second ? only.fields.candidates : list);
  if (!isList(rows) || nestsDeeperThan(rows, LIMITS.nesting)) return records;
  refuseTooManyRows(rows.length);
  return rows.filter(isRecord).map((fields) => ({ line: only.line, fields }));
}

/** The rows of an object that holds each column as a list, or by the rows' numbers as pandas writes it. */
function rowsOfColumns(fields: JsonRecord['fields']): JsonRecord['fields'][] | undefined {
  const columns = Object.entries(fields).map(([name, column]) => ({
    name,
    cells: new Map<string, unknown>(isList(column) || isRecord(column) ? Object.entries(column) : []),
  }));
  const rows = [...(columns[0]?.cells.keys() ?? [])];
  const isWhole = ({ cells }: (typeof columns)[number]): boolean =>
    cells.size === rows.length && rows.every((row) => /^\d+$/.test(row) && cells.has(row));
  if (columns.length < 2 || rows.length < 2 || !columns.every(isWhole)) return undefined;
  return rows.map((row) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells.get(row)])));
}

/** A whole number past 2^53 would lose digits, and is most likely an id. */
function withLongIdsQuoted(text: string): string {
  if (!/\d{16}/.test(text)) return text;
  let inText = false;
  return text.replace(/\\.|["\n]|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g, (token) => {
    if (token === '"' || token === '\n') inText = token === '"' && !inText;
    return inText || !/^[-\d]/.test(token) || Number.isSafeInteger(Number(token)) ? token : `"${token}"`;
  });
}
