import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { canonicalKey, type Json } from '../base/json';
import { factsOf } from '../problem/evaluators/kinds';
import type { Problem } from '../problem/schema';
import { BadInput } from './exit';
import { asArgument, say } from './output/terminal';
import { stateFolder } from './state-folder';
import { writeWholeFile } from './write-file';

/** Notes that the user has chosen to run this problem here. The note lies outside the log, which anyone can write. */
export function trust(problem: Problem): void {
  if (accessOf(problem)) mark(subjectOf(problem));
}

/** Notes that the user has agreed to something, which may be any JSON. */
export function mark(subject: object): void {
  try {
    mkdirSync(dirname(markerFileOf(subject)), { recursive: true, mode: 0o700 });
    writeWholeFile(markerFileOf(subject), '');
  } catch {
    // Without the marker file, the user is asked again.
  }
}

export function isMarked(subject: object): boolean {
  return existsSync(markerFileOf(subject));
}

/** Shows what a log from elsewhere would run, and throws unless the user agrees. */
export async function askForTrust(problem: Problem, agreed = false): Promise<void> {
  if (isTrusted(problem)) return;
  say(`This log was not made on this machine. Resuming it ${accessOf(problem)}`);
  if (!agreed && !(await confirmed())) throw new BadInput('Nothing was run. If you trust it, add --yes.');
  trust(problem);
}

export function isTrusted(problem: Problem): boolean {
  return !accessOf(problem) || isMarked(subjectOf(problem));
}

export async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question('Go on? [y/N] ').catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export function accessOf({ evaluator }: Problem): string | null {
  return factsOf(evaluator).describeAccess(evaluator, (words) => words.map(asArgument).join(' '));
}

/** Requirements are left out, since they run nothing and may change in a run. */
function subjectOf(problem: Problem): object {
  return { ...problem, requirements: undefined };
}

function markerFileOf(subject: object): string {
  const text = canonicalKey(JSON.parse(JSON.stringify(subject)) as Json);
  return join(stateFolder('trusted'), createHash('sha256').update(text).digest('hex'));
}
