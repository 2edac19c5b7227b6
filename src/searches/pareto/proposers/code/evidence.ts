import { structuredPatch } from 'diff';
import { counted, shorten } from '../../../../base/wording';
import { bullets, fenced, section } from '../../../../models/text/layout';
import { versionsIn, withoutCode } from '../../../../problem/code/files';
import type { Config } from '../../../../problem/schema';
import { hasNumbers, isFailed, type Candidate } from '../../../../run/candidate';
import type { RunState } from '../../../../run/state/state';
import { roundsWithCalls } from '../../calls';
import { whySuspect } from '../../code/suspicion';
import { leadersAmong, showConfig, showNumber } from '../model/prompts/evidence';
import { outcomeOf } from '../model/prompts/results';

// Every list and text here has a cap, so that a prompt's size does not depend on the run's length.
const LEADERS_LISTED = 12;
const LATEST_LISTED = 12;
const IDEA_LENGTH = 160;
const METRICS_SHOWN = 6;
const FEEDBACK_LENGTH = 2000;
const OUTPUT_LENGTH = 2000;
/** Finding a diff takes time in the square of its length, so a longer one than this many lines is not looked for. */
const MOST_CHANGED_LINES = 1500;

/** A candidate's numbers and what became of it, in one line. */
export function resultOf(state: RunState, candidate: Candidate): string {
  const { objectives, parameters } = state.problem;
  const names = hasNumbers(candidate)
    ? [...objectives.map(({ name }) => name), ...Object.keys(candidate.metrics).slice(0, METRICS_SHOWN)]
    : [];
  const numbers = hasNumbers(candidate)
    ? names.map((name) => `${name} = ${showNumber(candidate, name, 7)}`)
    : [];
  const values = withoutCode(parameters, candidate.config);
  const given = Object.keys(values).length > 0 ? ` with ${showConfig(values, 400)}` : '';
  return `${numbers.join(', ')}${numbers.length > 0 ? ' ' : ''}(${outcomeOf(state, candidate)})${given}`;
}

/** All that the evaluator said about a candidate. */
export function remarksOn(state: RunState, candidate: Candidate): string {
  const failure = isFailed(candidate) ? candidate.failure.message : '';
  const printed = failure && candidate.measurements.find((one) => one?.status === 'failed')?.output;
  const parts = {
    'The failure': failure,
    'The end of what it printed': printed && printed.trim() !== failure && printed.slice(-OUTPUT_LENGTH),
    'This result is doubtful. Do not build on a flaw in the measurement': whySuspect(state, candidate),
    Feedback: shorten(candidate.feedback ?? '', FEEDBACK_LENGTH),
  };
  return Object.entries(parts)
    .flatMap(([label, text]) => (text ? `${label}:\n${fenced(text)}` : []))
    .join('\n');
}

/** The leaders and the latest candidates, each with its idea and its result. */
export function historySection(state: RunState): string {
  const latest = state.candidates.filter(({ author }) => author !== 'builtin').slice(-LATEST_LISTED);
  const listed = new Set([
    ...state.candidates.slice(0, 1),
    ...leadersAmong(state, LEADERS_LISTED),
    ...latest,
  ]);
  const lines = [...listed]
    .sort((a, b) => a.id - b.id)
    .map((one) => {
      const idea =
        one.author === 'builtin'
          ? 'The same code, with tuned values.'
          : (one.reason ?? (one.author === 'seed' ? 'The code as it was given.' : ''));
      return `${one.id} (${originOf(one)}): ${shorten(idea, IDEA_LENGTH) || 'No idea was stated.'} → ${resultOf(state, one)}`;
    });
  const members = state.front.filter(({ id }) => [...listed].some((one) => one.id === id)).length;
  const front =
    members < state.front.length ? `${members} of the front's ${state.front.length} members` : 'the front';
  return section(`What has been tried (the first, ${front} and the latest)`, bullets(lines));
}

/** A repair has the parents of the version that it mends, but that version is the one that was edited. */
function originOf({ author, parents, mends }: Candidate): string {
  if (mends !== undefined) return `a repair of ${mends}`;
  return parents.length > 0 ? `from ${parents.join(' and ')}` : author;
}

/** What the model must know of its last replies, where they gave no candidate. */
export function lastReplySection(state: RunState): string {
  const [round] = roundsWithCalls(state, 1);
  const repeats = (round?.repeats ?? []).map(
    ({ of }) =>
      `It gave the code of ${of === null ? 'the example' : `candidate ${of}`} again, apart from comments and layout. Such a duplicate is not measured.`,
  );
  return section('Your last reply', bullets([round?.unreadable ?? null, ...new Set(repeats)]));
}

/** The changes that turn one config's files into another's, as a unified diff of about `limit` characters at most. */
export function diffBetween({ problem }: RunState, from: Config, to: Config, limit: number): string {
  const before = versionsIn(problem.parameters, from);
  const diffs = versionsIn(problem.parameters, to).flatMap(({ file, text }, index) => {
    const old = before[index]?.text ?? '';
    if (old === text) return [];
    const patch = structuredPatch(file, file, old, text, '', '', {
      context: 2,
      maxEditLength: MOST_CHANGED_LINES,
    });
    const lines = patch?.hunks.flatMap((hunk) => [`@@ line ${hunk.oldStart}`, ...hunk.lines]);
    return [`--- ${file}`, ...(lines ?? ['(Most of the file differs.)'])];
  });
  return diffs.length > 0 ? fencedLines(diffs, limit) : '';
}

/** The whole lines that fit in `limit` characters, and a count of the rest. Half a line would read as other code. */
function fencedLines(lines: readonly string[], limit: number): string {
  let room = limit;
  const fitting = lines.filter((line) => (room -= line.length + 1) >= 0);
  const rest = lines.length - fitting.length;
  return (
    fenced(fitting.join('\n')) + (rest > 0 ? `\nThe diff goes on for ${counted(rest, 'more line')}.` : '')
  );
}
