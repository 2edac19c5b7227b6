import Papa from 'papaparse';
import { LIMITS } from '../../base/limits';
import { refuseTooManyRows, TableError, type TableOptions } from './table';

export interface TextRow {
  /** Where it starts in the file, from 1. */
  readonly line: number;
  readonly cells: readonly string[];
  /** A cell begins with a quote and is not closed by one. */
  readonly unclosedQuote: boolean;
}

/** Delimited text in cells, without the lines that have nothing in them. */
export interface Grid {
  readonly lines: readonly TextRow[];
  readonly separator: string;
}

/** On a tie the earlier wins: a comma is also a decimal mark, and a space after it may precede a quote. */
const SEPARATORS = ['\t', '; ', ';', '|', ', ', ','];
const QUOTED = '"[^"]*(?:""[^"]*)*"';
const SAMPLE = { lines: 200, characters: 1_000_000 };
/** This many lines beyond the limit of rows are read, for a title, a header and a footer. */
const OTHER_LINES = 1000;

export function filledIn({ cells }: TextRow): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}

export function splitText(given: string, options: TableOptions): Grid {
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(given);
  const text = declared ? given.slice(declared[0].length - 1) : given;
  const separator =
    options.separator ?? declared?.[1] ?? likeliestSeparator(text.slice(0, SAMPLE.characters));
  const lines = linesIn(text, separator, LIMITS.rows + OTHER_LINES);
  refuseTooManyRows(lines.length - OTHER_LINES + 1);
  const broken = lines.find((line) => line.unclosedQuote);
  if (!broken) return { lines, separator };
  // A spreadsheet's clipboard, like most writers of TSV, leaves the quotes in a cell as they are.
  const literal = separator === '\t' ? linesIn(text, separator, lines.length + LIMITS.rows, '\0') : [];
  if (literal.length > 0 && regularLineCount(literal) === literal.length)
    return { lines: literal, separator };
  throw new TableError(
    'a cell begins with a quote but does not end with one. Put the whole cell in quotes, and double each quote inside it.',
    broken.line,
  );
}

function likeliestSeparator(text: string): string {
  // A wrong separator would not see where a quoted cell begins, and would count the lines and marks inside it.
  const sample = text.replace(new RegExp(`(?<=^|[,;|\\t] ?)${QUOTED}(?= *(?:[,;|\\t]|$))`, 'gm'), (cell) =>
    cell.replace(/[,;|\t\n]/g, ' '),
  );
  const scores = SEPARATORS.map((separator) => {
    const lines = linesIn(sample, separator, SAMPLE.lines);
    const width = usualWidth(lines);
    // Without a line of that width that holds words, there would be no header.
    const hasHeader = lines.some(
      ({ cells }) => cells.length === width && cells.every((cell) => !/^[\d\s.,;-]+$/.test(cell)),
    );
    const spacedInPart = separator.length > 1 && new RegExp(`${separator.trim()}\\S`).test(sample);
    return width > 1
      ? regularLineCount(lines) * (hasHeader ? 1 : 0.4) + width / 1e4 - (spacedInPart ? 1e-5 : 0)
      : 0;
  });
  const best = Math.max(...scores);
  return best > 0 ? (SEPARATORS[scores.indexOf(best)] ?? ',') : ',';
}

/** The number of cells that most lines have, and the greater on a tie. */
export function usualWidth(lines: readonly TextRow[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of lines) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const votes = ([width, count]: [number, number]): number => (width > 1 ? count : count / 4);
  return [...counts].sort((a, b) => votes(b) - votes(a) || b[0] - a[0])[0]?.[0] ?? 0;
}

function regularLineCount(lines: readonly TextRow[]): number {
  const width = usualWidth(lines);
  return lines.filter(({ cells, unclosedQuote }) => cells.length === width && !unclosedQuote).length;
}

/** People who type a table put a space after some separators, and the quote that follows still opens a cell. */
function withoutSpaceBeforeQuotes(text: string, separator: string): string {
  if (!/^[,;]$/.test(separator) || !text.includes(`${separator} `)) return text;
  return text.replace(new RegExp(`(?<=^|${separator}) *(${QUOTED})(?= *(?:${separator}|$))`, 'gm'), '$1');
}

function linesIn(given: string, delimiter: string, most: number, quoteChar = '"'): TextRow[] {
  const text = withoutSpaceBeforeQuotes(given, delimiter);
  const lines: TextRow[] = [];
  let line = 1;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    quoteChar,
    newline: '\n',
    fastMode: false,
    step({ data: cells, errors, meta: { cursor } }, parser) {
      if (cells.some((cell) => cell.trim() !== ''))
        lines.push({ line, cells, unclosedQuote: errors.length > 0 });
      for (; start < cursor; start++) if (text.charCodeAt(start) === 10) line++;
      if (lines.length >= most) parser.abort();
    },
  });
  return lines;
}
