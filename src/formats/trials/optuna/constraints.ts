import { z } from 'zod';
import { isList } from '../../../base/json';
import { LIMITS } from '../../../base/limits';
import { counted, quote } from '../../../base/wording';
import { RESERVED_REQUIREMENT_NAMES } from '../../../problem/checking/requirements';
import { marginOf, requirementSchema, type Requirement } from '../../../problem/requirements';
import type { Sheet } from '../sheet';

/** One trial's constraints by Optuna's keys. It is feasible if each is at most 0. */
export type Constraints = ReadonlyMap<string, number>;

/** Optuna keeps a list under "constraints", whose keys are its indexes, and named ones under "constraints:NAME". */
export function constraintsIn(systemAttributes: Readonly<Record<string, unknown>>): Constraints {
  const entries = Object.entries(systemAttributes).flatMap(([key, value]): [string, unknown][] => {
    if (key.startsWith('constraints:')) return [[key.slice('constraints:'.length), value]];
    if (key !== 'constraints') return [];
    return (isList(value) ? value : [value]).map((item, index) => [String(index), item]);
  });
  return new Map(entries.filter((entry): entry is [string, number] => typeof entry[1] === 'number'));
}

/** Adds a column for each constraint, and the requirement that it be at most 0. `all` has an entry for each row. */
export function withConstraints(sheet: Sheet, all: readonly Constraints[]): Sheet {
  const { table, trials } = sheet;
  const keys = [...new Set(all.flatMap((constraints) => [...constraints.keys()]))];
  if (keys.length === 0) return sheet;
  if (keys.length > LIMITS.requirements) return withConstraints(sheet, all.map(worstOf));

  const taken = new Set([...table.columns, ...RESERVED_REQUIREMENT_NAMES]);
  const notes: string[] = [];
  const names = keys.map((key) => {
    let name = /^\d*$/.test(key) ? `constraint_${key}` : key;
    while (taken.has(name)) name = `constraint_${name}`;
    taken.add(name);
    const lacking = all.filter((constraints, row) => !trials[row]?.failure && !constraints.has(key)).length;
    if (lacking > 0) {
      notes.push(
        `${quote(name)} is not set in ${counted(lacking, 'trial')}. Optuna counts that as feasible, so it is read as 0.`,
      );
    }
    return name;
  });
  const rows = table.rows.map((row, index) => ({
    ...row,
    cells: [...row.cells, ...keys.map((key) => cellOf(all[index]?.get(key) ?? 0))],
  }));
  return {
    ...sheet,
    table: { ...table, columns: [...table.columns, ...names], rows, notes: [...table.notes, ...notes] },
    roles: [...sheet.roles, ...names.map(() => 'metric' as const)],
    requirements: names.map((name) => ({ name, max: 0 })),
  };
}

/** A result holds only finite numbers. An empty cell misses its requirement, as NaN and infinity do in Optuna. */
function cellOf(value: number): number | null {
  if (Number.isFinite(value)) return value;
  return value < 0 ? 0 : null;
}

function worstOf(constraints: Constraints): Constraints {
  const worst = [...constraints.values()].reduce((a, b) => Math.max(a, b), -Infinity);
  return new Map([['worst_constraint', worst]]);
}

/**
 * The requirements that Paretoscope's own export states beside its constraints. Null if there are none, or if they
 * disagree with the constraints of some trial, as they may once Optuna has gone on with the study.
 */
export function statedRequirements(
  stated: unknown,
  { table, trials }: Sheet,
  all: readonly Constraints[],
): Requirement[] | null {
  const { data: requirements } = z.array(requirementSchema).min(1).safeParse(stated);
  if (!requirements) return null;
  const columns = requirements.map(({ name }) => table.columns.indexOf(name));
  const agrees = (constraints: Constraints, row: number): boolean =>
    constraints.size === requirements.length &&
    requirements.every((requirement, index) => {
      const cell = table.rows[row]?.cells[columns[index] ?? -1];
      const met = typeof cell === 'number' && marginOf(requirement, { [requirement.name]: cell }) >= 0;
      return met === (constraints.get(String(index)) ?? NaN) <= 0;
    });
  const allAgree = all.every((constraints, row) => trials[row]?.failure !== null || agrees(constraints, row));
  return allAgree && !columns.includes(-1) ? requirements : null;
}
