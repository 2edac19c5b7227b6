import { z } from 'zod';
import { isRecord } from '../base/json';
import { nearest, quote } from '../base/wording';
import { describeFault } from '../formats/documents/problem-file';
import { describeIssue, faultsOf } from '../problem/checking/faults';

/** The arguments that Python names itself. A misspelt one arrives among the others. */
const NAMED = 'score log revise trials model task_model watch port progress on_candidate'.split(' ');

/** Optuna's arguments, for which the nearest spelling would be a wrong hint. */
const FROM_OPTUNA = new Map([
  ['n_trials', 'Use budget, which counts for the whole run.'],
  ['n_jobs', 'Use concurrency.'],
  ['timeout', 'Use max_seconds, which counts for the whole run.'],
  ['storage', 'Use log, which is the path of a file.'],
  ['load_if_exists', 'A run is continued whenever its log exists.'],
  ['study_name', 'Give the problem a "name".'],
  ['direction', 'Give each of the problem\'s objectives a "goal".'],
  ['directions', 'Give each of the problem\'s objectives a "goal".'],
  ['sampler', 'Use proposer.'],
  ['pruner', 'Give the problem "steps", and call job.report after each.'],
  ['callbacks', 'Use on_candidate.'],
  ['catch', 'An exception fails only its candidate, unless you pass stop_on_failure=True.'],
  ['show_progress_bar', 'Use progress.'],
]);

/** The keyword argument for one of the library's options. `async` is a keyword in Python. */
export function pythonName(option: string): string {
  return option === 'async'
    ? 'asynchronous'
    : option.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** A message of the library, with the names that a Python program gives to its options. */
export function inPythonTerms(message: string, logPath: string | null): string {
  return message
    .replaceAll('set options.revise', 'pass revise=True')
    .replace(/\boptions\.([\w.]*\w)/g, (_, option: string) =>
      option === 'resume' ? (logPath ?? 'log') : pythonName(option),
    );
}

/** Keyword arguments as the library's options, which must be among the known ones. None leaves one out. */
export function optionsIn(
  given: Readonly<Record<string, unknown>>,
  known: readonly string[],
): Record<string, unknown> {
  const options = new Map(known.map((option) => [pythonName(option), option]));
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      const option = options.get(name);
      if (!option) {
        const meant = nearest(name, [...options.keys(), ...NAMED]);
        const hint = FROM_OPTUNA.get(name) ?? `Did you mean ${quote(meant)}?`;
        throw new Error(`${quote(name)} is no argument for this problem. ${hint}`);
      }
      if (option !== 'edit' || !isRecord(value)) return [option, value ?? undefined];
      return [option, optionsIn(value, ['parent', 'components', 'exampleRows'])];
    }),
  );
}

/** Throws a message that names each argument that the schema refuses. */
export function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const { success, data, error } = schema.safeParse(given, { error: describeIssue });
  if (!success) throw new Error(faultsOf(error).map(describeFault).join('\n'));
  return data;
}

export const confirmationSchema = z
  .strictObject({ candidate: z.int().nullish(), compared_with: z.int().nullish(), pairs: z.int().nullish() })
  .transform(({ candidate, compared_with, pairs }) => ({
    ...(typeof candidate === 'number' && { candidate }),
    ...(typeof compared_with === 'number' && { comparedWith: compared_with }),
    ...(typeof pairs === 'number' && { pairs }),
  }));
