import { stripVTControlCharacters } from 'node:util';
import { isRecord } from '../../../base/json';
import { inMegabytes, LIMITS } from '../../../base/limits';
import { parsePythonJson } from '../../../base/parse-json';
import { listOf } from '../../../base/wording';
import type { Requirement } from '../../../problem/requirements';
import type { Objective } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import { failed, readResult, RESULT_TOO_LARGE, TEXT_LIMITS, withOutput } from '../../result';
import { OUTPUT_BYTES, type ProcessResult, type ProcessSpec } from './run-process';

const ERROR_LINES = 12;

export type Phase = 'prepare' | 'evaluate';

/** Why a process failed its candidate, or null if it ended well. */
export function failureIn(phase: Phase, ended: ProcessResult, child: ProcessSpec): Outcome | null {
  const { limit, code, signal, stdout, stderr } = ended;
  const subject = phase === 'prepare' ? 'prepare' : 'the command';
  const fail = (message: string, as: Phase | 'timeout' = phase): Outcome =>
    withOutput(failed(as, message), printedBy(ended));
  if (limit === 'time') return fail(`${subject} did not finish within ${child.seconds} s`, 'timeout');
  if (limit === 'memory')
    return fail(`${subject} needs more than ${inMegabytes(child.memoryBytes)} of memory (evaluator.memory)`);
  if (limit === 'output')
    return fail(`${subject} printed more than the limit of ${inMegabytes(OUTPUT_BYTES)} of output`);
  if (code === 0) return null;
  const errorText = endOfError(stderr, child.folder);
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
    : failed(
        'evaluate',
        result ?? `the command printed no result: print a JSON object with ${names}, on one line`,
      );
  return withOutput(outcome, printedBy(ended));
}

/** The last line that is a JSON object, or what is wrong with it. */
function resultIn(stdout: string): Readonly<Record<string, unknown>> | string | null {
  const lines = stdout.split(/[\r\n]/);
  for (let index = lines.length - 1; index >= 0; index--) {
    const line = lines[index]?.trim() ?? '';
    if (!line.startsWith('{') || !line.endsWith('}')) continue;
    if (line.length > LIMITS.replyBytes) return RESULT_TOO_LARGE;
    const value = parsePythonJson(line);
    if (isRecord(value)) return value;
    // An earlier line must not stand in for a result that is only too deep.
    if (/(?:[[{]\s*(?:"[^"]{0,99}"\s*:\s*)?){64}/.test(line))
      return `the result nests deeper than the limit of ${LIMITS.nesting} levels`;
  }
  return null;
}

/** The copy's path is left out, since failures are grouped by their message. */
function endOfError(text: string, folder: string): string {
  const plain = stripVTControlCharacters(text.slice(-TEXT_LIMITS.output))
    .replaceAll(`file://${folder}/`, '')
    .replaceAll(`${folder}/`, '')
    .replaceAll(folder, '.');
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
