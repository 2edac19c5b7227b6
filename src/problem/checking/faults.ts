import type { z } from 'zod';
import { listOf, quote } from '../../base/wording';

export type Path = readonly (string | number)[];

/** Something wrong or doubtful in a problem, and where it is. */
export interface Fault {
  readonly path: Path;
  readonly message: string;
}

/** A path as a message shows it, such as `parameters.batch.low` or `objectives[1].goal`. */
export function formatPath(path: Path): string {
  return path
    .map((part, index) => {
      if (typeof part === 'number' || !/^[\p{L}\d_$-]+$/u.test(part)) return `[${JSON.stringify(part)}]`;
      return index === 0 ? part : `.${part}`;
    })
    .join('');
}

export function faultsOf(error: z.ZodError | undefined): Fault[] {
  return (error?.issues ?? []).map(({ path, message }) => ({
    path: path.map((part) => (typeof part === 'number' ? part : String(part))),
    message,
  }));
}

const KINDS: Readonly<Record<string, string>> = {
  string: 'a text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of names to values',
  record: 'a mapping of names to values',
};

/** Zod's messages, in the words of someone who writes a problem file. */
export function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const expected = (what: string, found: unknown = issue.input): string =>
    found === undefined ? `is missing: give ${what}` : `must be ${what}, not ${quote(found)}`;
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'string' && typeof issue.input === 'object' && issue.input !== null) {
        return `${expected('a text')}. In YAML, quote a text that holds ": " or starts with a bracket`;
      }
      return expected(KINDS[issue.expected] ?? issue.expected);
    case 'invalid_value':
      return expected(issue.values.length > 1 ? `one of ${listOf(issue.values)}` : listOf(issue.values));
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') return 'must not be empty';
      return expected(`${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`);
    case 'too_big':
      return expected(`at most ${issue.maximum}`);
    default:
      return undefined;
  }
}
