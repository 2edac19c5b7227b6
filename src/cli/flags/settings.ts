import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeNumber, inputsOf, numberIn, settingsOf, type Input } from '../../run/settings/inputs';
import type { SettingTable } from '../../run/settings/setting';
import type { Settings } from '../../run/settings/settings';
import { CALL_SETTINGS, CEILING_SETTINGS, SEARCH_SETTINGS, SETTINGS } from '../../run/settings/table';
import { SEARCHES, type AnySearch } from '../../searches/table';
import { BadInput } from '../exit';
import { target } from './numbers';

/** The parsed flags of a command. Those of settings are read through the table, by `settingsFrom`. */
export type SettingFlags = Readonly<Record<string, unknown>>;

/** The tables of settings, by their heading in the help. */
type Groups = Readonly<Record<string, SettingTable>>;

const COMMON_GROUPS: Groups = { 'Search:': SEARCH_SETTINGS, 'Model calls:': CALL_SETTINGS };

/** Only the budget ends a run of a comparison. A ceiling on a model's spending interrupts it until it is raised. */
export const COMPARE_GROUPS: Groups = {
  'Ceilings for each run:': {
    maxCostUsd: CEILING_SETTINGS.maxCostUsd,
    maxTokens: CEILING_SETTINGS.maxTokens,
  },
  ...COMMON_GROUPS,
};

export const RUN_GROUPS: Groups = {
  'Ceilings:': CEILING_SETTINGS,
  ...COMMON_GROUPS,
  ...Object.fromEntries(
    Object.entries(SEARCHES).map(([kind, { words, settings }]) => [
      `Problems of the kind "${kind}" (the budget counts ${words.evaluation}s):`,
      settings,
    ]),
  ),
};

/** A resumed run keeps its settings, so there the help names no default, and `--no-NAME` undoes a setting. */
export function addSettingFlags(command: Command, groups: Groups, { resuming = false } = {}): void {
  for (const [heading, table] of Object.entries(groups)) {
    command.optionsGroup(heading);
    for (const input of inputsOf(table).filter(({ help, fixed }) => help && !(resuming && fixed))) {
      const option = optionFor(input, resuming);
      const isOnByDefault = input.type.default === true;
      command.addOption(option.hideHelp(isOnByDefault && !resuming));
      if (isOnByDefault || (resuming && (option.isBoolean() || input.nullable))) {
        const help = resuming ? `turn off ${option.long}` : `do not ${input.help}`;
        command.option(`--no-${option.name()}`, help);
      }
    }
  }
}

export function optionFor(input: Input, resuming = false): Option {
  const { name, member = name, type, help, scale = 1 } = input;
  const dashed = `--${member.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  if (type.type === 'boolean') return new Option(input.flag ?? dashed, help);

  const usual =
    typeof type.default === 'number'
      ? type.default / scale
      : type.enum && !input.nullable
        ? String(type.default)
        : input.empty;
  const option = new Option(
    input.flag ?? `${dashed} <${type.type === 'string' ? 'name' : 'n'}>`,
    resuming || usual === undefined ? help : `${help} (default: ${usual})`,
  );
  if (type.type === 'string') return type.enum ? option.choices(type.enum.map(String)) : option;
  if (type.type === 'object') return option.argParser(target);
  return option.argParser((text) => {
    const value = numberIn(text, input);
    if (value === undefined) throw new InvalidArgumentError(`It must be ${describeNumber(input)}.`);
    return value;
  });
}

/** The settings that the flags name, and no others. Members without a flag stay as in `old`. */
export function settingsFrom(
  flags: SettingFlags,
  search: AnySearch,
  old: Omit<Settings, 'seed'>,
): Partial<Settings> {
  const flagOf = (input: Input): string => `--${optionFor(input).name()}`;
  const valueOf = (input: Input): unknown => {
    const value = input.help && flags[optionFor(input).attributeName()];
    return value === false && input.nullable ? null : value;
  };
  const isGiven = (input: Input): boolean => valueOf(input) !== undefined;

  for (const [kind, other] of Object.entries(SEARCHES)) {
    const foreign = other.settings !== search.settings && inputsOf(other.settings).find(isGiven);
    if (foreign) throw new BadInput(`${flagOf(foreign)} is only for a problem of the kind "${kind}".`);
  }
  const inputs = inputsOf({ ...SETTINGS, ...search.settings });
  const given = inputs.filter(isGiven);
  for (const { name } of given) {
    const required = inputs.filter((input) => input.name === name && input.type.default === undefined);
    if (!required.every(isGiven)) throw new BadInput(`Give ${required.map(flagOf).join(' and ')} together.`);
  }
  const settings = settingsOf(
    given.map((input) => [input, valueOf(input)]),
    old,
  );
  return flags.queue === undefined
    ? settings
    : { ...settings, queueConcurrency: settings.concurrency as number | undefined };
}
