import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { memoise } from '../../base/memoise';
import { counted } from '../../base/wording';
import { versionsIn, type Version } from '../../problem/code/files';
import type { Config, Parameters } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';

/** Finding a diff takes time in the square of its length. Past this many changed lines, the whole file is replaced. */
const MOST_CHANGED_LINES = 1500;

/** A config that names no code stands for the files as they are in the problem. */
export const SEED_CODE: Config = {};

export interface ChangedFile extends Version {
  readonly before: string;
}

/** The files whose text differs between two configs. */
export function changedFiles(parameters: Parameters, from: Config, to: Config): ChangedFile[] {
  const old = versionsIn(parameters, from);
  return versionsIn(parameters, to)
    .map((version, index) => ({ ...version, before: old[index]?.text ?? '' }))
    .filter(({ before, text }) => before !== text);
}

/** The hunks of a unified diff, with so many unchanged lines around each. */
export function hunksBetween(before: string, after: string, context = 3): StructuredPatchHunk[] {
  const found = structuredPatch('', '', before, after, '', '', {
    context,
    maxEditLength: MOST_CHANGED_LINES,
  });
  if (found) return found.hunks;
  const [removed, added] = [marked('-', before), marked('+', after)];
  const count = (lines: string[]): number => lines.filter((line) => line !== NO_LINE_END).length;
  return [
    {
      oldStart: 1,
      oldLines: count(removed),
      newStart: 1,
      newLines: count(added),
      lines: [...removed, ...added],
    },
  ];
}

const NO_LINE_END = '\\ No newline at end of file';

function marked(sign: string, text: string): string[] {
  const lines = text.split('\n').map((line) => sign + line);
  return lines.at(-1) === sign ? lines.slice(0, -1) : [...lines, NO_LINE_END];
}

export interface LineCounts {
  readonly added: number;
  readonly removed: number;
}

export function lineCounts(hunks: readonly StructuredPatchHunk[]): LineCounts {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return { added: count('+'), removed: count('-') };
}

/** The config that a candidate was made from: its first parent's, or else the seed's. */
export function baseOf(state: RunState, { parents: [id = 0] }: Candidate): Config {
  return candidateById(state, id)?.config ?? SEED_CODE;
}

/** How many lines a config adds to the code of another, and removes from it. */
export const linesChanged = memoise((to: Config, from: Config, parameters: Parameters): LineCounts =>
  lineCounts(changedFiles(parameters, from, to).flatMap(({ before, text }) => hunksBetween(before, text, 0))),
);

/** A few words that stand for a version of a file, where there is no room for its text. */
export function describeVersion(source: string, text: string): string {
  if (text === source) return 'as in the seed';
  const { added, removed } = lineCounts(hunksBetween(source, text, 0));
  return `the seed with ${counted(added, 'line')} added and ${removed} removed`;
}
