import { withColumnsRenamed } from '../../table/columns';
import { TableError, type Table } from '../../table/table';
import { guessGoal } from '../guess';
import { withConstraints } from '../optuna/constraints';
import { isObjective, type ColumnRole, type Sheet } from '../sheet';
import { holdsNumbers } from './cells';
import type { Ending, Reading, ToolColumn } from './contract';
import { leftOut } from './endings';

const MOST_GUESSED = 3;
const TRAINING = /(?:^|[^a-z])train(?:ing)?(?:$|[^a-z])/i;
const NO_PARAMETERS = leftOut('row', 'had no parameters');

/** Makes a sheet of what a tool's marks say. Throws a `TableError` if no trial is left. */
export function sheetOfReading(tool: string, reading: Reading): Sheet {
  const { table: whole, columns, emptyMayBeNone } = reading;
  const all = whole.rows.map((row, index) => {
    const { ending = NO_PARAMETERS, place = `line ${row.line}`, constraints } = reading.trials[index] ?? {};
    const isBare = !columns.some(({ role }, at) => role === 'parameter' && row.cells[at] !== null);
    const isVoid =
      isBare && ending.status !== 'left out' && !(emptyMayBeNone && ending.status === 'complete');
    return { row, place, constraints, ending: isVoid ? NO_PARAMETERS : ending };
  });
  const kept = all.filter(({ ending }) => ending.status !== 'left out');
  const omissions = notesOn(all.map(({ ending }) => ending));
  if (kept.length === 0)
    throw new TableError(`It holds no finished trial of ${tool}. ${omissions.join(' ')}`);

  const table = {
    ...withColumnsRenamed(whole, namesOf(whole.columns, columns)),
    rows: kept.map(({ row }) => row),
    notes: [`It is read as an export of ${tool}.`, ...whole.notes, ...(reading.notes ?? []), ...omissions],
  };
  const sheet: Sheet = {
    ...{ tool, table, emptyMayBeNone },
    roles: rolesOf(table, columns),
    declared: columns.some(({ role }) => role === 'max' || role === 'min' || role === 'objective'),
    trials: kept.map(({ place, ending }) => trialOf(place, ending)),
    aliases: columns.map(({ alias }, index) => [whole.columns[index] ?? '', ...(alias ? [alias] : [])]),
    bookkeeping: columns.map(({ role }) => role === 'bookkeeping'),
  };
  return withConstraints(
    sheet,
    kept.map(({ constraints }) => constraints ?? new Map()),
  );
}

export function trialOf(place: string, ending: Ending): Sheet['trials'][number] {
  const failure = 'reason' in ending ? ending.reason : null;
  return { place, failure, ...(ending.status === 'stopped' && { stoppedAt: ending.step ?? 0 }) };
}

/** A sentence for each reason for which trials are left out. */
export function notesOn(endings: readonly Ending[]): string[] {
  return [...new Set(endings.filter((ending) => ending.status === 'left out'))].map((ending) =>
    ending.note(endings.filter((other) => other === ending).length),
  );
}

/** Where two columns would have one name, the parameter or result gets it, and the other keeps a prefix. */
function namesOf(headers: readonly string[], columns: readonly ToolColumn[]): string[] {
  const rank = ({ role }: ToolColumn): number => (role === 'parameter' ? 0 : role === 'bookkeeping' ? 2 : 1);
  const names: string[] = [];
  const taken = new Set<string>();
  for (const [index, column] of [...columns.entries()].sort(([, a], [, b]) => rank(a) - rank(b))) {
    const header = headers[index] ?? '';
    let name = column.name && !taken.has(column.name) ? column.name : header;
    while (taken.has(name)) name = `trial_${name}`;
    taken.add((names[index] = name));
  }
  return names;
}

/** A tracker does not say which results are objectives, so a few are guessed from their names, and the rest are shown. */
function rolesOf(table: Table, columns: readonly ToolColumn[]): ColumnRole[] {
  const roles = columns.map(({ role }, index): ColumnRole => {
    // Only a run that is left out may have had it.
    if (table.rows.every(({ cells }) => cells[index] === null) && role === 'parameter') return 'ignore';
    if (role === 'result') return holdsNumbers(table, index) ? 'metric' : 'ignore';
    return role === 'bookkeeping' ? 'ignore' : role;
  });
  if (roles.some(isObjective)) return roles;
  const results = [...table.columns.entries()].filter(
    ([index]) => columns[index]?.role === 'result' && roles[index] === 'metric',
  );
  const named = results.filter(([, name]) => guessGoal(name));
  const heldOut = named.filter(([, name]) => !TRAINING.test(name));
  const guessed = [heldOut, named, results.slice(0, 1)].find((list) => list.length > 0) ?? [];
  for (const [index, name] of guessed.slice(0, MOST_GUESSED)) roles[index] = guessGoal(name) ?? 'objective';
  return roles;
}
