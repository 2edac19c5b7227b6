import { z } from 'zod';
import { inMegabytes, LIMITS } from '../../base/limits';
import { quote } from '../../base/wording';
import { faultInMarkers, faultInVersion, withLineEndsOf } from '../code/blocks';
import { commonKeys, type ParameterType } from './contract';

const schema = z.object({
  type: z.literal('code'),
  /** The source file, from the problem file's folder. */
  file: z.string().min(1),
  /** The file's content, which is the seed. Whoever reads the problem file fills it in. */
  source: z.string({
    error: ({ input }) => (input === undefined ? "is missing: give the file's text" : undefined),
  }),
  /** The file's place in a command's directory, where that differs from `file`. */
  path: z.string().min(1).optional(),
  ...commonKeys,
});

const TOO_LARGE = `is larger than the limit of ${inMegabytes(LIMITS.codeBytes)} of code`;

function isTooLarge(text: string): boolean {
  return text.length > LIMITS.codeBytes / 3 && new TextEncoder().encode(text).length > LIMITS.codeBytes;
}

function faultInSource(source: string): string | null {
  if (isTooLarge(source)) return TOO_LARGE;
  return source.includes('\0') ? 'is not a text file' : faultInMarkers(source);
}

export const code: ParameterType<typeof schema> = {
  schema,
  *check({ type, source, when }) {
    if (type !== 'code') return;
    const message = typeof source === 'string' && faultInSource(source);
    if (message) yield { path: ['file'], message };
    if (when !== undefined) yield { path: ['when'], message: "can't be used, since a file is always there" };
  },
  domain: ({ file, source, path = file }) => ({
    text: {},
    code: { file, path, source },
    describe: () => `the code in ${file}`,
    read: (value) => (typeof value === 'string' ? withLineEndsOf(source, value) : value),
    fault(value) {
      if (typeof value !== 'string') return ` must be the text of ${file}, not ${quote(value)}`;
      const fault = isTooLarge(value) ? TOO_LARGE : faultInVersion(source, value);
      return fault && ` ${fault}`;
    },
    forModel: () => ({ schema: { type: 'string' }, tokens: 2000 }),
  }),
};
