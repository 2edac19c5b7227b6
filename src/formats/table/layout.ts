import { quote } from '../../base/wording';
import { filledIn, usualWidth, type Grid, type TextRow } from './delimited';
import { MISSING, WENT_WRONG } from './notation/marks';
import { looksNumeric } from './numbers';
import { summariesIn } from './summaries';
import {
  lineNumbersOf,
  refuseTooManyRows,
  refuseTooWide,
  TableError,
  type Table,
  type TableOptions,
} from './table';
import { isUnit } from './notation/units';

const LINES_SEARCHED = 50;

/** Finds the header and the rows among a title, units, totals and footnotes, and says what it left out. */
export function layOut({ lines: all, separator }: Grid, { headerLine, summaryRows }: TableOptions): Table {
  const lines = separator === '|' ? withoutMarkdownRule(all) : all;
  const at =
    headerLine === undefined ? headerAmong(lines) : lines.findIndex(({ line }) => line === headerLine);
  if (at < 0 && headerLine !== 0)
    throw new TableError(
      `Line ${headerLine} is empty, so it holds no column names.`,
      undefined,
      'headerLine',
    );
  const names = lines[at]?.cells ?? new Array<string>(usualWidth(lines)).fill('');
  refuseTooWide(names.length, lines.length);

  const notes: string[] = [];
  let body = lines.slice(at + 1);
  const leaveOut = (skipped: readonly TextRow[], what: string): void => {
    if (skipped.length === 0) return;
    const gone = new Set(skipped);
    body = body.filter((line) => !gone.has(line));
    notes.push(`${lineNumbersOf(skipped)} ${skipped.length === 1 ? 'is' : 'are'} skipped: ${what}.`);
  };
  leaveOut(lines.slice(0, Math.max(0, at)), 'text above the header');
  leaveOut(
    body.filter(({ cells }) => cells.length === names.length && cells.every((cell, i) => cell === names[i])),
    'the header again',
  );
  leaveOut(footnotesIn(body, names.length), 'text below the table');
  const unitRows = unitsIn(body);
  leaveOut(unitRows, 'units or names, where the other rows have numbers');
  const { summaries, questions } = summariesIn(body, names, summaryRows);
  leaveOut(summaries, 'a summary of the rows');
  refuseTooManyRows(body.length);

  const long = body.find(({ cells }) => cells.slice(names.length).some((cell) => cell.trim() !== ''));
  if (long) {
    throw new TableError(
      `it has ${long.cells.length} cells, and the header has ${names.length}. A cell that holds ${quote(separator.trim() || separator)}, such as a number with a decimal comma, needs quotes.`,
      long.line,
      'separator',
    );
  }
  const used = [...names.keys()].filter(
    (i) => names[i]?.trim() || body.some(({ cells }) => cells[i]?.trim()),
  );
  const short = body.filter(({ cells }) => cells.length <= (used.at(-1) ?? 0));
  if (short.length > 0)
    notes.push(
      `${lineNumbersOf(short)}: fewer cells than the header, so the last columns are read as empty.`,
    );
  const usedNames = used.map((i) => names[i] ?? '');
  const rows = body.map(({ line, cells }) => ({
    line,
    cells: used.map((i) => (cells[i]?.trim() ? cells[i] : null)),
  }));
  const columns = distinctNames(usedNames, notes);
  const units = columns.flatMap((name, at) => {
    const unit = withoutBrackets(unitRows[0]?.cells[used[at] ?? 0] ?? '');
    return /^[-–—]*$/.test(unit) ? [] : [[name, unit] as const];
  });
  return { columns, rows, units: Object.fromEntries(units), notes, questions, separator };
}

/** A table in Markdown has a line of dashes under its header. */
function withoutMarkdownRule(lines: readonly TextRow[]): TextRow[] {
  return lines.filter((line, index) => index !== 1 || !filledIn(line).every((cell) => /^:?-+:?$/.test(cell)));
}

/** The first line that names most of the columns, unless the line below it names more. */
function headerAmong(lines: readonly TextRow[]): number {
  const top = lines.slice(0, LINES_SEARCHED);
  const width = usualWidth(lines.slice(0, 4 * LINES_SEARCHED));
  const fullest = Math.max(...top.map((line) => Math.min(width, filledIn(line).length)));
  const isWordy = (line: TextRow): boolean =>
    filledIn(line).filter(looksNumeric).length * 2 < filledIn(line).length;
  const couldBeHeader = (line: TextRow): boolean =>
    filledIn(line).length * 2 > fullest && !/^\s*#\s/.test(line.cells[0] ?? '');
  const at = top.findIndex((line, index) => {
    const next = top[index + 1];
    const nextIsBetter =
      next !== undefined &&
      !filledIn(next).some(looksNumeric) &&
      new Set(filledIn(next)).size > new Set(filledIn(line)).size &&
      (line.cells.length < width || numericColumns(top.slice(index + 2)).length > 0);
    return couldBeHeader(line) && !nextIsBetter;
  });
  const header = top[at];
  if (header && isWordy(header)) return at;
  throw new TableError(
    'the column names should be here, but it holds numbers. Add a header, or say which line it is.',
    (header ?? top[0])?.line,
    'headerLine',
  );
}

function numericColumns(lines: readonly TextRow[]): number[] {
  const sample = lines.slice(0, LINES_SEARCHED);
  return [...(sample[0]?.cells.keys() ?? [])].filter(
    (i) => sample.filter(({ cells }) => looksNumeric(cells[i] ?? '')).length * 2 > sample.length,
  );
}

const withoutBrackets = (cell: string): string => cell.trim().replace(/^[([](.*)[)\]]$/, '$1');

/** The first row, if it has only units, or words in several columns of numbers, and no number or mark of a failure. */
function unitsIn([first, ...rest]: readonly TextRow[]): TextRow[] {
  if (!first || filledIn(first).some(looksNumeric)) return [];
  const words = numericColumns(rest).map((i) => first.cells[i]?.trim() ?? '');
  const units = words.filter(
    (word) =>
      word !== '' &&
      !MISSING.test(word) &&
      !WENT_WRONG.test(word) &&
      !/^[<>≤≥#]|^\d.*\d|^\d+ ?\p{L}+$/u.test(word),
  );
  const blank = filledIn(first).every((cell) => /^[-–—]+$/.test(cell));
  const areUnits =
    units.length > 0 && filledIn(first).every((cell) => isUnit(withoutBrackets(cell)) || cell === '-');
  return units.length >= 2 || areUnits || (blank && words.length > 0) ? [first] : [];
}

/** Lines at the end with one text each, set apart by a gap or by having no separator. */
function footnotesIn(body: readonly TextRow[], width: number): TextRow[] {
  const end = body.findLastIndex(
    (line) => filledIn(line).length > 1 || looksNumeric(filledIn(line)[0] ?? ''),
  );
  const [last, next] = [body[end], body[end + 1]];
  if (!last || !next || width < 2) return [];
  const lastLine = last.line + last.cells.join('').split('\n').length - 1;
  return next.line > lastLine + 1 || (next.cells.length === 1 && width > 2) ? body.slice(end + 1) : [];
}

function distinctNames(given: readonly string[], notes: string[]): string[] {
  const taken = new Set<string>();
  return given.map((cell, index) => {
    const tidy = cell.normalize().replace(/\s+/g, ' ').trim();
    const wanted = tidy.replace(/^'(?=['=+\-@])/, '') || `column ${index + 1}`;
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`;
    if (name !== wanted)
      notes.push(`Two columns are named ${quote(wanted)}. The later one is called ${quote(name)}.`);
    taken.add(name);
    return name;
  });
}
