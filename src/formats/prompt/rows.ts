import { asText, own, type Json } from '../../base/json';
import { memoise } from '../../base/memoise';
import { parseJson } from '../../base/parse-json';
import { listOf, messageOf, quote } from '../../base/wording';
import { placeholdersIn } from '../../problem/template';
import { expectedColumn, inputColumns } from '../../searches/prompt/problem/problem';
import type { DataRow, DatasetSpec, PromptTask } from '../../searches/prompt/problem/schema';
import { answerNumberIn } from '../../searches/prompt/scoring/reading/numbers';
import { answersIn } from '../../searches/prompt/scoring/reading/words';
import { columnIndex, textsIn } from '../table/columns';
import { markShownBy, writtenIn, type WrittenNumber } from '../table/numbers';
import { numbersIn } from '../table/quantities';
import { readTable, tableText } from '../table/read';
import { lineNumbersOf, TableError, type Table, type TableOptions } from '../table/table';
import { hasAnsweredChats, withDerivedColumns } from './derived-columns';
import { answerInCheck, isCheckColumn } from './promptfoo';

export interface ReadRow extends DataRow {
  readonly line: number;
}

export function neededColumns(task: PromptTask, { id }: DatasetSpec): string[] {
  return [...new Set([...inputColumns(task), expectedColumn(task), id])].filter((name) => name !== undefined);
}

