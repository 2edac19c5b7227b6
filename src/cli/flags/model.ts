import { networkInterfaces } from 'node:os';
import { Option, type Command } from 'commander';
import { nodeClock } from '../../models/clock';
import {
  addressFault,
  PROVIDER_NAMES,
  PROVIDERS,
  type Connection,
  type ProviderName,
} from '../../models/connection';
import { createModel } from '../../models/create-model';
import { keyVariablesOf } from '../../models/key-variables';
import type { Model } from '../../models/model';
import { BadInput } from '../exit';

export interface ModelFlags {
  readonly provider?: ProviderName;
  readonly baseUrl?: string;
  readonly model?: string;
}

export function addModelFlags(command: Command): void {
  command
    .optionsGroup('Model (the key comes from the environment):')
    .addOption(new Option('--provider <name>', 'who serves the model').choices(PROVIDER_NAMES))
    .option('--base-url <url>', "the provider's address, where it is not the usual one")
    .option('--model <name>', "the model's name at the provider");
}

export function addNoteFlag(command: Command): void {
  command.option('--note <text>', 'something for the model to follow from now on; "" takes it back');
}

export function namesModel({ provider, baseUrl, model }: ModelFlags): boolean {
  return provider !== undefined || baseUrl !== undefined || model !== undefined;
}

export function modelAt(connection: Connection | null | undefined): Model | undefined {
  return connection ? createModel(connection, nodeClock(connection.baseUrl, networkInterfaces)) : undefined;
}

export function connectionFrom(flags: ModelFlags, environment: NodeJS.ProcessEnv): Connection {
  const provider = flags.provider ?? (flags.baseUrl === undefined ? undefined : 'compatible');
  if (!provider)
    throw new BadInput(`The model proposer needs --provider (${PROVIDER_NAMES.join(', ')}) and --model.`);
  const { label, keyVariable, needsKey, baseUrl: usual } = PROVIDERS[provider];
  const { baseUrl = usual, model } = flags;
  if (!baseUrl)
    throw new BadInput(`--provider ${provider} needs --base-url, such as http://localhost:8080/v1.`);
  const fault = addressFault(baseUrl);
  if (fault) throw new BadInput(`--base-url: ${fault}`);
  if (!model) throw new BadInput("The model proposer needs --model, the model's name at the provider.");
  const key =
    keyVariablesOf(provider)
      .map((name) => environment[name]?.trim())
      .find(Boolean) ?? '';
  // A gateway at another address may hold the key itself.
  if (!key && needsKey && baseUrl === usual) throw new BadInput(`${label} needs a key. Set ${keyVariable}.`);
  return { provider, baseUrl, key, model };
}
