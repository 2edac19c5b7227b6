import { asText, hasValue, isJsonList, own, type Json } from '../base/json';
import { parseJson } from '../base/parse-json';
import { counted, listOf, quote } from '../base/wording';
import { enterableMeasurements, type Entry } from '../engine/manual';
import { isPending, numbersOf, openMeasurements, type Candidate, type Measurement } from '../run/candidate';
import { decidingNames } from '../run/noise/state';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';
import { asCsv, configCell } from './csv';
import { answerFor, checkAnswers, columnIndex, findColumn, findQuantity, textsIn } from './table/columns';
import { failuresIn, marksFailures } from './table/failures';
import { MISSING, NOT_ENDED } from './table/notation/marks';
import { describeOther, isMistyped, numbersIn, type Numbers } from './table/quantities';
import { remarksOf, type Remarks } from './table/questions';
import { readTable } from './table/read';
import { lineNumbersOf, TableError, type Table, type TableOptions } from './table/table';

/** A measurement that a person has yet to make. */
export interface Waiting {
  readonly candidate: Candidate;
  /** Its place among the candidate's measurements, from 0. */
  readonly measurement: number;
}

/** Lists the measurements of new candidates, and then the further ones of valid candidates in the order to make them. */
export function waitingIn(state: RunState): Waiting[] {
  const planned = new Set(
    state.remeasurements.map(({ candidate, measurement }) => `${candidate} ${measurement}`),
  );
  const first = state.candidates
    .filter(isPending)
    .flatMap((candidate) => openMeasurements(candidate).map((measurement) => ({ candidate, measurement })))
    .filter(({ candidate, measurement }) => !planned.has(`${candidate.id} ${measurement}`));
  const further = state.remeasurements.flatMap(({ candidate: id, measurement }) => {
    const candidate = candidateById(state, id);
    return candidate ? { candidate, measurement } : [];
  });
  return [...first, ...further];
}

/** Names the sheet's columns. Ours get a prefix where the user has taken the name. */
function namesFor({ problem }: RunState): {
  id: string;
  measurement: string;
  error: string;
  configs: string[];
} {
  const { parameters } = problem;
  const results = decidingNames(problem);
  const configs = Object.keys(parameters).map((name) => (results.includes(name) ? `config_${name}` : name));
  const free = (name: string): string =>
    [...configs, ...results].includes(name) ? free(`candidate_${name}`) : name;
  return { id: free('id'), measurement: free('measurement'), error: free('error'), configs };
}

/** Writes a sheet for a person to fill in: the waiting configs, with empty columns for their results. */
export function waitingAsCsv(state: RunState): string {
  const { parameters } = state.problem;
  const { id, measurement: number, error, configs } = namesFor(state);
  // A further measurement may equal an earlier one, so only its number tells it from a row that is handed in twice.
  const isNumbered = state.remeasurements.length > 0;
  const results = [...decidingNames(state.problem), error];
  return asCsv([
    [id, ...(isNumbered ? [number] : []), ...configs, ...results],
    ...waitingIn(state).map(({ candidate, measurement }) => [
      candidate.id,
      ...(isNumbered ? [measurement + 1] : []),
      ...Object.keys(parameters).map((name) => configCell(candidate.config, name)),
      ...results.map(() => null),
    ]),
  ]);
}

export interface SheetResults extends Required<Remarks> {
  readonly entries: Entry[];
}

