import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../base/encoding';
import { ignoringErrors } from '../../base/errors';
import { isList, isRecord, type Raw } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { listOf } from '../../base/wording';
import { readProblem } from '../../formats/documents/problem-file';
import { formatPath } from '../../problem/checking/faults';
import { factsOf } from '../../problem/evaluators/kinds';
import type { Problem, StoredProblem } from '../../problem/schema';
import type { RunState } from '../../run/state/state';
import { userBeliefs } from '../../searches/pareto/beliefs/stated';
import { searchFor } from '../../searches/table';
import { readBytes } from '../files';
import { asArgument } from '../output/terminal';

type Path = readonly (string | number)[];

const MOST_FILES_READ = 50;
/** The keys of a problem that a flag can change in a run. */
const FLAGS = new Map([
  ['requirements', '--requirement or --lift-requirement'],
  ['beliefs', '--believe or --withdraw-belief'],
]);

/**
 * Names the edits to a command's problem file that the run does not take, or gives null. A log holds no path to that
 * file, so it is taken to be the most similar problem of the same name in the command's directory.
 */
export function describeIgnoredEdits(
  stated: StoredProblem,
  state: RunState,
  movedTo?: string,
): string | null {
  const { problem } = state;
  const directory = factsOf(problem.evaluator).directoryOf?.(problem.evaluator);
  if (directory === undefined || !searchFor(problem).usesProposers) return null;
  const [before, now] = [comparable(stated), comparable({ ...problem, beliefs: userBeliefs(state) })];
  const [nearest] = problemsIn(movedTo ?? directory, problem.name)
    .map(({ file, found }) => {
      const edited = comparable(found);
      // What a flag has changed since the problem was last stated is no edit, whether or not the file has followed it.
      const keys = Object.keys({ ...now, ...edited }).filter(
        (key) => !isDeepStrictEqual(before[key], edited[key]),
      );
      return { file, edits: keys.flatMap((key) => differences(now[key], edited[key], [key])) };
    })
    .sort((a, b) => a.edits.length - b.edits.length);
  if (!nearest || nearest.edits.length === 0) return null;

  const keys = [...new Set(nearest.edits.map(([key]) => String(key)))];
  return [
    `The run keeps the problem in its log, and does not take these edits to ${nearest.file}: ${listOf(nearest.edits.map(formatPath))}.`,
    ...[...FLAGS]
      .filter(([key]) => keys.includes(key))
      .map(([key, flags]) => `Change its ${key} with ${flags}.`),
    ...(keys.every((key) => FLAGS.has(key))
      ? []
      : [`To go on with the file as it is, add --problem ${asArgument(nearest.file)}.`]),
  ].join(' ');
}

function problemsIn(directory: string, name: string): { file: string; found: Problem }[] {
  const entries = ignoringErrors(() => readdirSync(directory, { withFileTypes: true })) ?? [];
  const readFile = (file: string): string =>
    decodeText(readBytes(join(directory, file), LIMITS.problemBytes));
  return entries
    .filter((entry) => entry.isFile() && /\.(?:ya?ml|json)$/i.test(entry.name))
    .slice(0, MOST_FILES_READ)
    .flatMap(({ name: file }) => {
      const text = ignoringErrors(() => readFile(file));
      const found =
        text?.includes('evaluator') && readProblem(text, { name: parse(file).name, readFile }).problem;
      return found && found.name === name ? { file, found } : [];
    });
}

/** A log holds the directory as an absolute path, so that is left out. */
function comparable(problem: object): Raw {
  const { evaluator, ...rest } = JSON.parse(JSON.stringify(problem)) as Raw;
  const spec = isRecord(evaluator) ? { ...evaluator, directory: null } : evaluator;
  return { requirements: [], beliefs: [], ...rest, evaluator: spec };
}

function differences(one: unknown, other: unknown, path: Path): Path[] {
  if (isDeepStrictEqual(one, other)) return [];
  if (isRecord(one) && isRecord(other))
    return Object.keys({ ...one, ...other }).flatMap((key) =>
      differences(one[key], other[key], [...path, key]),
    );
  if (isList(one) && isList(other) && one.length === other.length)
    return one.flatMap((item, index) => differences(item, other[index], [...path, index]));
  return [path];
}
