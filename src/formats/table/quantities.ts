import { own } from '../../base/json';
import { quote } from '../../base/wording';
import { answerFor, textsIn, unitOf, type ColumnValues, type Quantity } from './columns';
import { valuesOf } from './decimals';
import { MISSING, WENT_WRONG } from './notation/marks';
import { writtenIn, type WrittenNumber } from './numbers';
import { inOneUnit, type Cell } from './one-unit';
import { remarksOf, type Answers, type Remarks } from './questions';
import { lineNumbersOf, TableError, type Table } from './table';
import { conversion, secondsIn, splitUnit } from './notation/units';

export interface Numbers extends ColumnValues<number> {
  /** The text of each cell that has one and is no finite number, by its row. */
  readonly others: ReadonlyMap<number, string>;
  /** The unit that the values are in, if anything names one. */
  readonly unit?: string;
}

const APPROXIMATE = /^(?:[~≈]|ca\.?|approx\.?|about)\s*|\s*(?:±|\+\/?-)\s*[\d.,]+|\*+$/gi;
const MULTIPLES: Readonly<Record<string, number>> = { k: 1e3, K: 1e3, M: 1e6 };

/** Whether a cell gives only a limit of its value, as `>60` and `60+` do. */
export function isBound(text: string): boolean {
  return /^(?:[<>≤≥＜＞]|=[<>])|^\d.*\+$/.test(text);
}

/** Whether a cell that is no number was probably meant as one, unlike `timeout` or the bound `>60`. */
export function isMistyped(text: string): boolean {
  return /^[-+−.,($€£]*\d/.test(text) && !isBound(text) && !WENT_WRONG.test(text);
}

/** Whether most of a column's cells are numbers, apart from those that stand for a failed measurement. */
export function holdsNumbers(texts: readonly string[]): boolean {
  const given = texts.filter((text) => !isBound(text) && !MISSING.test(text) && !WENT_WRONG.test(text));
  const numbers = given.filter(
    (text) => writtenIn(text.replace(APPROXIMATE, '')) ?? secondsIn(text) !== undefined,
  );
  return numbers.length * 2 > given.length;
}

/** Why a cell gives no value of a quantity, as a failure's message. */
export function describeOther(name: string, text: string): string {
  return `${name} is ${quote(text)}${isBound(text) ? ', which is only a bound' : ''}`;
}

/** Reads a column of measurements, in the unit of `wanted` if that has one. Throws a `TableError` where in doubt. */
export function numbersIn(table: Table, index: number, wanted?: Quantity, { readAs }: Answers = {}): Numbers {
  const column = table.columns[index] ?? '';
  const texts = textsIn(table, index).map((text) => text?.replace(/\0+$/, '').trim() ?? '');
  const { written, durations, notes } = writtenNumbers(table, column, texts);
  const read = valuesOf(table, index, written);
  const cells = read.values.map((value, row): Cell | null => {
    const seconds = durations.get(row);
    if (seconds !== undefined) return { value: seconds, unit: 's' };
    return value === null ? null : { value, unit: written[row]?.unit ?? '' };
  });
  const others = new Map(texts.flatMap((text, row) => (text && !cells[row] ? [[row, text] as const] : [])));
  const mistyped = [...others].filter(([, text]) => isMistyped(text));
  const [first] = mistyped;
  // So many cells are a notation that is not known here, and no failed trials.
  if (first && mistyped.length > cells.filter(Boolean).length)
    throw new TableError(
      `${quote(first[1])} in the column ${quote(column)} is not a number.`,
      table.rows[first[0]]?.line,
    );

  // A column with the quantity's own name, as in our exports, is in the quantity's unit whatever that name ends in.
  const inName = splitUnit(column).unit;
  const header =
    own(table.units ?? {}, column) ?? (inName && column === wanted?.name ? unitOf(wanted) : inName);
  const goal = wanted && unitOf(wanted);
  const scaled = withMultiples(cells, column, goal ?? header);
  const answer = answerFor(table, index, readAs);
  const converted = inOneUnit(scaled.cells, {
    column,
    header,
    goal,
    wanted,
    answer: answer === 'number' ? undefined : answer,
  });
  return { ...converted, others, ...remarksOf({ notes }, read, scaled, converted) };
}

function writtenNumbers(
  table: Table,
  column: string,
  texts: readonly string[],
): { written: (WrittenNumber | null)[]; durations: Map<number, number>; notes: string[] } {
  const durations = new Map<number, number>();
  const loose: number[] = [];
  const written = texts.map((text, row) => {
    const exact = writtenIn(text);
    if (exact || text === '' || text.length > 64)
      return exact?.unit && WENT_WRONG.test(exact.unit) && !/errors?$/i.test(exact.unit) ? null : exact;
    const seconds = secondsIn(text);
    if (seconds !== undefined) durations.set(row, seconds);
    const number = writtenIn(text.replace(APPROXIMATE, ''));
    if (number) loose.push(row);
    return number;
  });
  const noteOn = (rows: readonly number[], readingOf: (row: number) => string): string[] => {
    const [first] = rows;
    if (first === undefined) return [];
    const lines = lineNumbersOf(rows.flatMap((row) => table.rows[row] ?? []));
    return [`${lines}: in ${quote(column)}, ${quote(texts[first])} is read as ${readingOf(first)}.`];
  };
  const notes = [
    ...noteOn([...durations.keys()], (row) => `${durations.get(row)} s`),
    ...noteOn(loose, (row) => texts[row]?.replace(APPROXIMATE, '') ?? ''),
  ];
  return { written, durations, notes };
}

/** Reads 12k as 12,000. K and M are also units, so they count only beside plain numbers or a k, and never for sizes. */
function withMultiples(
  cells: readonly (Cell | null)[],
  column: string,
  unit: string | undefined,
): Remarks & { cells: readonly (Cell | null)[] } {
  const units = new Set(cells.flatMap((cell) => (cell && cell.value !== 0 ? cell.unit : [])));
  const suffixes = [...units].filter((one) => Object.hasOwn(MULTIPLES, one));
  const isOwnUnit =
    unit !== undefined && (/^[mμn]?M$/.test(unit) || ['B', 'K'].some((other) => conversion(unit, other)));
  if (suffixes.length === 0 || isOwnUnit || !(units.has('k') || units.has(''))) return { cells, notes: [] };
  const meanings = suffixes.map(
    (suffix) => `${quote(suffix)} is read as ${MULTIPLES[suffix]?.toLocaleString('en-US')}`,
  );
  return {
    cells: cells.map((cell) => {
      const factor = cell && own(MULTIPLES, cell.unit);
      return factor ? { value: Number((cell.value * factor).toPrecision(15)), unit: '' } : cell;
    }),
    notes: [`In ${quote(column)}, ${meanings.join(' and ')}.`],
  };
}
