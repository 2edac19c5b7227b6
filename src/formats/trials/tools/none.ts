import type { Json } from '../../../base/json';
import { quote } from '../../../base/wording';
import { domainOf, type Parameter } from '../../../problem/parameters/table';
import type { Outcome } from '../../../run/candidate';
import { FEW_LEVELS, inferConditions, type ValuesByName } from '../infer';
import type { Sheet } from '../sheet';

const isNone = (cell: Json | undefined): boolean => typeof cell === 'string' && cell.trim() === 'None';

/** A tool's None is the choice null of a parameter that has it, and never stands for the parameter's default. */
export function withNoneFor(
  { tool, table, emptyMayBeNone }: Sheet,
  parameter: Parameter,
  index: number,
  values: readonly Json[],
): readonly Json[] {
  const choices = domainOf(parameter).choices?.listed ?? [];
  if (!tool || !(choices.includes(null) || choices.includes('None'))) return values;
  return table.rows.map(({ cells }, row) =>
    isNone(cells[index]) || (emptyMayBeNone && cells[index] === null) ? 'None' : (values[row] ?? null),
  );
}

/**
 * Makes a tool's None the choice null, which is the word "null" until a config is read. Where the tool leaves the cell
 * empty, it is None if the parameter looks like a list of choices and no other parameter explains the gap.
 */
export function withNoneChoices(
  { tool, table, parameters, emptyMayBeNone }: Sheet,
  given: ValuesByName,
  outcomes: readonly Outcome[],
): { valuesByName: ValuesByName; notes: string[] } {
  const valuesByName = new Map(given);
  const notes: string[] = [];
  if (!tool || parameters) return { valuesByName, notes };
  for (const [name, values] of given) {
    const index = table.columns.indexOf(name);
    const marked = values.map((value, row) => (isNone(table.rows[row]?.cells[index]) ? 'null' : value));
    const isChoice = values.some((value) => typeof value === 'string') || new Set(values).size <= FEW_LEVELS;
    if (isChoice) valuesByName.set(name, marked);
  }
  const { when, switches } = inferConditions(emptyMayBeNone ? valuesByName : new Map(), outcomes);
  for (const [name, condition] of when) {
    const values = valuesByName.get(name) ?? [];
    if (!Object.keys(condition).some((parent) => switches.has(parent)) || !looksChosen(values)) continue;
    valuesByName.set(
      name,
      values.map((value) => value ?? 'null'),
    );
    notes.push(`The empty cells of ${quote(name)} are read as the choice None.`);
  }
  return { valuesByName, notes };
}

/** Fractions that never recur were drawn from a range, which has no None. */
function looksChosen(values: readonly Json[]): boolean {
  const present = values.filter((value) => value !== null);
  const levels = new Set(present).size;
  if (present.some((value) => typeof value !== 'number')) return true;
  return levels <= FEW_LEVELS && (levels < present.length || present.every(Number.isInteger));
}
