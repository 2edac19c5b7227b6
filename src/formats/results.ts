import { asText, own } from '../base/json';
import { counted, listOf, quote } from '../base/wording';
import type { Entry } from '../engine/manual';
import { isPending, type Candidate } from '../run/candidate';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { asCsv } from './csv';
import { columnIndex, findColumn, numbersIn, textsIn } from './table/columns';
import { readTable } from './table/read';
import { TableError, type Table, type TableOptions } from './table/table';

/** One for each measurement that a person has yet to make. */
export function waitingIn({ candidates }: RunState): Candidate[] {
  return candidates
    .filter(isPending)
    .flatMap((candidate) => candidate.measurements.flatMap((outcome) => (outcome ? [] : candidate)));
}

/** The sheet's own columns make way for the user's names. */
function namesFor({ problem: { parameters, objectives } }: RunState): {
  id: string;
  error: string;
  settings: string[];
} {
  const results = objectives.map(({ name }) => name);
  const settings = Object.keys(parameters).map((name) => (results.includes(name) ? `config_${name}` : name));
  const free = (name: string): string =>
    [...settings, ...results].includes(name) ? free(`candidate_${name}`) : name;
  return { id: free('id'), error: free('error'), settings };
}

/** A sheet to take to the bench: the waiting configs, with empty columns for their results. */
export function waitingAsCsv(state: RunState): string {
  const { parameters, objectives } = state.problem;
  const { id, error, settings } = namesFor(state);
  const results = [...objectives.map(({ name }) => name), error];
  return asCsv([
    [id, ...settings, ...results],
    ...waitingIn(state).map((candidate) => [
      candidate.id,
      ...Object.keys(parameters).map((name) => own(candidate.config, name)),
      ...results.map(() => null),
    ]),
  ]);
}

/** Reads that sheet when it is filled in. A row with no result yet is passed over. Throws a `TableError`. */
export function readResults(
  state: RunState,
  input: Uint8Array | string,
  options?: TableOptions,
): { entries: Entry[]; notes: string[] } {
  const table = readTable(input, options);
  const names = namesFor(state);
  const ids = numbersIn(table, findColumn(table, names.id)).values;
  const words = new Map<number, string>();
  const objectives = state.problem.objectives.map(({ name }) => ({
    name,
    ...numbersIn(table, findColumn(table, name), (row, text) => words.set(row, text)),
  }));
  const optional = (name: string): (string | null)[] => {
    const index = columnIndex(table, name);
    return index === undefined ? [] : textsIn(table, index);
  };
  const [errors, feedback] = [optional(names.error), optional('feedback')];
  const taken = new Map<number, Candidate['measurements'][number][]>();
  let known = 0;

  const entries = table.rows.flatMap(({ line }, row): Entry[] => {
    const error = errors[row]?.trim() ?? words.get(row);
    const lacking = objectives.filter(({ values }) => values[row] === null).map(({ name }) => name);
    if (!error && lacking.length === objectives.length) return [];
    const candidate = candidateById(state, ids[row] ?? 0);
    if (!candidate) throw new TableError(`there is no candidate ${quote(ids[row] ?? undefined)}.`, { line });
    if (!error && lacking.length > 0)
      throw new TableError(`${listOf(lacking)} is missing. Give every objective, or an error.`, { line });
    refuseOtherConfig(table, row, candidate, names.settings, state);
    const values = Object.fromEntries(objectives.map(({ name, values: all }) => [name, all[row]]));

    // A sheet that is handed in twice, with more of it filled in, must not count its earlier rows again.
    const open = taken.get(candidate.id) ?? [...candidate.measurements];
    taken.set(candidate.id, open);
    const same = open.findIndex((outcome) =>
      outcome?.status === 'valid'
        ? !error && objectives.every(({ name }) => outcome.objectives[name] === values[name])
        : outcome !== null && outcome.failure.message === error,
    );
    const place = same >= 0 ? same : open.indexOf(null);
    if (place < 0) throw new TableError(`candidate ${candidate.id} already has another result.`, { line });
    open.splice(place, 1);
    if (same >= 0) known += 1;
    return same >= 0
      ? []
      : [{ candidate: candidate.id, result: { ...(error ? { error } : values), feedback: feedback[row] } }];
  });
  const repeated = known > 0 ? [`${counted(known, 'result')} had been entered already.`] : [];
  return { entries, notes: [...table.notes, ...objectives.flatMap(({ notes }) => notes), ...repeated] };
}

/** Catches a sheet of another run by its choices. Numbers may have been rounded by a spreadsheet. */
function refuseOtherConfig(
  table: Table,
  row: number,
  { id, config }: Candidate,
  columns: readonly string[],
  { problem }: RunState,
): void {
  for (const [at, name] of Object.keys(problem.parameters).entries()) {
    const index = columnIndex(table, columns[at] ?? name);
    const value = own(config, name);
    const cell = index === undefined ? null : table.rows[row]?.cells[index];
    if (typeof cell !== 'string' || value === undefined) continue;
    const differs = Number.isSafeInteger(value)
      ? /^\s*-?\d+\s*$/.test(cell) && Number(cell) !== value
      : typeof value === 'string' &&
        /^\p{L}+$/u.test(value) &&
        cell.trim().toLowerCase() !== value.toLowerCase();
    if (differs) {
      throw new TableError(
        `${name} is ${quote(cell)} here, but ${asText(value)} in candidate ${id}. Is this the sheet of another run?`,
        { line: table.rows[row]?.line },
      );
    }
  }
}
