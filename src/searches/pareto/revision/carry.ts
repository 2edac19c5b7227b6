import { canonicalKey, hasValue, isList, mapValues, own, type Json } from '../../../base/json';
import { quote, shorten } from '../../../base/wording';
import { isActive } from '../../../problem/conditions';
import { faultsIn, withDefaults } from '../../../problem/config';
import { domainOf, type Parameter } from '../../../problem/parameters/table';
import type { Config, Parameters, Problem } from '../../../problem/schema';
import { hasNumbers, type Candidate } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { paretoStateOf } from '../state/state';

const LONGEST_REASON = 500;

/** A config in the terms of a revised problem. */
export interface CarriedConfig {
  readonly config: Config;
  /** Why the problem's parameters do not allow it. Its constraints are checked elsewhere. */
  readonly outside?: string;
}

export type Carry = (from: Pick<Candidate, 'config' | 'measuredConfig'>) => CarriedConfig;

/**
 * The value that each parameter which the problem no longer has is taken to keep. That is its `default`, or else the
 * one value that all results had. A parameter that varied and had no default has none.
 */
export function heldValuesFor(state: RunState, { parameters }: Problem): Config {
  const results = state.candidates.filter(hasNumbers).filter(({ outside }) => outside === undefined);
  const removed = mapValues(state.problem.parameters, (parameter, name) => {
    if (Object.hasOwn(parameters, name)) return undefined;
    if (parameter.default !== undefined) return domainOf(parameter).read(parameter.default);
    const values = results.map(({ config }) => own(config, name)).filter((value) => value !== undefined);
    return new Set(values.map(canonicalKey)).size === 1 ? values[0] : undefined;
  });
  const stillGone = mapValues(paretoStateOf(state).heldValues, (value, name) =>
    Object.hasOwn(state.problem.parameters, name) ? undefined : value,
  );
  return { ...stillGone, ...removed };
}

/**
 * Carries configs over to a revised problem. It always starts from the config as it was measured, so a revision
 * that is taken back, or a default that is corrected, loses nothing.
 */
export function carrierTo(state: RunState, problem: Problem): Carry {
  const { parameters } = problem;
  const held = heldValuesFor(state, problem);
  const isParameter = (name: string): boolean => Object.hasOwn(parameters, name);
  return ({ config: present, measuredConfig = present }) => {
    // Without a default, a parameter keeps what an earlier revision gave it, or the value that it was held at.
    const assumed = mapValues({ ...held, ...present }, (value, name) =>
      isParameter(name) && parameters[name]?.default === undefined ? value : undefined,
    );
    const kept = mapValues(measuredConfig, (value, name) => {
      const heldAt = own(held, name);
      return !isParameter(name) && heldAt !== undefined && hasValue([heldAt], value) ? undefined : value;
    });
    const config = withDefaults(parameters, { ...assumed, ...kept });
    const gone = Object.keys(config).filter((name) => !isParameter(name));
    const faults = [
      ...gone.map(
        (name) => `it was measured with ${name} = ${quote(config[name])}, which is no parameter now`,
      ),
      ...faultsIn(
        parameters,
        mapValues(parameters, (_, name) => own(config, name)),
      ),
    ];
    return faults.length > 0 ? { config, outside: shorten(faults.join('; '), LONGEST_REASON) } : { config };
  };
}

/** Whether the config lacks no active parameter, and each value is at least of the right kind, such as a number. */
export function hasValueOfEachKind(parameters: Parameters, config: Config): boolean {
  return Object.entries(parameters).every(([name, parameter]) => {
    const value = own(config, name);
    return value === undefined ? !isActive(parameter, config) : isOfKind(parameter, value);
  });
}

/** Whether a wider parameter of the same type could take the value. */
export function isOfKind(parameter: Parameter, value: Json): boolean {
  const { range, choices, items, text } = domainOf(parameter);
  if (range) return typeof value === 'number';
  if (choices) return value === null || choices.listed.some((choice) => typeof choice === typeof value);
  if (items) return isList(value);
  return !text || typeof value === 'string';
}
