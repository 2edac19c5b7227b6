import { existsSync, readdirSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isRecord } from '../../../base/json';
import { parseJson } from '../../../base/parse-json';
import { outcomeSchema, type Outcome } from '../../../run/candidate';
import { removeFolder } from './remove';

const OUTCOME = 'outcome.json';
const FIRST_FILES = ['input.json', 'stdout.txt', 'stderr.txt'];

/** Whether the folder has the files with which every evaluation's folder begins. */
export function hasFilesOfEvaluation(folder: string): boolean {
  return FIRST_FILES.every((name) => existsSync(join(folder, name)));
}

/**
 * Whether the folder is the artifacts of some run or evaluation. A user's test cases may have an input and an
 * output by the same names, so it also takes an outcome, or the usual name of the folder.
 */
export function isArtifacts(folder: string): boolean {
  const hasOutcome = (path: string): boolean => existsSync(join(path, OUTCOME));
  if (hasFilesOfEvaluation(folder)) return hasOutcome(folder);
  const inside = readdirSync(folder).map((name) => join(folder, name));
  return inside.every(hasFilesOfEvaluation) && (folder.endsWith('.artifacts') || inside.some(hasOutcome));
}

/** Makes an evaluation's folder anew, with its input in it. */
export async function beginArtifacts(folder: string, input: string): Promise<void> {
  await removeFolder(folder);
  await mkdir(folder, { recursive: true });
  const files = { 'input.json': input, 'stdout.txt': '', 'stderr.txt': '' };
  await Promise.all(Object.entries(files).map(([name, text]) => writeFile(join(folder, name), text)));
}

/** Never rejects, because the outcome must reach the log even if it can't be written here. */
export async function keepOutcome(folder: string, outcome: Outcome, setup?: string): Promise<void> {
  const path = join(folder, OUTCOME);
  await writeFile(`${path}.new`, `${JSON.stringify({ ...outcome, setup }, null, 2)}\n`)
    .then(() => rename(`${path}.new`, path))
    .catch(() => undefined);
}

/** What the evaluation printed to standard output. */
export function keptOutput(folder: string): Promise<string> {
  return readFile(join(folder, 'stdout.txt'), 'utf8').catch(() => '');
}

/** The outcome of an evaluation that finished, even if the run ended before it could log it. */
export async function keptOutcome(
  folder: string,
  input: string,
  setup?: string,
): Promise<Outcome | undefined> {
  const read = (name: string): Promise<string> => readFile(join(folder, name), 'utf8').catch(() => '');
  if ((await read('input.json')) !== input) return undefined;
  const kept = parseJson(await read(OUTCOME));
  const ofOtherSetup = setup !== undefined && isRecord(kept) && (kept.setup ?? setup) !== setup;
  return ofOtherSetup ? undefined : outcomeSchema.safeParse(kept).data;
}
