import { z } from 'zod';
import { own } from '../base/json';
import type * as Api from '../library/api';
import { keyVariablesOf, needsKey, PROVIDERS, TASK_KEY_VARIABLE } from '../models/connection';

export const modelSchema = z.object({
  provider: z.string(),
  model: z.string(),
  key: z.string().nullable(),
  base_url: z.string().nullable(),
});
type Given = z.infer<typeof modelSchema>;

/** Without a key of its own, a model takes its provider's from the environment, as on the command line. */
export function modelFrom({ provider: name, model, key: given, base_url }: Given): Api.ApiModel {
  const provider = name as Api.ApiModel['provider'];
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

/** A task model at an address of its own never gets a provider's key from the environment. */
export function taskModelFrom(task: Given | string, main: Api.ApiModel): Api.PromptOptions['taskModel'] {
  if (typeof task === 'string') return { model: task };
  const { provider, model, key, base_url } = task;
  if (provider === main.provider && (base_url ?? main.baseUrl) === main.baseUrl)
    return { model, key: key ?? undefined };
  if (base_url === null) return modelFrom(task);
  return modelFrom({ ...task, key: key ?? process.env[TASK_KEY_VARIABLE]?.trim() ?? '' });
}
