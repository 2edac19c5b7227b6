import { decodeAs, decodeText } from '../../base/encoding';
import { inMegabytes, LIMITS } from '../../base/limits';
import { withoutFence, withPlainLines } from '../../base/text';
import { quote } from '../../base/wording';
import { splitText } from './delimited';
import { layOut } from './layout';
import { readRecords } from './records';
import { TableError, type Table, type TableOptions } from './table';

const TABLE_TOO_LARGE = `It is larger than the limit of ${inMegabytes(LIMITS.tableBytes)} for a table.`;

const PICKLE = 'a Python pickle, which can run code and is never opened. Save its table as CSV';

/** The first bytes of binary files that people mistake for text tables, and what to tell them. */
const BINARY_KINDS: readonly (readonly [start: string, what: string])[] = [
  ['PK\x03\x04', 'a workbook or a zip archive. Save the sheet as CSV, or copy its cells and paste them'],
  ['\xd0\xcf\x11\xe0', 'an Excel workbook. Save the sheet as CSV, or copy its cells and paste them'],
  ['SQLite format 3', 'a SQLite database. Export its table as CSV'],
  ['\x80\x04', PICKLE],
  ['\x80\x05', PICKLE],
  ['PAR1', 'a Parquet file. Save it as CSV'],
  ['\x1f\x8b', 'compressed. Unpack it first'],
];

/** Reads CSV, TSV, text pasted from a spreadsheet, JSON Lines or a JSON list of objects. Throws a `TableError`. */
export function readTable(input: Uint8Array | string, options: TableOptions = {}): Table {
  const { text, notes } = tableText(input, options);
  const json = /^(?:\s*(?:#|\/\/).*\n){0,50}\s*(?:\{\s*["}]|\[\s*[{\]])/.test(text);
  const table = json ? readRecords(text) : layOut(splitText(text, options), options);
  if (table.rows.length === 0) throw new TableError('The table has no rows below its header.');
  return { ...table, notes: [...notes, ...table.notes], decimal: options.decimal };
}

/** The text of a file or a paste, with a note if its encoding had to be assumed. */
export function tableText(
  input: Uint8Array | string,
  { encoding }: TableOptions = {},
): { text: string; notes: string[] } {
  if (input.length > LIMITS.tableBytes) throw new TableError(TABLE_TOO_LARGE);
  const { text, notes } = typeof input === 'string' ? { text: input, notes: [] } : decoded(input, encoding);
  if (text.trim() === '') throw new TableError('It is empty.');
  return { text: withoutFence(withPlainLines(text)), notes };
}

function decoded(bytes: Uint8Array, encoding: string | undefined): { text: string; notes: string[] } {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const binary = BINARY_KINDS.find(([mark]) => start.startsWith(mark));
  if (binary) throw new TableError(`It is ${binary[1]}.`);
  if (encoding !== undefined) {
    try {
      return { text: decodeAs(bytes, encoding), notes: [] };
    } catch {
      throw new TableError(`It can't be read in the encoding ${quote(encoding)}.`, undefined, 'encoding');
    }
  }
  const notes: string[] = [];
  const text = decodeText(bytes, () =>
    notes.push('It is not UTF-8, and is read as Windows-1252. If letters look wrong, choose its encoding.'),
  );
  const sample = text.slice(0, 4000);
  if (sample.replace(/[^\p{Cc}]|\s/gu, '').length > 4 + sample.length / 50)
    throw new TableError('It is not text.');
  return { text, notes };
}
