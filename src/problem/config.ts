import { asText, mapValues, own, type Json } from '../base/json';
import { nearest, quote } from '../base/wording';
import { describeCondition, isActive, withoutInactive } from './conditions';
import { onlyMatch } from './parameters/choices';
import { domainOf, type Parameter } from './parameters/table';
import type { Config, Parameters } from './schema';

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
    return [name, parameter ? domainOf(parameter).read(value) : value] as const;
  });
  return withoutInactive(parameters, Object.fromEntries(entries));
}

/** A parameter's value where none is given. That of code is its file as it is. */
export function defaultOf(parameter: Parameter): Json | undefined {
  return parameter.default === undefined ? domainOf(parameter).code?.source : parameter.default;
}

/** The normalised config, with the `default` of each active parameter that it lacks. */
export function withDefaults(parameters: Parameters, config: Config): Config {
  const given = Object.keys(config);
  const defaults = mapValues(parameters, (parameter, name) =>
    onlyMatch(given, name) === undefined ? defaultOf(parameter) : undefined,
  );
  return normaliseConfig(parameters, { ...defaults, ...config });
}

/** What to change in a normalised config so that it fits the parameters. Empty if it does. */
export function faultsIn(parameters: Parameters, config: Config): string[] {
  const faults = Object.entries(parameters).flatMap(([name, parameter]) => {
    if (!isActive(parameter, config)) return [];
    const value = own(config, name);
    if (value !== undefined) return faultIn(name, parameter, value) ?? [];
    const condition = describeCondition(parameter);
    return `${name} is missing: give ${domainOf(parameter).describe()}${condition ? `, since ${condition}` : ''}`;
  });
  const missing = Object.keys(parameters).filter((name) => !Object.hasOwn(config, name));
  const unknown = Object.keys(config)
    .filter((name) => !Object.hasOwn(parameters, name))
    .map((name) => {
      const meant = faults.length > 0 ? nearest(name, missing) : undefined;
      return `${quote(name)} is not a parameter: ${meant ? `did you mean ${meant}?` : 'leave it out'}`;
    });
  return [...faults, ...unknown];
}

/** Why the value does not fit the parameter, or null if it does. */
export function faultIn(name: string, parameter: Parameter, value: Json): string | null {
  const fault = domainOf(parameter).fault(value);
  return fault && name + fault;
}

/** A config's value for people to read, such as "inline → unroll" for an order. */
export function showValue(parameters: Parameters, name: string, value: Json): string {
  const parameter = own(parameters, name);
  return (parameter && domainOf(parameter).show?.(value)) ?? asText(value);
}
