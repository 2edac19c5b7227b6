import type { Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { counted, listOf } from '../../base/wording';

export type DecimalMark = '.' | ',';

/** What a reader can be told where a file leaves doubt. */
export interface TableOptions {
  readonly separator?: string;
  readonly decimal?: DecimalMark;
  /** The line of the column names, from 1. With 0 there is none, and the columns are numbered. */
  readonly headerLine?: number;
  /** A name that `TextDecoder` knows, such as `shift_jis`. */
  readonly encoding?: string;
}

export interface Row {
  /** Where the row starts in the file, from 1. */
  readonly line: number;
  /** One for each column, and null where it is empty or missing. Those of delimited text are strings. */
  readonly cells: readonly Json[];
  /** For JSON, the keys that the record has with null or an empty text, which its cells don't tell apart. */
  readonly blanks?: Readonly<Record<string, null | ''>>;
}

export interface Table {
  /** No name is empty, and no two are the same. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** What was skipped or assumed, in sentences for the user. */
  readonly notes: readonly string[];
  /** Null for JSON, whose cells have types of their own. */
  readonly separator: string | null;
  /** The decimal mark that the user gave. */
  readonly decimal?: DecimalMark;
}

export class TableError extends Error {
  override readonly name = 'TableError';
  readonly line: number | undefined;
  /** The option that would settle the doubt, for the caller to name as its flag or to show as its control. */
  readonly option: keyof TableOptions | undefined;

  constructor(cause: string, { line, option }: { line?: number; option?: keyof TableOptions } = {}) {
    super(line === undefined ? cause : `Line ${line}: ${cause}`);
    this.line = line;
    this.option = option;
  }
}

export function refuseTooManyRows(count: number): void {
  if (count > LIMITS.rows)
    throw new TableError(`It has more than the limit of ${counted(LIMITS.rows, 'row')}.`);
}

/** Far more than any problem can use. It keeps a table from taking memory out of proportion to its file. */
const MOST = { columns: 2000, cells: 50_000_000 };

export function refuseTooWide(columns: number, rows: number): void {
  if (columns > MOST.columns)
    throw new TableError(`It has more than the limit of ${counted(MOST.columns, 'column')}.`);
  if (columns * rows > MOST.cells)
    throw new TableError(`It has more than the limit of ${counted(MOST.cells, 'cell')}.`);
}

/** "Line 3", or "Lines 3, 4, 9 and 20 more". */
export function lineNumbersOf(rows: readonly Pick<Row, 'line'>[]): string {
  return `${rows.length === 1 ? 'Line' : 'Lines'} ${listOf(
    rows.map(({ line }) => line),
    5,
  )}`;
}
