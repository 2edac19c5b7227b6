import { z } from 'zod';
import { isRecord } from '../base/json';
import { nearest, quote } from '../base/wording';
import { describeFault } from '../formats/documents/problem-file';
import { describeIssue, faultsOf } from '../problem/checking/faults';

/** The arguments that Python names itself. A misspelt one arrives among the others. */
const NAMED = 'score log revise trials model task_model watch port progress on_candidate'.split(' ');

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
        throw new Error(`${quote(name)} is no argument for this problem. Did you mean ${quote(meant)}?`);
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
