import { SETTING_OPTIONS } from '../library/setting-options';
import { PROMPT_OPTION_SETTINGS } from '../library/prompt/options';
import { inputOf, type Input } from '../run/settings/inputs';
import type { Setting } from '../run/settings/setting';
import { SETTINGS } from '../run/settings/table';
import { pythonName } from './arguments';

function member([name, setting]: readonly [string, Setting]): string {
  const { type, help } = inputOf(setting, name);
  return `    ${pythonName(name)}: ${typeText(type)} | None\n${help ? `    """${help}"""\n` : ''}`;
}

/** The text of `python/src/paretoscope/_settings.py`, which types those keyword arguments. */
export function settingsModule(): string {
  return `"""This file is written from the table of settings, by \`npx vitest run src/python -u\`."""

from collections.abc import Mapping
from typing import Literal, TypedDict


class Settings(TypedDict, total=False):
    """The search's settings, which are keyword arguments of \`optimize\` and \`Session\`."""

${SETTING_OPTIONS.map((name) => member([name, SETTINGS[name]])).join('')}

class PromptSettings(TypedDict, total=False):
    """The further settings of a prompt problem."""

${Object.entries(PROMPT_OPTION_SETTINGS).map(member).join('')}`;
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
