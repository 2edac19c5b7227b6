import { networkInterfaces } from 'node:os';
import { Option, type Command } from 'commander';
import { deploymentIn, withDeployment } from '../../models/azure';
import { nodeClock } from '../../models/clock';
import {
  addressFault,
  CHAT,
  keyVariablesOf,
  needsKey,
  PROVIDER_NAMES,
  PROVIDER_NAMES_WITH_CHAT,
  PROVIDERS,
  TASK_KEY_VARIABLE,
  type Connection,
  type ProviderName,
} from '../../models/connection';
import { createModel } from '../../models/create-model';
import type { Model } from '../../models/model';
import { NOT_BY_CHAT } from '../../run/settings/chat';
import { BadInput } from '../exit';
import { reportingSlowCalls } from '../output/calls';

export interface ModelFlags {
  readonly provider?: ProviderName | typeof CHAT;
  readonly baseUrl?: string;
  readonly model?: string;
  readonly taskProvider?: ProviderName | typeof CHAT;
  readonly taskBaseUrl?: string;
  readonly taskModel?: string;
}

export function addModelFlags(command: Command): void {
  command
    .optionsGroup('Model (the key comes from the environment):')
    .addOption(
      new Option(
        '--provider <name>',
        'who serves the model; with chat, you copy and paste, and need no key',
      ).choices(PROVIDER_NAMES_WITH_CHAT),
    )
    .option('--base-url <url>', "the provider's address, where it is not the usual one")
    .option('--model <name>', "the model's name at the provider");
}

export function addTaskModelFlags(command: Command): void {
  command
    .optionsGroup('Task model (where evaluations call a model):')
    .option('--task-model <name>', 'the model that runs each candidate (default: --model)')
    .addOption(new Option('--task-provider <name>', 'default: --provider').choices(PROVIDER_NAMES_WITH_CHAT))
    .option('--task-base-url <url>', `another address, whose key is in ${TASK_KEY_VARIABLE}`);
}

export function namesModel({ provider, baseUrl, model }: ModelFlags): boolean {
  return provider !== undefined || baseUrl !== undefined || model !== undefined;
}

export function modelAt(connection: Connection | null | undefined): Model | undefined {
  if (!connection) return undefined;
  return reportingSlowCalls(createModel(connection, nodeClock(connection.baseUrl, networkInterfaces)));
}

/** How error messages name each model, and how its flags begin. */
const PROPOSING = { role: 'The model proposer', prefix: '--' };
const TASK = { role: 'The task model', prefix: '--task-' };

export function connectionFrom(
  flags: ModelFlags,
  environment: NodeJS.ProcessEnv,
  { role, prefix } = PROPOSING,
): Connection {
  const provider = flags.provider ?? (flags.baseUrl === undefined ? undefined : 'compatible');
  if (provider === CHAT) throw new BadInput(NOT_BY_CHAT.evaluations);
  if (!provider)
    throw new BadInput(`${role} needs ${prefix}provider (${PROVIDER_NAMES.join(', ')}) and ${prefix}model.`);
  const { label, keyVariable, baseUrl: usual, sampleAddress } = PROVIDERS[provider];
  const { baseUrl = usual, model = deploymentIn(baseUrl) } = flags;
  if (!baseUrl)
    throw new BadInput(
      `${prefix}provider ${provider} needs ${prefix}base-url, such as ${sampleAddress ?? usual}.`,
    );
  const fault = addressFault(baseUrl);
  if (fault) throw new BadInput(`${prefix}base-url: ${fault}`);
  if (!model) throw new BadInput(`${role} needs ${prefix}model, the model's name at the provider.`);
  const key =
    keyVariablesOf(provider)
      .map((name) => environment[name]?.trim())
      .find(Boolean) ?? '';
  if (!key && needsKey({ provider, baseUrl }))
    throw new BadInput(`${label} needs a key. Set ${keyVariable}.`);
  return { provider, baseUrl, key, model };
}

/** Null if one model does both jobs. Another address never gets the main key, only the one in its own variable. */
export function taskConnectionFrom(
  flags: ModelFlags,
  main: Connection | null,
  environment: NodeJS.ProcessEnv,
): Connection | null {
  const { taskModel: model, taskProvider: provider, taskBaseUrl: baseUrl } = flags;
  if (!main || !namesModel({ model, provider, baseUrl })) return null;
  const sameHost =
    (provider ?? main.provider) === main.provider && (baseUrl ?? main.baseUrl) === main.baseUrl;
  if (sameHost) return model ? { ...main, baseUrl: withDeployment(main.baseUrl, model), model } : main;
  const connection = connectionFrom({ model, provider, baseUrl }, environment, TASK);
  return baseUrl === undefined
    ? connection
    : { ...connection, key: environment[TASK_KEY_VARIABLE]?.trim() ?? '' };
}
