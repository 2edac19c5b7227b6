import { nearest, quote } from '../base/wording';
import { SETTING_OPTIONS } from '../library/setting-options';
import { inputOf, type Input } from '../run/settings/inputs';
import { SETTINGS } from '../run/settings/table';
import { pythonName } from './names';

/** The arguments of `optimize` and `Session` that are no settings. A misspelt one arrives among the settings. */
const OTHER_ARGUMENTS =
  'log revise trials model watch port progress on_candidate evaluator_version confirm'.split(' ');

/** Keyword arguments as the library's options. None means that the argument was left out. */
export function settingOptions(given: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const options = new Map(SETTING_OPTIONS.map((option) => [pythonName(option), option]));
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      const option = options.get(name);
      if (option) return [option, value ?? undefined];
      const meant = nearest(name, [...options.keys(), ...OTHER_ARGUMENTS]);
      throw new Error(`${quote(name)} is no argument. Did you mean ${quote(meant)}?`);
    }),
  );
}

/** The text of `python/src/paretoscope/_settings.py`, which types those keyword arguments. */
export function settingsModule(): string {
  const members = SETTING_OPTIONS.map((name) => {
    const { type, help = '' } = inputOf(SETTINGS[name], name);
    return `    ${pythonName(name)}: ${typeText(type)} | None\n    """${help}"""\n`;
  });
  return `"""This file is written from the table of settings, by \`npx vitest run src/python -u\`."""

from collections.abc import Mapping
from typing import Literal, TypedDict


class Settings(TypedDict, total=False):
    """The search's settings, which are keyword arguments of \`optimize\` and \`Session\`."""

${members.join('')}`;
}

const TYPES: Readonly<Record<string, string>> = {
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  string: 'str',
  object: 'Mapping[str, float]',
};

function typeText({ type, enum: values }: Input['type']): string {
  return values
    ? `Literal[${values.map((value) => JSON.stringify(value)).join(', ')}]`
    : (TYPES[String(type)] ?? 'object');
}
