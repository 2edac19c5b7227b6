import { listOf } from '../../base/wording';
import { mean } from '../../numeric/paired';
import { filledIn, type TextRow } from './delimited';
import { MISSING, wordsOf } from './notation/marks';
import { splitUnit } from './notation/units';
import { looksNumeric, markShownBy, valueOf, writtenIn } from './numbers';
import type { Answers, Question } from './questions';
import { lineNumbersOf } from './table';

type Statistic = (sorted: readonly number[]) => number | undefined;

const least: Statistic = (sorted) => sorted[0];
const most: Statistic = (sorted) => sorted.at(-1);
const middle: Statistic = (sorted) => mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));

/** What summary rows are named, and the statistics by which such a row can be checked. */
const LABELS: readonly (readonly [words: RegExp, statistics: readonly Statistic[]])[] = [
  [/^(?:min|minimum|mínimo|lowest|最小值?)$/, [least]],
  [/^(?:max|maximum|máximo|highest|最大值?)$/, [most]],
  [/^(?:best|worst)$/, [least, most]],
  [/^(?:mean|average|avg|mittelwert|durchschnitt|moyenne|promedio|平均值?)$/, [mean]],
  [/^(?:median|médiane|mediana)$/, [middle]],
  [/^(?:sum|somme|suma)$/, [(sorted) => mean(sorted) * sorted.length]],
  [/^(?:count|n|anzahl)$/, [(sorted) => sorted.length]],
  [
    /^(?:st(?:d|andard)? ?(?:dev|deviation|err|error)(?: [sp])?|std|sd|sem|var|variance|range|geomean|overall|summary)$/,
    [],
  ],
];
/** No parameter has such a word as a choice. */
const TOTAL = /^(?:(?:grand |sub ?)?totals?|summe|gesamt|合计|合計)$/;

const MOST_SUMMARIES = 20;

interface NamedRow {
  readonly row: TextRow;
  readonly label: string;
  /** The label's column. */
  readonly place: number;
  readonly isTotal: boolean;
  readonly statistics: readonly Statistic[];
}

/**
 * Finds subtotals, and the last rows that are named like `Total`, `Min` or `Mean`. Since `max` and `mean` are also
 * ways of pooling, a row is in doubt unless its numbers or its layout show it to be a summary.
 */
export function summariesIn(
  body: readonly TextRow[],
  header: readonly string[],
  answer: Answers['summaryRows'],
): { summaries: TextRow[]; questions: Question[] } {
  if (body.length === 0) return { summaries: [], questions: [] };
  const columns = new Set(header.map((name) => wordsOf(splitUnit(name).stem)));
  const namedRow = (row: TextRow): NamedRow | null => asNamedRow(row, columns);
  const end = body.findLastIndex((row) => !namedRow(row)) + 1;
  const subtotals = new Set(
    body.slice(0, end).filter((row) => /^\s*sub.?total/i.test(row.cells[0] ?? '') && namedRow(row)),
  );
  const rows = body.slice(0, end).filter((row) => !subtotals.has(row));
  // A label that another row has in the same place is one of that column's choices.
  const isOnlyOne = ({ row, place, label }: NamedRow): boolean =>
    !body.some((other) => other !== row && other.cells[place]?.trim() === label);
  const named = body
    .slice(Math.max(end, body.length - MOST_SUMMARIES))
    .flatMap((row) => namedRow(row) ?? [])
    .filter((one) => rows.length > 0 && isOnlyOne(one));
  const first = named.findIndex((one) => one.isTotal || isSetApart(one.row, rows, body) || addsUp(one, rows));
  const doubtful = first < 0 ? named : named.slice(0, first);
  const certain = [...subtotals, ...named.slice(doubtful.length).map(({ row }) => row)];
  const looksLikeOne = ({ label, place }: NamedRow): boolean => {
    const above = rows.slice(-50).map(({ cells }) => cells[place]?.trim() ?? '');
    const isCapital = (text: string): boolean => /^\p{Lu}/u.test(text);
    if (above.every(looksNumeric)) return named.length > 1 || !/^(?:max|min|best)$/.test(label);
    return isCapital(label) && (named.length > 1 || !above.some(isCapital));
  };
  const assumed = doubtful.every(looksLikeOne) ? 'skip' : 'keep';
  const lines = doubtful.map(({ row }) => row);
  const question: Question = {
    option: 'summaryRows',
    text: `${lineNumbersOf(lines)}: ${listOf(doubtful.map(({ label }) => label))} may name a summary of the rows above. Is that so?`,
    choices: [
      ['skip', 'a summary, which is left out'],
      ['keep', 'data like the other rows'],
    ],
    assumed,
  };
  return {
    summaries: answer === 'keep' ? [] : [...((answer ?? assumed) === 'skip' ? lines : []), ...certain],
    questions: doubtful.length > 0 ? [question] : [],
  };
}

/** The row, if it has the label of a summary and then some number. The label may name a column, as `Mean yield` does. */
function asNamedRow(row: TextRow, columns: ReadonlySet<string>): NamedRow | null {
  const [label = '', ...rest] = filledIn(row);
  const all = wordsOf(label.replace(/\s*\(.*\)$|\s+(?:of .*|values?)$/i, ''));
  const [statistic = '', ...subject] = all.split(' ');
  const words = columns.has(subject.join(' ')) ? statistic : all;
  const isTotal = TOTAL.test(words);
  const statistics =
    isTotal || /^(?:25|50|75)%$/.test(label) ? [] : LABELS.find(([names]) => names.test(words))?.[1];
  if (!statistics || !rest.some(writtenIn)) return null;
  const place = row.cells.findIndex((cell) => cell.trim() !== '');
  const hasWords = !rest.every((cell) => writtenIn(cell) ?? MISSING.test(cell));
  return { row, label, place, isTotal: isTotal && !hasWords, statistics };
}

/** Whether an empty line comes before the row, or it lacks a setting that every row above it has. */
function isSetApart(row: TextRow, rows: readonly TextRow[], body: readonly TextRow[]): boolean {
  const before = body[body.indexOf(row) - 1];
  if (before && row.line > before.line + before.cells.join('').split('\n').length) return true;
  const isBlank = (cell = ''): boolean => /^[\s–—-]*$/.test(cell);
  const last = row.cells.findLastIndex((cell) => !isBlank(cell));
  return row.cells
    .slice(0, last)
    .some((cell, place) => isBlank(cell) && rows.every(({ cells }) => !isBlank(cells[place])));
}

/** Whether each of the row's numbers is its statistic of the column above, to the digits that are written. */
function addsUp({ row, place: labelled, statistics }: NamedRow, rows: readonly TextRow[]): boolean {
  const numberIn = (cell = ''): number | undefined => {
    const written = writtenIn(cell);
    return written ? valueOf(written, markShownBy(written) ?? '.') : undefined;
  };
  return row.cells.every((cell, place) => {
    const value = numberIn(cell);
    if (value === undefined || place === labelled) return true;
    const sorted = rows.flatMap(({ cells }) => numberIn(cells[place]) ?? []).sort((a, b) => a - b);
    const slack = 0.5001 * 10 ** -(/[.,](\d+)/.exec(cell)?.[1]?.length ?? 0) + 1e-12 * Math.abs(value);
    return sorted.length > 1 && statistics.some((of) => Math.abs((of(sorted) ?? NaN) - value) <= slack);
  });
}
