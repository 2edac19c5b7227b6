import type { Json } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { counted, listOf } from '../../base/wording';
import type { Answers, Question, Remarks } from './questions';

export type DecimalMark = '.' | ',';

/** The user's instructions for a file that can be read in more than one way. */
export interface TableOptions extends Answers {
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

export interface Table extends Remarks {
  /** No name is empty, and no two are the same. */
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  /** The units that stood in a row below the header, by their columns' names. */
  readonly units?: Readonly<Record<string, string>>;
  /** Null for JSON, whose cells have types of their own. */
  readonly separator: string | null;
  /** The decimal mark that the user gave. */
  readonly decimal?: DecimalMark;
}

export class TableError extends Error {
  override readonly name = 'TableError';
  /** The option that would make the file readable. A caller names its flag, or shows its control. */
  readonly option: Exclude<keyof TableOptions, keyof Answers> | undefined;
  /** The question whose answer would make it readable. */
  readonly question: Question | undefined;

  constructor(cause: string, line?: number, remedy?: TableError['option'] | Question) {
    super(line === undefined ? cause : `Line ${line}: ${cause}`);
    this.option = typeof remedy === 'string' ? remedy : undefined;
    this.question = typeof remedy === 'object' ? remedy : undefined;
  }
}

function refuseOver(limit: number, count: number, noun: string): void {
  if (count > limit) throw new TableError(`It has more than the limit of ${counted(limit, noun)}.`);
}

export function refuseTooManyRows(count: number): void {
  refuseOver(LIMITS.rows, count, 'row');
}

/** These limits are far above what a problem can use. They keep a table's memory in proportion to its file. */
export function refuseTooWide(columns: number, rows: number): void {
  refuseOver(2000, columns, 'column');
  refuseOver(50_000_000, columns * rows, 'cell');
}

/** The value that reading a table gave, or the error that it threw. */
export type TableAttempt<Value> =
  { readonly value: Value; readonly error?: never } | { readonly error: TableError; readonly value?: never };

export function attemptTable<Value>(read: () => Value): TableAttempt<Value> {
  try {
    return { value: read() };
  } catch (error) {
    if (error instanceof TableError) return { error };
    throw error;
  }
}

/** "Line 3", or "Lines 3, 4, 9 and 20 more". */
export function lineNumbersOf(rows: readonly Pick<Row, 'line'>[]): string {
  const lines = rows.map(({ line }) => line);
  return `${lines.length === 1 ? 'Line' : 'Lines'} ${listOf(lines, 5)}`;
}
