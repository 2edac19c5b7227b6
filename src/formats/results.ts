import { asText, own, type Json } from '../base/json';
import { counted, listOf, quote } from '../base/wording';
import type { Entry } from '../engine/manual';
import { isPending, type Candidate } from '../run/candidate';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { asCsv } from './csv';
import { columnIndex, findColumn, numbersIn, textsIn } from './table/columns';
import { readTable } from './table/read';
import { TableError, type TableOptions } from './table/table';

/** Lists each candidate once for each measurement that a person has yet to make. */
export function waitingIn({ candidates }: RunState): Candidate[] {
  return candidates
    .filter(isPending)
    .flatMap((candidate) => candidate.measurements.flatMap((outcome) => (outcome ? [] : candidate)));
}

/** Names the sheet's columns. Ours get a prefix where the user has taken the name. */
function namesFor({ problem }: RunState): { id: string; error: string; configs: string[] } {
  const { parameters, objectives } = problem;
  const results = objectives.map(({ name }) => name);
  const configs = Object.keys(parameters).map((name) => (results.includes(name) ? `config_${name}` : name));
  const free = (name: string): string =>
    [...configs, ...results].includes(name) ? free(`candidate_${name}`) : name;
  return { id: free('id'), error: free('error'), configs };
}

/** Writes a sheet for a person to fill in: the waiting configs, with empty columns for their results. */
export function waitingAsCsv(state: RunState): string {
  const { parameters, objectives } = state.problem;
  const { id, error, configs } = namesFor(state);
  const results = [...objectives.map(({ name }) => name), error];
  return asCsv([
    [id, ...configs, ...results],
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
  const configColumns = Object.keys(state.problem.parameters).map((name, at) => ({
    name,
    index: columnIndex(table, names.configs[at] ?? name),
  }));
  const taken = new Map<number, Candidate['measurements'][number][]>();
  let known = 0;

  const entries = table.rows.flatMap(({ line, cells }, row): Entry[] => {
    const error = errors[row]?.trim() ?? words.get(row);
    const lacking = objectives.filter(({ values }) => values[row] === null).map(({ name }) => name);
    if (!error && lacking.length === objectives.length) return [];
    const candidate = candidateById(state, ids[row] ?? 0);
    if (!candidate) throw new TableError(`there is no candidate ${quote(ids[row] ?? undefined)}.`, line);
    if (!error && lacking.length > 0)
      throw new TableError(`${listOf(lacking)} is missing. Give every objective, or an error.`, line);
    for (const { name, index } of configColumns) {
      const [cell, value] = [index === undefined ? null : cells[index], own(candidate.config, name)];
      if (typeof cell !== 'string' || value === undefined || !contradicts(cell, value)) continue;
      const clash = `${name} is ${quote(cell)} here, but ${asText(value)} in candidate ${candidate.id}.`;
      throw new TableError(`${clash} Is this the sheet of another run?`, line);
    }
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
    if (place < 0) throw new TableError(`candidate ${candidate.id} already has another result.`, line);
    open.splice(place, 1);
    if (same >= 0) known += 1;
    return same >= 0
      ? []
      : [{ candidate: candidate.id, result: { ...(error ? { error } : values), feedback: feedback[row] } }];
  });
  const repeated = known > 0 ? [`${counted(known, 'result')} had been entered already.`] : [];
  return { entries, notes: [...table.notes, ...objectives.flatMap(({ notes }) => notes), ...repeated] };
}

/** Compares only whole numbers and plain words, since a spreadsheet may have rounded or reformatted the rest. */
function contradicts(cell: string, value: Json): boolean {
  if (Number.isSafeInteger(value)) return /^\s*-?\d+\s*$/.test(cell) && Number(cell) !== value;
  if (typeof value !== 'string' || !/^\p{L}+$/u.test(value)) return false;
  return cell.trim().toLowerCase() !== value.toLowerCase();
}
