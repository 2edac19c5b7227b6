import { asText, isJson, isList, isRecord, own } from '../base/json';
import { inMegabytes, LIMITS, LOGGED_TEXT } from '../base/limits';
import { listOf, quote, shorten } from '../base/wording';
import type { Requirement } from '../problem/requirements';
import type { Objective } from '../problem/schema';
import type { FailedOutcome, Failure, Outcome } from '../run/candidate';
import { readTrace } from '../run/trace';

/** Characters kept of an evaluator's texts. They go into every log, and most of them into prompts. */
export const TEXT_LIMITS = { message: 2000, feedback: 4000, output: 8000, rendered: 8000 } as const;
const MAX_METRICS = 100;

type Fields = Readonly<Record<string, unknown>>;

export function failureOf(phase: Failure['phase'], message: string): Failure {
  return { phase, message: shorten(message.trim(), TEXT_LIMITS.message) };
}

export function failed(phase: Failure['phase'], message: string): FailedOutcome {
  return { status: 'failed', failure: failureOf(phase, message) };
}

export const RESULT_TOO_LARGE = `the result is larger than the limit of ${inMegabytes(LIMITS.replyBytes)}`;

/** Reads what an evaluator of any kind gave for one config. A required number is kept however many metrics there are. */
export function readResult(
  result: unknown,
  objectives: readonly Objective[],
  requirements: readonly Requirement[] = [],
): Outcome {
  const names = objectives.map(({ name }) => name);
  const bare =
    typeof result === 'number' ? names.length === 1 : typeof result === 'boolean' && names.join() === 'score';
  const fields = bare ? Object.fromEntries(names.map((name) => [name, Number(result)])) : result;
  if (!isRecord(fields)) {
    const message = `the result must be an object with ${listOf(names)}, but it is ${describe(result)}`;
    return failed('evaluate', message);
  }
  const feedback = names.includes('feedback') ? '' : shorten(textOf(fields.feedback), TEXT_LIMITS.feedback);
  const answer = names.includes('output') || !isJson(fields.output) ? '' : asText(fields.output ?? '');
  const trace = readTrace(fields.trace);
  const remarks = {
    ...(feedback && { feedback }),
    ...(answer && { answer: shorten(answer, LOGGED_TEXT + 1) }),
    ...(trace.length > 0 && { trace }),
  };
  const fault = errorIn(fields) || faultsIn(fields, names);
  if (fault) return { status: 'failed', failure: failureOf('evaluate', fault), ...remarks };
  const required = new Set(requirements.map(({ name }) => name));
  const metrics = [...numbersIn(fields.metrics), ...numbersIn(fields)]
    .filter(([name]) => !names.includes(name))
    .filter(([name], index) => index < MAX_METRICS || required.has(name));
  return {
    status: 'valid',
    objectives: Object.fromEntries(names.map((name) => [name, Number(fields[name]) + 0])),
    ...(metrics.length > 0 && { metrics: Object.fromEntries(metrics) }),
    ...remarks,
  };
}

/** The outcome with what the evaluator printed on the way. */
export function withOutput<Given extends Outcome>(outcome: Given, printed: string): Given {
  const output = shorten(printed, TEXT_LIMITS.output).trimEnd();
  return output ? { ...outcome, output } : outcome;
}

/** A value that was meant as a message: a text, a list of them, or an object with one. Empty if there is none. */
export function textOf(value: unknown): string {
  if (value === undefined || value === null || value === false) return '';
  if (typeof value === 'string') return value.trim();
  if (isList(value)) return value.map(textOf).filter(Boolean).join('; ');
  if (!isRecord(value)) return describe(value);
  return typeof value.message === 'string' && value.message.trim()
    ? value.message.trim()
    : JSON.stringify(value);
}

/** A number under `error` is a measurement, such as an error rate. */
function errorIn({ error }: Fields): string {
  if (typeof error === 'number') return '';
  return error === true ? 'the evaluator reported an error, without a message' : textOf(error);
}

function faultsIn(fields: Fields, names: readonly string[]): string {
  const faults = names.flatMap((name) => {
    const value = own(fields, name);
    if (Number.isFinite(value)) return [];
    if (value !== undefined)
      return `the objective ${name} must be a finite number, but it is ${describe(value)}`;
    const given = Object.keys(fields);
    return `the objective ${name} is missing from the result${given.length > 0 ? `, which has ${listOf(given, 8)}` : ''}`;
  });
  return faults.join('; ');
}

export function numbersIn(value: unknown): (readonly [string, number])[] {
  return Object.entries(isRecord(value) ? value : {}).flatMap(([name, item]) =>
    typeof item === 'number' && Number.isFinite(item) ? [[name, item + 0] as const] : [],
  );
}

/** A symbol stands for a value that JSON can't hold, and carries the name of its type. */
function describe(value: unknown): string {
  if (typeof value === 'string') return `the string ${quote(value)}`;
  if (typeof value === 'symbol') return `a ${value.description ?? 'symbol'}`;
  if (isList(value)) return 'a list';
  return isRecord(value) ? 'an object' : quote(value);
}
