import type { Random } from '../numeric/random';
import { inConditionOrder, isActive, withoutInactive } from './conditions';
import { isBounded, levelCount, valueAt, valueAtLevel } from './parameters/values';
import type { Config, Parameters, Problem } from './schema';

/** The parameters that hold text or structure, which only a model or a person can propose. */
export function freeFormParameters(parameters: Parameters): string[] {
  return Object.entries(parameters).flatMap(([name, parameter]) => (isBounded(parameter) ? [] : [name]));
}

/** The config at one position from 0 to 1 for each parameter, in the problem's order. */
export function configAt(parameters: Parameters, positions: ArrayLike<number>): Config {
  const values = Object.entries(parameters).flatMap(([name, parameter], index) =>
    isBounded(parameter) ? [[name, valueAt(parameter, positions[index] ?? 0.5)] as const] : [],
  );
  return withoutInactive(parameters, Object.fromEntries(values));
}

/** A config to try first: the first seed or the example, with the middle of each range where they say nothing. */
export function firstConfig({ parameters, seeds, example }: Problem, given: Config = {}): Config {
  const middles = Object.entries(parameters).map(
    ([name, parameter]) => [name, isBounded(parameter) ? valueAt(parameter, 0.5) : ''] as const,
  );
  return withoutInactive(parameters, { ...Object.fromEntries(middles), ...(seeds[0] ?? example), ...given });
}

export function randomConfig(parameters: Parameters, random: Random): Config {
  return configAt(parameters, Object.keys(parameters).map(random));
}

/** Spaces up to this size are listed, to find their last configs and to know when they are used up. */
const LARGEST_LISTED_SPACE = 100_000;
const listings = new WeakMap<Parameters, readonly Config[] | null>();

/** Every config, or null where there are too many to list. */
export function allConfigs(parameters: Parameters): readonly Config[] | null {
  let configs = listings.get(parameters);
  if (configs === undefined) listings.set(parameters, (configs = list(parameters)));
  return configs;
}

function list(parameters: Parameters): Config[] | null {
  let configs: Config[] = [{}];
  for (const [name, parameter] of inConditionOrder(parameters)) {
    if (!isBounded(parameter)) return null;
    const levels = levelCount(parameter);
    const size = configs.reduce((sum, config) => sum + (isActive(parameter, config) ? levels : 1), 0);
    if (size > LARGEST_LISTED_SPACE) return null;
    configs = configs.flatMap((config) =>
      isActive(parameter, config)
        ? Array.from({ length: levels }, (_, level) => ({
            ...config,
            [name]: valueAtLevel(parameter, level),
          }))
        : [config],
    );
  }
  return configs.map((config) => withoutInactive(parameters, config));
}
