import { isJsonObject, type Json } from '../../../base/json';
import { textsIn } from '../../table/columns';
import { writtenIn } from '../../table/numbers';
import { refuseTooWide, type Table } from '../../table/table';
import type { ToolColumn } from './contract';
import { parsePython } from './python';

/** The trimmed cells of the first column that has one of these headers, or none. */
export function textsUnder(table: Table, ...headers: string[]): (string | null)[] {
  const index = table.columns.findIndex((header) => headers.includes(header));
  return index < 0 ? [] : textsIn(table, index).map((text) => text?.trim() ?? null);
}

/** The same for a column of states, each in small letters, however it was typed. */
export function statesUnder(table: Table, ...headers: string[]): (string | undefined)[] {
  return textsUnder(table, ...headers).map((text) =>
    text?.normalize('NFKC').toLowerCase().replace(/\.$/, ''),
  );
}

export function holdsNumbers(table: Table, index: number): boolean {
  const texts = textsIn(table, index).filter((text) => text !== null && !/^(?:nan|none)$/i.test(text));
  return texts.filter((text) => text && writtenIn(text)).length * 2 > texts.length;
}

/** The column that a header is by its prefix, or null if it has none of them. */
export function byPrefix(
  header: string,
  prefixes: readonly (readonly [RegExp, ToolColumn['role']])[],
): ToolColumn | null {
  const [prefix, role] = prefixes.find(([pattern]) => pattern.test(header)) ?? [];
  return prefix && role ? { role, name: header.replace(prefix, '') || header } : null;
}

/** Each row's dictionary under a header, in JSON or as Python prints one. A row that has none gives undefined. */
export function dictionariesUnder(table: Table, header: string): (Record<string, Json> | undefined)[] {
  const index = table.columns.indexOf(header);
  return table.rows.map(({ cells }) => {
    const cell = cells[index];
    const value = typeof cell === 'string' ? parsePython(cell) : cell;
    return isJsonObject(value) ? value : undefined;
  });
}

/** Replaces a column of dictionaries with a column for each key, whose header is the path to it. */
export function spread(table: Table, header: string, separator: string): Table {
  const dictionaries = dictionariesUnder(table, header);
  if (!dictionaries.some(Boolean)) return table;
  const leavesOf = (value: Json, path: string): [string, Json][] =>
    isJsonObject(value)
      ? Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, path + separator + key))
      : [[path, value === '' ? null : (value ?? 'None')]];
  const leaves = dictionaries.map((dictionary) => new Map(leavesOf(dictionary ?? {}, header)));
  const paths = [...new Set(leaves.flatMap((row) => [...row.keys()]))].filter(
    (path) => !table.columns.includes(path),
  );
  refuseTooWide(table.columns.length + paths.length, table.rows.length);
  const index = table.columns.indexOf(header);
  return {
    ...table,
    columns: table.columns.toSpliced(index, 1, ...paths),
    rows: table.rows.map((row, at) => ({
      ...row,
      cells: row.cells.toSpliced(index, 1, ...paths.map((path) => leaves[at]?.get(path) ?? null)),
    })),
  };
}
