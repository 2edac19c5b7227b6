import { readFileSync, statSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { describeFault, readProblem } from '../formats/problem-file';
import { decodeText } from '../formats/text';
import { LIMITS } from '../problem/limits';
import type { Problem } from '../problem/schema';
import { counted, messageOf } from '../problem/wording';
import { BadInput } from './exit';
import { say } from './terminal';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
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
  const { problem, errors, warnings } = readProblem(read(path), {
    name: parse(path).name,
    readFile: (file) => read(resolve(dirname(path), file)),
  });
  for (const warning of warnings) say(`${path}:${warning.line}: warning: ${describeFault(warning)}`);
  for (const error of errors) say(`${path}:${error.line}: error: ${describeFault(error)}`);
  if (!problem) throw new BadInput(`${path} has ${counted(errors.length, 'error')}.`);
  return problem;
}
