import Papa from 'papaparse';
import type { CandidateResult } from '../analysis/result';
import { noiseIn } from '../analysis/uncertainty';
import { describeConfirmation, runVerdict, standingConfirmations } from '../analysis/verdicts';
import { own, type Json, type JsonObject } from '../base/json';
import { rounded } from '../base/wording';
import { lossName, lossOf } from '../problem/objectives';
import type { Config, Problem } from '../problem/schema';
import { decidingNames } from '../run/noise/state';
import type { RunState } from '../run/state/state';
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

const MISSES: readonly Column[] = [
  ['unmet', ({ unmet }) => unmet.join('; ')],
  [
    'missed_by',
    ({ unmet, missedBy }) => unmet.map((name) => own(missedBy, name) ?? 'not reported').join('; '),
  ],
];

const STOPPED_AT: Column = ['stopped_at', ({ stoppedAt }) => stoppedAt];

/** One row a candidate. What it lacks, such as a failure's objectives, is an empty cell. */
export function candidatesAsCsv(
  problem: Problem,
  candidates: readonly CandidateResult[],
  more: readonly Column[] = [],
): string {
  const { parameters, objectives } = problem;
  const searchColumns = (searchFor(problem).candidateColumns ?? []).map((name): Column => [
    name,
    (candidate) => (candidate as CandidateResult & JsonObject)[name],
  ]);
  const noteColumns: Column[] = candidates.some(({ note }) => note) ? [['note', ({ note }) => note]] : [];
  const outdatedColumns: Column[] = candidates.some(({ outdated }) => outdated)
    ? [['outdated', ({ outdated }) => outdated]]
    : [];
  const excludedColumns: Column[] = candidates.some(({ excluded }) => excluded)
    ? [['excluded', ({ excluded }) => excluded]]
    : [];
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
    ({ config }) => configCell(config, name),
  ]);
  const objectiveColumns = objectives.map(({ name }) =>
    distinct('objective', [name, (candidate) => candidate.objectives?.[name]]),
  );
  const distanceColumns = objectives
    .filter(({ goal }) => goal === 'target')
    .map((objective): Column => [
      lossName(objective),
      ({ objectives: values }) => {
        const value = own(values ?? {}, objective.name);
        return value === undefined ? null : rounded(lossOf(objective, value), 14);
      },
    ]);
  const metrics = new Set(candidates.flatMap((candidate) => Object.keys(candidate.metrics ?? {})));
  const columns = [
    distinct('candidate', ['id', ({ id }) => id]),
    ...configColumns,
    ...objectiveColumns,
    ...[
      ...distanceColumns,
      ...(problem.requirements?.length ? MISSES : []),
      ...outdatedColumns,
      ...excludedColumns,
      ...(problem.steps || candidates.some(({ stoppedAt }) => stoppedAt !== null) ? [STOPPED_AT] : []),
      ...more,
      ...PROVENANCE,
      ...searchColumns,
      ...noteColumns,
    ].map((column) => distinct('candidate', column)),
    // The metrics come last, so that the other columns have the same names and places in every run of a problem.
    ...[...metrics].map((name) => distinct('metric', [name, (one) => own(one.metrics ?? {}, name)])),
  ];
  return asCsv([
    columns.map(([name]) => name),
    ...candidates.map((candidate) => columns.map(([, cell]) => cell(candidate))),
  ]);
}

/** The columns that a noisy run adds to the plain means: estimates, their errors, counts and verdicts. */
export function noiseColumns(state: RunState): Column[] {
  const verdict = runVerdict(state);
  if (verdict === null) return [];
  const confirmations = standingConfirmations(state);
  const confirmationOf = ({ id }: CandidateResult): string | undefined => {
    const confirmation = confirmations.find(({ candidate }) => candidate === id);
    return confirmation && describeConfirmation(state, confirmation);
  };
  const names = noiseIn(state) ? decidingNames(state.problem) : [];
  return [
    ...names.flatMap((name): Column[] => [
      [`${name}_estimate`, ({ estimates }) => own(estimates ?? {}, name)?.value],
      [`${name}_standard_error`, ({ estimates }) => own(estimates ?? {}, name)?.error],
    ]),
    ['measurements', ({ measurements }) => measurements],
    ['confirmation', confirmationOf],
    ['run_verdict', () => verdict],
  ];
}

/** A parameter's cell. It is empty only for an inactive parameter, so the value null is written out. */
export function configCell(config: Config, name: string): Json | undefined {
  const value = own(config, name);
  return value === null ? 'null' : value;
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
