import { listOf, quote } from '../../base/wording';
import type { ColumnValues, Quantity } from './columns';
import type { Question } from './questions';
import { TableError } from './table';
import { conversion, isUnit } from './notation/units';

export interface Cell {
  readonly value: number;
  /** Empty for a bare number. */
  readonly unit: string;
}

/** What is said about a column's unit outside its cells. */
interface Stated {
  readonly column: string;
  /** What the column's name, or the row below it, gives as a unit. */
  readonly header: string | undefined;
  readonly wanted: Quantity | undefined;
  /** The unit that `wanted` is in. */
  readonly goal: string | undefined;
  /** The unit that the user has named. */
  readonly answer: string | undefined;
}

interface Evidence extends Stated {
  readonly values: readonly number[];
  /** The units that stand in cells. */
  readonly inCells: readonly string[];
  /** Whether some number has no unit of its own. Zero does not count, since it needs none. */
  readonly hasBare: boolean;
}

type Doubt = Pick<Question, 'text' | 'choices'> & { readonly assumed?: string };

const unchanged = (value: number): number => value;
const isSame = (one: string, other = ''): boolean => conversion(one, other)?.(1) === 1;

/** Brings the cells into one unit: that of the quantity, or else the column's own. Throws a `TableError`. */
export function inOneUnit(
  given: readonly (Cell | null)[],
  stated: Stated,
): ColumnValues<number> & { unit?: string } {
  const { column, header, goal, wanted } = stated;
  // Under a rate such as €/month, a spreadsheet shows only the € in the cells.
  const [counted, per] = header?.split('/') ?? [];
  const cells = given.map((cell) =>
    per && cell?.unit && isSame(cell.unit, counted) ? { ...cell, unit: '' } : cell,
  );
  const present = cells.filter((cell) => cell !== null);
  const written = [...new Set(present.flatMap(({ value, unit }) => (value === 0 && !unit ? [] : unit)))];
  const inCells = written.filter(Boolean);
  const evidence = {
    ...stated,
    values: present.map(({ value }) => value),
    inCells,
    hasBare: written.includes(''),
  };
  const doubt =
    mixedDoubt(evidence) ?? (goal === undefined ? percentDoubt(evidence) : goalDoubt(evidence, goal));
  const question: Question | undefined = doubt && { option: 'readAs', column, ...doubt };
  const settled = stated.answer ?? doubt?.assumed;
  if (question && settled === undefined) throw new TableError(question.text, undefined, question);

  // Without a goal, an answer names the unit to end up in. With one, it says what the table's numbers are in.
  const known = header && isUnit(header) ? header : undefined;
  const unit = goal ?? settled ?? known ?? inCells[0] ?? header;
  const sourceOf = (own: string): string | undefined => {
    if (goal === undefined) return own || (known ?? unit);
    return own && written.length > 1 ? own : (settled ?? (own || (header ?? goal)));
  };
  const converters = new Map(written.map((own) => [own, converter(stated, sourceOf(own), unit)]));
  const [suffix, plural] = unit === 'fraction' ? ['', 'fractions'] : [` ${unit}`, unit];
  const changes = [...converters]
    .filter(([, convert]) => convert(1) !== 1)
    .map(([own, convert]) => `1 ${sourceOf(own)} is ${Number(convert(1).toPrecision(6))}${suffix}`);
  const notes: string[] = [];
  if (changes.length > 0)
    notes.push(`${quote(column)} is converted to ${plural}: ${[...new Set(changes)].join(', and ')}.`);
  if (wanted && goal === undefined && !question && unit && (known ?? inCells.length > 0))
    notes.push(`${quote(column)} is in ${plural}, and the problem names no unit to convert it to.`);
  const convertZero = (unit && known && conversion(sourceOf('') ?? unit, unit)) || unchanged;
  return {
    values: cells.map((cell) => cell && (converters.get(cell.unit) ?? convertZero)(cell.value)),
    unit,
    notes,
    questions: question ? [question] : [],
  };
}

/** `GB` as `GiB`. `Gb` stays, since it means gigabits. */
function binary(unit: string, prefix: string): string {
  return /^[KMG]b$/.test(unit) ? unit : `${prefix}iB`;
}

function converter(
  { column, wanted }: Stated,
  from: string | undefined,
  to: string | undefined,
): (value: number) => number {
  const meant = (unit: string): string => (wanted?.isSetting ? unit.replace(/^([kmgt])B$/i, binary) : unit);
  const convert = from === undefined || to === undefined ? unchanged : conversion(meant(from), meant(to));
  if (convert) return convert;
  throw new TableError(
    `The column ${quote(column)} has numbers in ${quote(from)}, which can't be converted to ${quote(to)}.`,
  );
}

/** Some cells have a unit and some have none, and nothing says what those are in. */
function mixedDoubt({ column, header, goal, inCells, hasBare }: Evidence): Doubt | undefined {
  if (!hasBare || (header && isUnit(header)) || inCells.every((one) => isSame(one, goal ?? header)))
    return undefined;
  const units = new Set([
    ...inCells,
    ...(goal ? [goal] : []),
    ...(inCells.includes('%') ? ['fraction'] : []),
  ]);
  return {
    text: `Some numbers of ${quote(column)} are in ${listOf(inCells)}, and others have no unit. Which unit are those in?`,
    choices: [...units].map((unit) => [unit, unit]),
  };
}

/** A spreadsheet shows 0.85 as 85%, so a problem without a unit may count it either way. */
function percentDoubt({ column, header, wanted, inCells }: Evidence): Doubt | undefined {
  if (!wanted || !isSame('%', inCells[0] ?? header)) return undefined;
  return {
    text: `${quote(column)} is in percent, and the problem names no unit. How does the problem count it?`,
    choices: [
      ['%', 'percent, so that 85% is 85'],
      ['fraction', 'fractions, so that 85% is 0.85'],
    ],
    assumed: (wanted.high ?? Infinity) <= 1 ? 'fraction' : '%',
  };
}

/** The table's unit is not the problem's, and can't simply be converted to it. */
function goalDoubt({ column, header, values, inCells }: Evidence, goal: string): Doubt | undefined {
  const name = quote(column);
  const asItIs = [goal, `${goal}, so they stay as they are`] as const;
  const unit = inCells[0] ?? header;
  if (unit === undefined) {
    const mayBeFractions =
      values.some((value) => value % 1 !== 0) && values.every((value) => Math.abs(value) <= 1);
    if (!isSame(goal, '%') || !mayBeFractions) return undefined;
    return {
      text: `The problem counts ${name} in percent, and none of its numbers is above 1. Which unit are they in?`,
      choices: [asItIs, ['fraction', 'fractions, so that 0.85 is 85%']],
      assumed: goal,
    };
  }
  if (!conversion(unit, goal)) {
    return {
      text: `${name} is marked ${quote(unit)}, which can't be converted to the problem's ${quote(goal)}. Which unit are its numbers in?`,
      choices: [asItIs],
      // What stands in brackets may be no unit at all, as in "latency (p99)".
      assumed: inCells.length > 0 || (isUnit(unit) && isUnit(goal)) ? undefined : goal,
    };
  }
  if (!/^min$/i.test(unit) || !/min$/i.test(column) || inCells.length > 0 || isSame(unit, goal))
    return undefined;
  return {
    text: `${name} could be in minutes, or a minimum in ${goal}. Which unit are its numbers in?`,
    choices: [['min', 'minutes'], asItIs],
  };
}
