import { z } from 'zod';
import { withDeployment } from '../../models/azure';
import { CHAT } from '../../models/connection';
import type { Model } from '../../models/model';
import { schemaOf } from '../../run/settings/setting';
import type { Settings } from '../../run/settings/settings';
import {
  DEFAULT_EVOLUTION,
  EVOLUTION_SETTINGS,
  evolutionSchema,
  evolutionSettingsOf,
  PROMPT_SETTINGS,
  type PromptSettings,
} from '../../searches/prompt/settings';
import type * as Api from '../api';
import { checkOptions, modelIn, settingsIn } from '../options';
import { SETTING_OPTIONS } from '../setting-options';

type Given = Omit<Api.PromptOptions, 'onCandidate' | 'onGeneration' | 'evaluate' | 'score'>;

const EVOLUTION_OPTIONS = Object.keys(DEFAULT_EVOLUTION);
const TASK_OPTIONS = ['taskEffort', 'taskPrice'];
/** The settings of a prompt run that are options, by their names. */
export const PROMPT_OPTION_SETTINGS = {
  ...EVOLUTION_SETTINGS,
  taskEffort: PROMPT_SETTINGS.taskEffort,
  taskPrice: PROMPT_SETTINGS.taskPrice,
};
const KNOWN = [
  ...SETTING_OPTIONS,
  ...EVOLUTION_OPTIONS,
  ...TASK_OPTIONS,
  ...['evaluate', 'score', 'evaluatorVersion', 'readFile', 'model', 'taskModel', 'note', 'edit', 'test'],
  'withdrawEdits',
  ...['signal', 'save', 'resume', 'onCandidate', 'onGeneration', 'onEvent'],
];

const steeringSchema = z
  .object({
    evaluatorVersion: z.string(),
    note: z.string(),
    test: z.boolean(),
    withdrawEdits: z.boolean(),
    edit: z
      .object({
        parent: z.int(),
        components: z.record(z.string(), z.string()),
        exampleRows: z.array(z.string()),
      })
      .partial(),
  })
  .partial();

/** The settings that the options name. Those of the evolution that they leave out stay as in `saved`. */
export function promptSettingsIn(options: Given, saved: Partial<PromptSettings> = {}): Partial<Settings> {
  const among = (names: readonly string[]): object =>
    Object.fromEntries(
      Object.entries<unknown>(options).filter(([name, value]) => names.includes(name) && value !== undefined),
    );
  const common = settingsIn(options, KNOWN);
  const evolution = { ...evolutionSettingsOf(saved), ...among(EVOLUTION_OPTIONS) };
  checkOptions(evolutionSchema, evolution);
  checkOptions(schemaOf(PROMPT_SETTINGS), among(TASK_OPTIONS));
  checkOptions(steeringSchema, options);
  return { ...common, ...among(TASK_OPTIONS), ...{ evolution } };
}

/** A task model at another address never gets the reflection model's key. */
export async function modelsIn(options: Given): Promise<{ model?: Model; taskModel?: Model }> {
  const { model: main, taskModel: task } = options;
  if (!isApiModel(main))
    throw new TypeError(
      'A prompt problem needs options.model, the model that reflects, as {provider, model, key}. A chat will not do.',
    );
  const model = await modelIn({ model: main });
  if (task === undefined) return { model };
  const { provider = main.provider, baseUrl } = task;
  if (typeof task.model !== 'string' || !isApiModel({ provider }))
    throw new TypeError('options.taskModel must be {model}, or {provider, model, key, baseUrl} of an API.');
  const sameHost = provider === main.provider && (baseUrl ?? main.baseUrl) === main.baseUrl;
  const connection = sameHost
    ? {
        ...main,
        model: task.model,
        key: task.key ?? main.key,
        baseUrl: main.baseUrl && withDeployment(main.baseUrl, task.model),
      }
    : { ...task, provider };
  return { model, taskModel: await modelIn({ model: connection }, 'taskModel') };
}

/** A program without types may give anything. */
function isApiModel(model?: { readonly provider?: string }): boolean {
  return model?.provider !== undefined && model.provider !== CHAT;
}
