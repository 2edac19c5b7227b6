import { own, type Json } from '../base/json';
import { parseJson } from '../base/parse-json';
import { listOf, nearest, quote } from '../base/wording';
import { asNumber } from '../numeric/as-number';
import { describeCondition, isActive, withoutInactive } from './conditions';
import { schemaFault } from './parameters/json-schema';
import { closestValue, slackOf } from './parameters/values';
import type { Choice, Config, Parameter, Parameters, RangeParameter } from './schema';

/**
 * The config as its author meant it: numbers and booleans out of their quotes, names and choices in the
 * problem's letter case, inactive parameters dropped. No value is clamped or invented.
 */
export function normaliseConfig(parameters: Parameters, config: Config): Config {
  const names = Object.keys(parameters);
  const taken = new Set(Object.keys(config));
  const entries = Object.entries(config).map(([key, value]) => {
    const alike = Object.hasOwn(parameters, key) ? undefined : onlyMatch(names, key);
    const name = alike !== undefined && !taken.has(alike) ? alike : key;
    taken.add(name);
    const parameter = own(parameters, name);
    return [name, parameter ? normaliseValue(parameter, value) : value] as const;
  });
  return withoutInactive(parameters, Object.fromEntries(entries));
}

function normaliseValue(parameter: Parameter, value: Json): Json {
  switch (parameter.type) {
    case 'int':
    case 'float': {
      const number = asNumber(value);
      if (number === undefined) return value;
      // 0.1 + 0.2 is the step 0.3, written with a rounding error.
      const closest = closestValue(parameter, number);
      return Math.abs(closest - number) <= slackOf(parameter) ? closest + 0 : number;
    }
    case 'bool':
      return asChoice([true, false], value);
    case 'categorical':
      return asChoice(parameter.choices, value);
    case 'text':
      return value;
    case 'json': {
      const inner = typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
      const fitsAsText = parameter.schema !== undefined && schemaFault(parameter.schema, value) === null;
      return inner === undefined || fitsAsText ? value : inner;
    }
  }
}

function asChoice(choices: readonly Choice[], value: Json): Json {
  if (typeof value === 'object' || choices.includes(value)) return value;
  const number = asNumber(value);
  return choices.find((choice) => choice === number) ?? onlyMatch(choices, String(value)) ?? value;
}

function onlyMatch<Option extends Choice>(options: readonly Option[], text: string): Option | undefined {
  const wanted = text.trim().toLowerCase();
  const matches = options.filter((option) => String(option).toLowerCase() === wanted);
  return matches.length === 1 ? matches[0] : undefined;
}

/** What to change in a normalised config so that it fits the parameters. Empty if it does. */
export function faultsIn(parameters: Parameters, config: Config): string[] {
  const faults = Object.entries(parameters).flatMap(([name, parameter]) => {
    if (!isActive(parameter, config)) return [];
    const value = own(config, name);
    if (value !== undefined) return faultIn(name, parameter, value) ?? [];
    const condition = describeCondition(parameter);
    return `${name} is missing: give ${describeValues(parameter)}${condition ? `, since ${condition}` : ''}`;
  });
  const missing = Object.keys(parameters).filter((name) => !Object.hasOwn(config, name));
  const strangers = Object.keys(config)
    .filter((name) => !Object.hasOwn(parameters, name))
    .map((name) => {
      const meant = faults.length > 0 ? nearest(name, missing) : undefined;
      return `${quote(name)} is not a parameter: ${meant ? `did you mean ${meant}?` : 'leave it out'}`;
    });
  return [...faults, ...strangers];
}

/** Why the value does not fit the parameter, or null if it does. */
export function faultIn(name: string, parameter: Parameter, value: Json): string | null {
  if (parameter.type === 'json') {
    const fault = parameter.schema ? schemaFault(parameter.schema, value) : null;
    return fault && `${name}${fault}`;
  }
  if (fits(parameter, value)) return null;
  const found =
    parameter.type === 'text' && typeof value === 'string'
      ? `${Array.from(value).length} characters`
      : quote(value);
  return `${name} must be ${describeValues(parameter)}, not ${found}`;
}

function fits(parameter: Exclude<Parameter, { type: 'json' }>, value: Json): boolean {
  switch (parameter.type) {
    case 'int':
    case 'float':
      return typeof value === 'number' && closestValue(parameter, value) === value;
    case 'bool':
      return typeof value === 'boolean';
    case 'categorical':
      return parameter.choices.some((choice) => choice === value);
    case 'text':
      return typeof value === 'string' && Array.from(value).length <= (parameter.maxLength ?? Infinity);
  }
}

/** The values that a parameter takes, in words. */
export function describeValues(parameter: Parameter, choicesShown?: number): string {
  switch (parameter.type) {
    case 'int':
    case 'float':
      return describeRange(parameter);
    case 'bool':
      return 'true or false';
    case 'categorical':
      return `one of ${listOf(parameter.choices, choicesShown)}`;
    case 'text':
      return parameter.maxLength ? `a text of at most ${parameter.maxLength} characters` : 'a text';
    case 'json':
      return parameter.schema ? 'a JSON value that fits its schema' : 'a JSON value';
  }
}

function describeRange({ type, low, high, step }: RangeParameter): string {
  if (low === high) return `the number ${low}`;
  const steps = step === undefined || (type === 'int' && step === 1) ? '' : ` in steps of ${step}`;
  return `${type === 'int' ? 'a whole number' : 'a number'} from ${low} to ${high}${steps}`;
}
