import Papa from 'papaparse';
import { isJsonList, isJsonObject, own } from '../../problem/json';
import { parseJson } from '../../problem/parse-json';
import { decodeText } from '../text';
import { TableError, type Table, type TableOptions } from './table';

export { TableError, type Row, type Table, type TableOptions } from './table';

/** Reads CSV, TSV, text pasted from a spreadsheet, JSON Lines or a JSON list of objects. Throws a `TableError`. */
export function readTable(input: Uint8Array | string, options: TableOptions = {}): Table {
  const text = typeof input === 'string' ? input : decodeText(input);
  if (/^\s*[[{]/.test(text)) {
    const whole = parseJson(text);
    const values = isJsonList(whole) ? whole : text.trim().split('\n').map(parseJson);
    const records = values.map((value, at) => {
      if (!isJsonObject(value)) throw new TableError('this is not a JSON object.', { line: at + 1 });
      return value;
    });
    const columns = [...new Set(records.flatMap(Object.keys))];
    const rows = records.map((record, at) => ({
      line: at + 1,
      cells: columns.map((name) => own(record, name) ?? null),
    }));
    return { columns, rows, notes: [], separator: null };
  }
  const { data, meta } = Papa.parse<string[]>(text, { delimiter: options.separator, skipEmptyLines: true });
  const [header, ...body] = data;
  if (!header) throw new TableError('The table is empty.');
  const columns = header.map((name, at) => name.trim() || `column ${at + 1}`);
  const rows = body.map((cells, at) => ({ line: at + 2, cells: columns.map((_, i) => cells[i] || null) }));
  return { columns, rows, notes: [], separator: meta.delimiter, decimal: options.decimal };
}
