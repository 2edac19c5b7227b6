import { parse } from 'node:path';
import { z } from 'zod';
import { decodeText } from '../base/encoding';
import { isRecord, own } from '../base/json';
import { LIMITS } from '../base/limits';
import { lineFinder, withPlainLines } from '../base/text';
import { readBytes } from '../cli/files';
import { readDocument } from '../formats/documents/document';
import type * as Api from '../library/api';
import { keyVariablesOf, needsKey, PROVIDERS } from '../models/connection';

const modelSchema = z.object({
  provider: z.string(),
  model: z.string(),
  key: z.string().nullable(),
  base_url: z.string().nullable(),
});

/** What Python sends to begin. The library checks the problem, the trials and the settings. */
export const openingSchema = z.object({
  /** A problem file's content, or its path. */
  problem: z.unknown(),
  /** The text of the user's function. It is null for a session, whose caller measures. */
  source: z.string().nullable(),
  log: z.string().nullable(),
  revise: z.union([z.boolean(), z.literal('ask')]),
  trials: z.array(z.object({ config: z.unknown(), result: z.unknown() })),
  model: z.union([modelSchema, z.literal('chat')]).nullable(),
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
  return (isRecord(value) ? { name: parse(given).name, ...value } : value) as Api.Problem;
}

type HostedModel = Exclude<Api.SearchOptions['model'], Api.Chat | undefined>;

/** Without a key of its own, a model takes its provider's from the environment, as on the command line. */
export function modelFrom({
  provider: name,
  model,
  key: given,
  base_url,
}: z.infer<typeof modelSchema>): HostedModel {
  const provider = name as HostedModel['provider'];
  const known = own(PROVIDERS, name);
  // The library says which providers there are.
  if (!known) return { provider, model };
  const baseUrl = base_url ?? known.baseUrl;
  const inEnvironment = keyVariablesOf(provider).map((variable) => process.env[variable]?.trim());
  const key = given ?? inEnvironment.find(Boolean) ?? '';
  if (!key && needsKey({ provider, baseUrl }))
    throw new Error(`${known.label} needs a key. Set ${known.keyVariable}, or pass key to Model.`);
  return { provider, model, key, baseUrl };
}
