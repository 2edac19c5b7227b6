import { own } from '../../../../../base/json';
import type { ValueFeature } from '../../../../../problem/parameters/contract';
import { domainOf } from '../../../../../problem/parameters/table';
import type { Config, Parameters } from '../../../../../problem/schema';

/** A `ValueFeature` that is read off a whole config. It is NaN where a parameter is inactive. */
export interface Feature extends Omit<ValueFeature, 'of'> {
  readonly unit?: string;
  readonly parameters: readonly string[];
  readonly of: (config: Config) => number;
}

export function featuresOf(parameters: Parameters, configs: readonly Config[]): Feature[] {
  return Object.entries(parameters).flatMap(([name, parameter]) => {
    const tried = configs.map((config) => own(config, name)).filter((value) => value !== undefined);
    return (domainOf(parameter).encoding?.features(name, tried) ?? []).map((feature) => {
      const of = (config: Config): number => {
        const value = own(config, name);
        return value === undefined ? NaN : feature.of(value);
      };
      return { ...feature, unit: parameter.unit, parameters: [name], of };
    });
  });
}

/** Insights say one thing about each parameter, or about each of its subjects, such as the items of a subset. */
export function subjectOf({ parameters, subject }: Feature): string {
  return JSON.stringify([parameters[0], subject]);
}

export const COMBINATIONS = 3;

/**
 * The ratio, product and sum of two numeric features. The difference replaces the ratio if the divisor is not
 * always positive, and the sum is left out if the units differ.
 */
export function combinations(a: Feature, b: Feature, configs: readonly Config[]): Feature[] {
  const combined = (sign: string, operation: (x: number, y: number) => number): Feature => ({
    label: `${a.label} ${sign} ${b.label}`,
    parameters: [...a.parameters, ...b.parameters],
    of: (config) => operation(a.of(config), b.of(config)),
  });
  const divides = !configs.some((config) => b.of(config) <= 0);
  return [
    divides ? combined('/', (x, y) => x / y) : combined('−', (x, y) => x - y),
    combined('×', (x, y) => x * y),
    ...(a.unit === b.unit ? [combined('+', (x, y) => x + y)] : []),
  ];
}

export function withUnit(value: number, unit: string | undefined): string {
  return unit ? `${value} ${unit}` : String(value);
}

/** Up to `count` of the items, evenly spaced, so that an analysis takes bounded time. */
export function evenSample<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}