/** Reads that sheet when it is filled in. A row with no result yet is passed over. Throws a `TableError`. */
export function readResults(
  state: RunState,
  input: Uint8Array | string,
  options: TableOptions = {},
): SheetResults {
  const table = readTable(input, options);
  checkAnswers(table, options);
  const names = namesFor(state);
  const ids = numbersIn(table, findColumn(table, names.id));
  const numberColumn = columnIndex(table, names.measurement);
  const isNumbered = numberColumn !== undefined && state.remeasured.size > 0;
  const measurementNumbers = isNumbered ? numbersIn(table, numberColumn).values : [];
  const configColumns = Object.keys(state.problem.parameters).map((name, at) => ({
    name,
    index: columnIndex(table, names.configs[at] ?? name),
  }));
  const filledIn = withoutOurPoints(table, configColumns);
  const numbers = decidingNames(state.problem).map((name) => {
    const quantity = state.problem.objectives.find((one) => one.name === name) ?? { name };
    const index = findQuantity(table, quantity);
    return { name, index, ...numbersIn(filledIn, index, quantity, options) };
  });
  const feedbackColumn = columnIndex(table, 'feedback');
  const feedback = feedbackColumn === undefined ? [] : textsIn(table, feedbackColumn);
  const taken = [...numbers, ...configColumns].map(({ index }) => index);
  const failures = failureColumns(table, names.error, taken, options).map((index) =>
    failuresIn(table, index, options, (row) => numbers.some(({ values }) => values[row] === null)),
  );
  const unmeasured: { line: number }[] = [];
  const untaken = new Map<number, Map<number, Measurement | null>>();
  const wanted =
    numbers.length > state.problem.objectives.length ? 'objective and required number' : 'objective';
  let known = 0;

  const entries = table.rows.flatMap(({ line, cells }, row): Entry[] => {
    const lacking = numbers.filter(({ values }) => values[row] === null).map(({ name }) => name);
    const isBlank = lacking.length === numbers.length;
    const stated = failures
      .flatMap(({ values }) => values[row] ?? [])
      // An empty cell under "passed", or the status "pending", is no failure of a row that is yet to be filled in.
      .filter((text) => !isBlank || !(NOT_ENDED.test(text) || text.endsWith(' is empty')));
    const error = stated.join(': ') || failureAmong(numbers, row, line, isBlank);
    if (!error && isBlank) {
      if (numbers.some(({ others }) => others.has(row))) unmeasured.push({ line });
      return [];
    }
    const candidate = candidateById(state, ids.values[row] ?? 0);
    if (!candidate)
      throw new TableError(`there is no candidate ${quote(ids.values[row] ?? ids.others.get(row))}.`, line);
    if (!error && lacking.length > 0)
      throw new TableError(`${listOf(lacking)} is missing. Give every ${wanted}, or an error.`, line);
    for (const { name, index } of configColumns) {
      const [cell, value] = [index === undefined ? null : cells[index], own(candidate.config, name)];
      if (typeof cell !== 'string' || value === undefined || !contradicts(cell, value)) continue;
      const clash = `${name} is ${quote(cell)} here, but ${asText(value)} in candidate ${candidate.id}.`;
      throw new TableError(`${clash} Is this the sheet of another run?`, line);
    }
    const values = Object.fromEntries(numbers.map(({ name, values: all }) => [name, all[row]]));

    // A sheet that is handed in twice, with more of it filled in, must not count its earlier rows again.
    const free = untaken.get(candidate.id) ?? new Map(enterableMeasurements(state, candidate).entries());
    untaken.set(candidate.id, free);
    const number = measurementNumbers[row] ?? null;
    const places = [...free].filter(([index]) => number === null || index === number - 1);
    const same = places.find(([, outcome]) =>
      outcome?.status === 'valid'
        ? !error &&
          numbers.every(({ name }) => (own(numbersOf(outcome), name) ?? values[name]) === values[name])
        : outcome?.status === 'failed' && isSameFailure(outcome.failure.message, error),
    );
    const [measurement] = same ?? places.find(([, outcome]) => outcome === null) ?? [];
    if (number !== null && enterableMeasurements(state, candidate)[number - 1] === undefined)
      throw new TableError(`candidate ${candidate.id} has no measurement ${number}.`, line);
    if (measurement === undefined)
      throw new TableError(`candidate ${candidate.id} already has another result.`, line);
    free.delete(measurement);
    if (same) known += 1;
    const result = { ...(error ? { error } : values), feedback: feedback[row] };
    return same ? [] : [{ candidate: candidate.id, ...(number !== null && { measurement }), result }];
  });
  const notes = [
    ...(known > 0 ? [`${counted(known, 'result')} had been entered already.`] : []),
    ...(unmeasured.length > 0
      ? [
          `${lineNumbersOf(unmeasured)}: no number, so the candidate goes on waiting. If it failed, say why under ${quote(names.error)}.`,
        ]
      : []),
  ];
  return { entries, ...remarksOf(table, ...numbers, ...failures, { notes }) };
}

/** The decimal points of the configs were written by us, and so say nothing about the mark that the person uses. */
function withoutOurPoints(table: Table, configColumns: readonly { index: number | undefined }[]): Table {
  const isOurs = (cell: Json, at: number): boolean =>
    asText(cell).includes('.') && configColumns.some(({ index }) => index === at);
  const rows = table.rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell, at) => (isOurs(cell, at) ? null : cell)),
  }));
  return { ...table, rows };
}

/** The sheet's column of errors, and any other that the person has added to mark failures. */
function failureColumns(
  table: Table,
  error: string,
  taken: readonly (number | undefined)[],
  { failedIf }: TableOptions,
): number[] {
  const marks = (name: string, index: number): boolean =>
    marksFailures(
      name,
      textsIn(table, index).filter((text) => text !== null),
    );
  const ours = columnIndex(table, error);
  return table.columns.flatMap((name, index) =>
    !taken.includes(index) && (index === ours || answerFor(table, index, failedIf) || marks(name, index))
      ? index
      : [],
  );
}

/**
 * The failure that a row's cells show, such as `timeout` or `>60`. In a row with no number at all, `NA` or `#DIV/0!`
 * shows none, since programs and formulas write those where nothing is filled in yet.
 */
function failureAmong(
  numbers: readonly (Numbers & { name: string })[],
  row: number,
  line: number,
  isBlank: boolean,
): string | undefined {
  const [found] = numbers.flatMap(({ name, others }) => {
    const text = others.get(row);
    if (
      text === undefined ||
      NOT_ENDED.test(text) ||
      /^[-–—?]+$/.test(text) ||
      (isBlank && MISSING.test(text))
    )
      return [];
    // A slip of the finger can be mended, and must not be recorded as a failure.
    if (isMistyped(text))
      throw new TableError(`${quote(text)} in the column ${quote(name)} is not a number.`, line);
    return describeOther(name, text);
  });
  return found;
}

/** The log of an earlier version holds only the cell's own text. */
function isSameFailure(recorded: string, read: string | undefined): boolean {
  return recorded === read || Boolean(read?.endsWith(` is ${quote(recorded)}`));
}

/** Compares only whole numbers, plain words and lists, since a spreadsheet may have rounded or reformatted the rest. */
function contradicts(cell: string, value: Json): boolean {
  if (isJsonList(value)) return !hasValue([value], parseJson(cell) ?? value);
  if (Number.isSafeInteger(value)) return /^\s*-?\d+\s*$/.test(cell) && Number(cell) !== value;
  if (typeof value !== 'string' || !/^\p{L}+$/u.test(value)) return false;
  const plain = (text: string): string => text.normalize('NFKC').trim().replace(/\.$/, '').toLowerCase();
  return plain(cell) !== plain(value);
}
