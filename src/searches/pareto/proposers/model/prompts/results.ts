import { isJsonList, own, type Json } from '../../../../../base/json';
import { counted, rounded, shorten } from '../../../../../base/wording';
import { section } from '../../../../../models/text/layout';
import { covers } from '../../../../../pareto/dominance';
import {
  hasNumbers,
  isExcluded,
  isFailed,
  isPending,
  isStopped,
  isValid,
  whyExcluded,
  type Candidate,
  type ValidCandidate,
} from '../../../../../run/candidate';
import { briefCauseOf } from '../../../../../run/causes';
import type { RunState } from '../../../../../run/state/state';
import { reportsOf } from '../../../../../run/steps/state';
import { evenSample } from '../../builtin/insights/features';
import { leadersAmong, showNumber } from './evidence';

/** The table has room for this many characters and rows, so that a prompt's size does not depend on the run's length. */
const TABLE_LENGTH = 12_000;
export const MOST_ROWS = 150;
/** So many rows are shown however wide they are. */
const FEWEST_ROWS = 8;
const CELL_LENGTH = 60;
const LIST_CELL_LENGTH = 1000;
const MESSAGE_LENGTH = 100;
const MOST_METRICS = 8;

/** Every result as a row of a table. Once they no longer fit, the rows are a digest. */
export function resultsSection(state: RunState): string {
  const results = state.candidates.filter(({ status }) => status !== 'dropped');
  if (results.length === 0) return section('Results', 'Nothing has been measured yet.');
  const parameters = Object.keys(state.problem.parameters);
  const objectives = state.problem.objectives.map(({ name }) => name);
  const numbers = [...objectives, ...metricNames(state).filter((name) => !objectives.includes(name))];
  const rowFor = (candidate: Candidate): string =>
    [
      candidate.id,
      ...parameters.map((name) => showCell(own(candidate.config, name))),
      ...numbers.map((name) =>
        hasNumbers(candidate) ? showNumber(candidate, name) : lastReported(state, candidate, name),
      ),
      outcomeOf(state, candidate),
    ].join(' | ');

  const rows: { id: number; text: string }[] = [];
  let room = TABLE_LENGTH;
  for (const candidate of byInterest(state, results)) {
    const text = rowFor(candidate);
    room -= text.length + 1;
    if (room < 0 && rows.length >= FEWEST_ROWS) break;
    rows.push({ id: candidate.id, text });
  }
  const share =
    rows.length === results.length
      ? 'all of them'
      : `${rows.length} of them: members of the front, the latest, and an even sample of the rest`;
  const table = rows.sort((a, b) => a.id - b.id).map(({ text }) => text);
  return section(
    'Results',
    [
      `${census(state, results)} The table has ${share}.`,
      ['id', ...parameters, ...numbers, 'outcome'].join(' | '),
      ...table,
    ].join('\n'),
  );
}

/** A stopped candidate's last value, in brackets so that it is not taken for a result. */
function lastReported(state: RunState, candidate: Candidate, name: string): string {
  const { values = {} } =
    (isStopped(candidate) && reportsOf(state, candidate.sameAs ?? candidate.id).at(-1)) || {};
  const value = own(values, name);
  return value === undefined ? '-' : `(${rounded(value)})`;
}

/** Candidates that were passed over have no result, so they are not counted. */
function census({ front, failed }: RunState, results: readonly Candidate[]): string {
  const pending = results.filter(isPending).length;
  const excluded = results.filter(isExcluded).length;
  const stopped = results.filter(isStopped).length;
  const parts = [
    `${results.filter(isValid).length} valid (${front.length} on the front)`,
    excluded > 0 &&
      `${excluded} excluded (true measurements that don't fit the problem as it stands: learn from them)`,
    stopped > 0 &&
      `${stopped} stopped early as unpromising (the values in brackets are from their last step)`,
    failed.length > 0 && `${failed.length} failed`,
    pending > 0 && `${pending} being measured`,
  ];
  return `${counted(results.length, 'candidate')} so far: ${parts.filter(Boolean).join(', ')}.`;
}

/** The results in the order in which they get a row. */
function byInterest(state: RunState, results: readonly Candidate[]): Candidate[] {
  const ordered = new Set([
    ...leadersAmong(state, 4),
    ...results.slice(-12).reverse(),
    ...leadersAmong(state, 30),
    ...results.slice(-30).reverse(),
    // A coarse sample comes before a fine one, so that the rows cover the whole run wherever the room ends.
    ...[10, 40].flatMap((count) => evenSample(results, count)),
    ...evenSample(results, MOST_ROWS),
  ]);
  return [...ordered].slice(0, MOST_ROWS);
}

/** The numbers that have a requirement come before the other metrics. */
function metricNames({ problem, candidates }: RunState): string[] {
  const required = (problem.requirements ?? []).map(({ name }) => name);
  const reported = Object.keys(candidates.findLast(hasNumbers)?.metrics ?? {});
  return [...new Set([...required, ...reported])].slice(0, MOST_METRICS);
}

/** A value as the table shows it. Any text but a plain word is quoted, so that it can't be taken for a row or a column. */
export function showCell(value: Json | undefined): string {
  if (value === undefined) return '-';
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : rounded(value, 5));
  const isPlain = typeof value === 'string' && /^\w[\w./+-]*$/.test(value);
  // The end of an order or a subset says as much as its start, so a flat list gets more room.
  const isFlatList = isJsonList(value) && value.every((item) => typeof item !== 'object');
  return shorten(isPlain ? value : JSON.stringify(value), isFlatList ? LIST_CELL_LENGTH : CELL_LENGTH);
}

/** What became of a candidate, in a few words. */
export function outcomeOf(state: RunState, candidate: Candidate): string {
  if (isValid(candidate)) return standingOf(state, candidate);
  if (isExcluded(candidate))
    return `excluded: ${shorten(whyExcluded(state.problem, candidate).replace(/\s+/g, ' '), MESSAGE_LENGTH)}`;
  if (isStopped(candidate))
    return `stopped${candidate.stop.reason === null ? ' by the user' : ''} after step ${candidate.stop.step}`;
  if (!isFailed(candidate)) return isPending(candidate) ? 'being measured' : 'not measured';
  const { phase, message } = candidate.failure;
  const cause = message.length > MESSAGE_LENGTH ? briefCauseOf(candidate) : message;
  return `${phase === 'validate' ? 'refused' : 'failed'}: ${shorten(cause.replace(/\s+/g, ' '), MESSAGE_LENGTH)}`;
}

function standingOf({ front }: RunState, candidate: ValidCandidate): string {
  if (candidate.unmet.length > 0) return `misses ${shorten(candidate.unmet.join(', '), MESSAGE_LENGTH)}`;
  if (candidate.outdated) return 'measured in an earlier set-up';
  const winner = front.find(({ point }) => covers(point, candidate.point));
  if (!winner || winner.id === candidate.id) return 'FRONT';
  return `${covers(candidate.point, winner.point) ? 'ties with' : 'beaten by'} ${winner.id}`;
}
