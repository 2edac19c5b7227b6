import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { decodeText } from '../base/encoding';
import { causeOf } from '../base/errors';
import { LIMITS } from '../base/limits';
import { counted } from '../base/wording';
import { describeFault, readProblem } from '../formats/documents/problem-file';
import { looksLikeLog } from '../formats/log/read';
import { hasCode } from '../problem/code/files';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { toStored } from '../problem/stored';
import { fromStored } from '../searches/table';
import { withPathsIn } from './code';
import { BadInput } from './exit';
import { say } from './output/terminal';

/** A file's first kilobyte. */
export function startOf(path: string): Uint8Array {
  const start = new Uint8Array(1024);
  const file = openSync(path, 'r');
  try {
    return start.subarray(0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

/** Throws BadInput that names the file and the cause. */
export function readBytes(path: string, limit: number): Uint8Array {
  try {
    if (statSync(path).size > limit)
      throw new Error(`it is larger than the limit of ${limit / 1024 / 1024} MB`);
    return readFileSync(path);
  } catch (error) {
    throw new BadInput(`${path}: ${causeOf(error)}`);
  }
}

/** Prints every warning and error with its line and path, and throws if there is an error. */
export function loadProblem(path: string): Problem {
  const read = (file: string): string => decodeText(readBytes(file, LIMITS.problemBytes));
  const bytes = readBytes(path, LIMITS.problemBytes);
  if (looksLikeLog(bytes)) throw new BadInput(`${path} is a run log. Continue it with "paretoscope resume".`);
  const { problem, errors, warnings } = readProblem(decodeText(bytes), {
    name: parse(path).name,
    readFile: (file) => read(resolve(dirname(path), file)),
    readData: (file) => readBytes(resolve(dirname(path), file), LIMITS.tableBytes),
  });
  for (const warning of warnings) say(`${path}:${warning.line}: warning: ${describeFault(warning)}`);
  for (const error of errors) say(`${path}:${error.line}: error: ${describeFault(error)}`);
  if (!problem) throw new BadInput(`${path} has ${counted(errors.length, 'error')}.`);
  const given = factsOf(problem.evaluator).directoryOf?.(problem.evaluator);
  if (given === undefined) return problem;
  // The directory is stored as an absolute path, so that the run can be resumed from any folder.
  const directory = resolve(dirname(path), given);
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new BadInput(`${path}: evaluator.directory names ${directory}, which is no folder.`);
  }
  const code = hasCode(problem.parameters) && {
    parameters: withPathsIn(directory, dirname(path), problem.parameters),
  };
  return fromStored({ ...toStored(problem), ...code, evaluator: { ...problem.evaluator, directory } });
}
