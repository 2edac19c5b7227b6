import { Option, type Command } from 'commander';
import { PROVIDER_NAMES, type Connection, type ProviderName } from '../../models/connection';
import { TASK_KEY_VARIABLE } from '../../models/key-variables';
import type { Problem } from '../../problem/schema';
import type { Settings } from '../../run/settings/settings';
import { promptProblemIn } from '../../searches/prompt/problem/problem';
import {
  DEFAULT_EVOLUTION,
  evolutionSettingsOf,
  FRONTIERS,
  REWRITES,
  SELECTORS,
  type EvolutionSettings,
} from '../../searches/prompt/settings';
import { BadInput } from '../exit';
import { connectionFrom } from '../flags/model';
import { notNegative, wholeFrom } from '../flags/numbers';

export interface PromptFlags extends Partial<EvolutionSettings> {
  readonly taskModel?: string;
  readonly taskProvider?: ProviderName;
  readonly taskBaseUrl?: string;
  readonly taskPriceIn?: number;
  readonly taskPriceOut?: number;
  readonly note?: string;
}

const GROUP = 'Prompt problems (--model reflects, and the budget counts metric calls):';

export function addTaskModelFlags(command: Command): void {
  command
    .optionsGroup(GROUP)
    .option('--task-model <name>', 'the model that runs each candidate (default: --model)')
    .addOption(new Option('--task-provider <name>', 'default: --provider').choices(PROVIDER_NAMES))
    .option('--task-base-url <url>', `another address, whose key is in ${TASK_KEY_VARIABLE}`);
}

export function addPromptFlags(command: Command): void {
  const { minibatch, selector, frontier, rewrite, merges } = DEFAULT_EVOLUTION;
  addTaskModelFlags(command);
  command
    .option('--task-price-in <usd>', 'default: --price-in', notNegative)
    .option('--task-price-out <usd>', 'default: --price-out', notNegative)

    .option('--minibatch <n>', `training rows in a reflection (default: ${minibatch})`, wholeFrom(1))
    .addOption(
      new Option('--selector <name>', `how a parent is picked (default: ${selector})`).choices(SELECTORS),
    )
    .addOption(
      new Option('--frontier <name>', `what a parent must lead in (default: ${frontier})`).choices(FRONTIERS),
    )
    .addOption(
      new Option('--rewrite <count>', `components in one iteration (default: ${rewrite})`).choices(REWRITES),
    )
    .option('--merges <n>', `the most that are accepted (default: ${merges})`, wholeFrom(0))
    .addOption(new Option('--lookahead').hideHelp())
    .option('--no-lookahead', 'validate every accepted child at once')
    .option('--keep-prompts', "log each reflection prompt's text, and not only its hash");
}

/** The settings that the flags name, on top of the old ones. */
export function promptSettingsFrom(
  flags: PromptFlags,
  problem: Problem,
  old: Pick<Settings, 'evolution'>,
): Partial<Settings> {
  const {
    minibatch,
    selector,
    frontier,
    rewrite,
    merges,
    lookahead,
    keepPrompts,
    taskPriceIn: input,
    taskPriceOut: output,
  } = flags;
  const given = Object.entries({
    minibatch,
    selector,
    frontier,
    rewrite,
    merges,
    lookahead,
    keepPrompts,
  }).filter(([, value]) => value !== undefined);
  if (!promptProblemIn(problem)) {
    if (given.length > 0 || (input ?? output) !== undefined)
      throw new BadInput('One of the flags is only for a problem of the kind "prompt".');
    return {};
  }
  if ((input === undefined) !== (output === undefined))
    throw new BadInput('Give --task-price-in and --task-price-out together.');
  return {
    evolution: { ...evolutionSettingsOf(old), ...Object.fromEntries(given) },
    ...(input !== undefined && output !== undefined && { taskPrice: { input, output } }),
  };
}

/** Null if the one model does both jobs. A key goes to another address only from a variable of its own. */
export function taskConnectionFrom(
  { taskModel, taskProvider, taskBaseUrl }: PromptFlags,
  main: Connection | null,
  environment: NodeJS.ProcessEnv,
): Connection | null {
  if (!main || (taskModel ?? taskProvider ?? taskBaseUrl) === undefined) return null;
  const sameHost =
    (taskProvider ?? main.provider) === main.provider && (taskBaseUrl ?? main.baseUrl) === main.baseUrl;
  if (sameHost) return { ...main, model: taskModel ?? main.model };
  try {
    const connection = connectionFrom(
      { provider: taskProvider, baseUrl: taskBaseUrl, model: taskModel },
      environment,
    );
    return taskBaseUrl === undefined
      ? connection
      : { ...connection, key: environment[TASK_KEY_VARIABLE]?.trim() ?? '' };
  } catch (error) {
    throw error instanceof BadInput
      ? new BadInput(
          error.message.replace('The model proposer', 'The task model').replaceAll('--', '--task-'),
        )
      : error;
  }
}
