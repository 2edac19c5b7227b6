import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isRecord } from '../../../../base/json';
import { inMegabytes } from '../../../../base/limits';
import { listOf, shorten } from '../../../../base/wording';
import type { Requirement } from '../../../../problem/requirements';
import type { Objective } from '../../../../problem/schema';
import type { FailedOutcome, Failure, Outcome } from '../../../../run/candidate';
import { failed, readResult, TEXT_LIMITS, withOutput } from '../../../result';
import { resultIn } from './printed-result';
import { OUTPUT_BYTES, type ProcessResult, type ProcessSpec } from '../run-process';

const ERROR_LINES = 12;
const PLACES = 5;

/** The problem's key for each program that a command evaluator runs, with the phase in which that fails. */
export const PHASES = {
  key: 'validate',
  prepare: 'prepare',
  check: 'validate',
  materialize: 'materialize',
  command: 'evaluate',
} as const;
export type Program = keyof typeof PHASES;

/** Why a process failed its candidate, or null if it ended well. */
export function failureIn(
  program: Program,
  ended: ProcessResult,
  child: ProcessSpec,
  files: readonly string[] = [],
): FailedOutcome | null {
  const { limit, code, signal, stdout, stderr } = ended;
  const subject = program === 'command' ? 'the command' : program;
  const fail = (message: string, as: Failure['phase'] = PHASES[program]): FailedOutcome =>
    withOutput(failed(as, message), printedBy(ended));
  if (limit === 'time') return fail(`${subject} did not finish within ${child.seconds} s`, 'timeout');
  if (limit === 'memory')
    return fail(`${subject} needs more than ${inMegabytes(child.memoryBytes)} of memory (evaluator.memory)`);
  if (limit === 'output')
    return fail(`${subject} printed more than the limit of ${inMegabytes(OUTPUT_BYTES)} of output`);
  if (code === 0) return null;
  // A check prints its findings on either stream. The rules that test runners draw between them say nothing.
  const findings = program === 'check' ? `${stdout}\n${stderr}`.replace(/^[-=_]{10,}\r?$/gm, '') : stderr;
  const places = placesIn(findings, files, child.folder);
  const end = endOf(
    endOfError(findings, child.folder),
    TEXT_LIMITS.message - places.length - Number(places !== ''),
  );
  const errorText = places ? `${places}\n${end}` : end;
  if (signal) {
    const cause = `${subject} was ended by ${signal}${signal === 'SIGKILL' ? ', as when the system runs out of memory' : ''}`;
    return fail(errorText ? `${errorText}\n${cause}` : cause);
  }
  const result = resultIn(stdout);
  const reported = isRecord(result) && typeof result.error === 'string' ? result.error : '';
  return fail(
    errorText || reported || `${subject} exited with code ${code}\n${endOfError(stdout, child.folder)}`,
  );
}

/** The result of a command that ended well. */
export function outcomeOf(
  ended: ProcessResult,
  objectives: readonly Objective[],
  requirements?: readonly Requirement[],
): Outcome {
  const result = resultIn(ended.stdout);
  const names = listOf(objectives.map(({ name }) => name));
  const outcome = isRecord(result)
    ? readResult(result, objectives, requirements)
    : failed('evaluate', result ?? `the command printed no result: print a JSON object with ${names}`);
  return withOutput(outcome, printedBy(ended));
}

/**
 * The lines of a long error that point into a candidate's files, such as a traceback's frames and a compiler's first
 * errors, if its end does not hold them.
 */
function placesIn(text: string, files: readonly string[], folder: string): string {
  if (files.length === 0) return '';
  const names = files.map((file) => basename(file).replace(/\W/g, '\\$&'));
  const place = new RegExp(`\\b(?:${names.join('|')})(?:", line |[:(])\\d`);
  const end = endOfError(text, folder);
  const lines = withoutFolder(text, folder)
    .split(/\r?\n/)
    .filter((line) => place.test(line) && !end.includes(line));
  return [...new Set(lines.map((line) => shorten(line.trim(), 160)))].slice(0, PLACES).join('\n');
}

function withoutFolder(text: string, folder: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(`file://${folder}/`, '')
    .replaceAll(`${folder}/`, '')
    .replaceAll(folder, '.');
}

/** The copy's path is left out, since failures are grouped by their message. */
function endOfError(text: string, folder: string): string {
  const plain = withoutFolder(text.slice(-TEXT_LIMITS.output), folder);
  // The frames of a stack are dropped, because they would push out the line that gives the cause.
  const lines = plain
    .replace(/^Traceback \(most recent call last\):\r?\n(?:[ \t].*\r?\n)*/gm, '')
    // Node puts the line of source above an error, and the error's fields below its stack.
    .replace(/^\S+:\d+\r?\n.*\r?\n *\^+\r?\n/m, '')
    .replace(/^ +at .* \{\r?\n[^]*?^\}\r?$/gm, '')
    .split(/\r?\n|\r/)
    .filter((line) => line.trim() !== '' && !/^\s+at \S|^Node\.js v\d/.test(line));
  return endOf(lines.slice(-ERROR_LINES).join('\n'), TEXT_LIMITS.message);
}

function printedBy({ stdout, stderr }: ProcessResult): string {
  const streams = [stdout, stderr].filter((text) => text.trim() !== '');
  const room = Math.floor(TEXT_LIMITS.output / streams.length) - 1;
  return streams.map((text) => stripVTControlCharacters(endOf(text.trimEnd(), room))).join('\n');
}

function endOf(text: string, limit: number): string {
  return text.length <= limit ? text : `…${text.slice(1 - limit).replace(/^[\udc00-\udfff]/, '')}`;
}