/** Those with a digit in them, as Excel, LibreOffice and their translations write them. */
const SHEET_ERROR = /^\s*(?:#\p{L}+\/0!|Err:\d{3})\s*$/iu;
/** A date, or a fraction with spaces around its stroke. Only its last number would count. */
const SPLIT_NUMBER = /^\s*-?(?:\d+ )?\d+(?: \/ ?|\/ |\/\d+\/)\d+\s*$/;

const tablesOf: (file: Uint8Array) => Map<string, Table> = memoise(() => new Map());

/** The page reads a problem at each keystroke, so a file's table is remembered. */
export function tableIn(
  input: Uint8Array | string,
  { separator, decimal, headerLine, encoding }: TableOptions,
): Table {
  const options = { separator, decimal, headerLine, encoding };
  if (typeof input === 'string') return readTable(input, options);
  const known = tablesOf(input);
  const table = known.get(JSON.stringify(options)) ?? readTable(input, options);
  known.set(JSON.stringify(options), table);
  return table;
}

/** A title looks much like a header above rows of text, so the columns that the problem names settle which is which. */
export function tableWith(
  input: Uint8Array | string,
  names: readonly string[],
  options: TableOptions,
): Table {
  const headed = (): Table | undefined => {
    const lines = tableText(input, options).text.slice(0, 50_000).toLowerCase().split('\n', 50);
    const at = lines.findIndex((line) => names.every((name) => line.includes(name.toLowerCase())));
    return at < 0 || names.length === 0 || options.headerLine !== undefined
      ? undefined
      : tableIn(input, { ...options, headerLine: at + 1 });
  };
  try {
    const table = tableIn(input, options);
    return names.every((name) => columnIndex(table, name) !== undefined) ? table : (headed() ?? table);
  } catch (error) {
    const table = error instanceof TableError && error.option === 'headerLine' ? headed() : undefined;
    if (table) return table;
    throw error;
  }
}

/** A table's rows, with the columns that the problem names under those names. Throws a `TableError`. */
export function rowsIn(
  given: Table,
  task: PromptTask,
  spec: DatasetSpec,
  prefix = '',
): { rows: ReadRow[]; notes: string[] } {
  const expected = expectedColumn(task);
  const used = [...neededColumns(task, spec), ...placeholdersIn(task.examples?.template ?? '')];
  const table = withDerivedColumns(given, used, expected);
  const names = [...table.columns];
  for (const name of neededColumns(task, spec)) {
    const index = columnIndex(table, name);
    if (index === undefined)
      throw new TableError(`There is no column ${quote(name)}. The columns are ${listOf(table.columns)}.`);
    names[index] = name;
  }
  const columns = names.map((name, index) =>
    valuesIn(table, index, name === expected && task.metric?.type === 'number'),
  );
  const rows = table.rows.map(({ line }, row): ReadRow => {
    const entries = names.flatMap((name, index) => {
      const value = columns[index]?.[row];
      if (name === expected && isCheckColumn(name) && typeof value === 'string')
        return [[name, answerInCheck(value, task.metric?.type, line)] as const];
      return value === undefined ? [] : [[name, value] as const];
    });
    const fields = {
      ...Object.fromEntries(inputColumns(task).map((name) => [name, ''])),
      ...Object.fromEntries(entries),
    };
    const id = spec.id === undefined ? `${prefix}${row + 1}` : asText(own(fields, spec.id) ?? '').trim();
    if (id === '') throw new TableError(`the row has no id in ${quote(spec.id)}.`, line);
    const fault = expected !== undefined && faultInExpected(asText(own(fields, expected) ?? ''), task);
    if (fault) throw new TableError(`${quote(expected)} ${fault}.`, line);
    return { id, fields, line };
  });
  const hollow = inputColumns(task).flatMap((name) => {
    const empty = rows.filter(({ fields }) => (own(fields, name) ?? '') === '');
    return empty.length > 0 ? `${lineNumbersOf(empty)}: ${quote(name)} is empty.` : [];
  });
  const answered = (expected === undefined ? inputColumns(task) : [])
    .filter((name) => hasAnsweredChats(table, name))
    .map(
      (name) =>
        `The chats in ${quote(name)} end with the assistant's message, which the task model is shown. If that is the answer, name ${quote(name)} as the metric's "expected".`,
    );
  const unused = names
    .filter((name) => isCheckColumn(name) && name !== expected && isCheckColumn(expected ?? ''))
    .map((name) => `The checks in ${quote(name)} are not made, since a metric reads one column.`);
  return { rows, notes: [...table.notes, ...hollow, ...answered, ...unused] };
}

/** Undefined where a record lacks the key. */
function valuesIn(table: Table, index: number, numeric: boolean): (Json | undefined)[] {
  const values =
    table.separator === null
      ? table.rows.map(({ cells, blanks = {} }) => cells[index] ?? own(blanks, table.columns[index] ?? ''))
      : textsIn(table, index).map((text) => text?.replace(/\0+$/, '').normalize().trim() ?? '');
  return numeric ? withPlainNumbers(table, index, values) : values;
}

/** The number metric would take 12,50 € for 50, so a cell that is one number is read as a spreadsheet writes it. */
function withPlainNumbers(table: Table, index: number, values: (Json | undefined)[]): (Json | undefined)[] {
  const written = values.map((value) => (typeof value === 'string' ? writtenIn(value) : null));
  // In JSON, 1,250 is taken as English unless another text shows a decimal comma.
  const matters = (number: WrittenNumber | null): boolean =>
    number !== null && (table.separator !== null || markShownBy(number) === ',');
  if (!written.some(matters)) return values;
  const rows = table.rows.map((row, at) => {
    const number = written[at];
    const bare = number ? `${number.negative ? '-' : ''}${number.digits}` : null;
    return { ...row, cells: table.columns.map((_, column) => (column === index ? bare : null)) };
  });
  return numbersIn({ ...table, rows }, index).values.map((value, row) =>
    value === null ? values[row] : `${value} ${written[row]?.unit ?? ''}`.trim(),
  );
}

function faultInExpected(text: string, { metric }: PromptTask): string | null {
  if (metric?.type === 'judge') return null;
  if (text.trim() === '') return 'is empty, so no output could be right. Fill it in, or remove the row';
  if (metric?.type === 'number') {
    const lacksNumber = answersIn(text).some((answer) => answerNumberIn(answer) === undefined);
    if (lacksNumber || SHEET_ERROR.test(text)) return `holds no number: ${quote(text)}`;
    if (SPLIT_NUMBER.test(text))
      return `is ${quote(text)}, which is not one number. Write it as a decimal, or use the exact metric`;
  }
  if (metric?.type === 'json' && parseJson(text) === undefined) return `is not valid JSON: ${quote(text)}`;
  try {
    if (metric?.type === 'regex' && !metric.pattern) RegExp(text, metric.flags);
    return null;
  } catch (error) {
    return `can't be read: ${messageOf(error)}`;
  }
}
