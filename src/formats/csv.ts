import Papa from 'papaparse';
import type { CandidateResult } from '../analysis/result';
import { own, type Json, type JsonObject } from '../base/json';
import type { Problem } from '../problem/schema';
import { searchFor } from '../searches/table';

type Column = readonly [name: string, cell: (candidate: CandidateResult) => Json | undefined];

const PROVENANCE: readonly Column[] = [
  ['generation', ({ generation }) => generation],
  ['author', ({ author }) => author],
  ['parents', ({ parents }) => parents.join(' ')],
  ['reason', ({ reason }) => reason],
  ['failure_phase', ({ failure }) => failure?.phase],
  ['failure_message', ({ failure }) => failure?.message],
  ['insight', ({ insight }) => insight],
  ['insight_source', ({ insightSource }) => insightSource],
];

/** One row a candidate. What it lacks, such as a failure's objectives, is an empty cell. */
export function candidatesAsCsv(problem: Problem, candidates: readonly CandidateResult[]): string {
  const { parameters, objectives } = problem;
  const searchColumns = (searchFor(problem).candidateColumns ?? []).map((name): Column => [
    name,
    (candidate) => (candidate as CandidateResult & JsonObject)[name],
  ]);
  const noteColumns: Column[] = candidates.some(({ note }) => note) ? [['note', ({ note }) => note]] : [];
  const taken = new Set(Object.keys(parameters));
  // The user's names are kept, and a later column with the same name gets a prefix.
  const distinct = (prefix: string, [wanted, cell]: Column): Column => {
    let name = wanted;
    while (taken.has(name)) name = `${prefix}_${name}`;
    taken.add(name);
    return [name, cell];
  };
  const configColumns = Object.keys(parameters).map((name): Column => [
    name,
    ({ config }) => own(config, name),
  ]);
  const objectiveColumns = objectives.map(({ name }) =>
    distinct('objective', [name, (candidate) => candidate.objectives?.[name]]),
  );
  const metrics = new Set(candidates.flatMap((candidate) => Object.keys(candidate.metrics ?? {})));
  const columns = [
    distinct('candidate', ['id', ({ id }) => id]),
    ...configColumns,
    ...objectiveColumns,
    ...[...PROVENANCE, ...searchColumns, ...noteColumns].map((column) => distinct('candidate', column)),
    // The metrics come last, so that the other columns have the same names and places in every run of a problem.
    ...[...metrics].map((name) => distinct('metric', [name, (one) => own(one.metrics ?? {}, name)])),
  ];
  return asCsv([
    columns.map(([name]) => name),
    ...candidates.map((candidate) => columns.map(([, cell]) => cell(candidate))),
  ]);
}

export function asCsv(rows: readonly (readonly (Json | undefined)[])[]): string {
  return `${Papa.unparse(rows.map((row) => row.map(cellText)))}\r\n`;
}

/** Text that a spreadsheet would run gets an apostrophe, and so does such text that already has some. */
function cellText(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'string') return JSON.stringify(value);
  return /^'*(?:\s*[=+\-@＝＋－＠]|[\t\r])/.test(value) ? `'${value}` : value;
}
