import { dirname, parse, resolve } from 'node:path';
import { z } from 'zod';
import { decodeText } from '../base/encoding';
import { isRecord } from '../base/json';
import { LIMITS } from '../base/limits';
import { lineFinder, withPlainLines } from '../base/text';
import { readBytes } from '../cli/files';
import { readDocument } from '../formats/documents/document';
import { withCodeSources } from '../formats/documents/problem-file';
import type * as Api from '../library/api';
import { problemError } from '../library/options';
import { modelSchema } from './models';

/** What Python sends to begin. The library checks the problem, the trials and the settings. */
export const openingSchema = z.object({
  /** A problem file's content, or its path. */
  problem: z.unknown(),
  /** What the user's function does. A session has none, and a prompt problem with steps needs none. */
  role: z.enum(['evaluate', 'score', 'session']).nullable(),
  /** The text of that function. */
  source: z.string().nullable(),
  log: z.string().nullable(),
  revise: z.union([z.boolean(), z.literal('ask')]),
  /** Past results, or a file of them with the library's options for reading it. */
  trials: z.union([
    z.array(z.object({ config: z.unknown(), result: z.unknown() })),
    z.looseObject({ path: z.string() }),
  ]),
  model: z.union([modelSchema, z.literal('chat')]).nullable(),
  task_model: z.union([modelSchema, z.string()]).nullable(),
  /** All other keyword arguments. */
  settings: z.record(z.string(), z.unknown()),
  /** The notices that Python listens to. */
  notices: z.array(z.enum(['progress', 'candidate'])),
});
export type Opening = z.infer<typeof openingSchema>;

/** A problem file's content. It is not checked here, since the file need not have an evaluator. */
export function problemFrom(given: unknown): Api.Problem {
  if (typeof given !== 'string') return given as Api.Problem;
  const text = withPlainLines(decodeText(readBytes(given, LIMITS.problemBytes)));
  const { value, faults } = readDocument(text);
  const [fault] = faults;
  if (fault) throw new Error(`${given}:${lineFinder(text)(fault.offset)}: ${fault.message}`);
  if (!isRecord(value)) return value as Api.Problem;
  const readFile = (file: string): string =>
    decodeText(readBytes(resolve(dirname(given), file), LIMITS.problemBytes));
  const filled = withCodeSources({ name: parse(given).name, ...value }, { readFile });
  if (filled.faults.length > 0) throw problemError(filled.faults);
  return filled.value as unknown as Api.Problem;
}
