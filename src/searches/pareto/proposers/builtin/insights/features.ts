import { own } from '../../../../../base/json';
import { quote } from '../../../../../base/wording';
import { isBounded, isOrdered } from '../../../../../problem/parameters/values';
import type { Config, Parameters } from '../../../../../problem/schema';

/** A number that can be read off a config. It is NaN where a parameter is inactive. */
export interface Feature {
  /** A `flag` is 1 where its label holds, and 0 where its `opposite` does. */
  readonly kind: 'amount' | 'flag';
  readonly label: string;
  readonly opposite?: string;
  readonly unit?: string;
  readonly parameters: readonly string[];
  readonly of: (config: Config) => number;
}

/** A choice must be this common to show anything. */
const FEWEST_USES = 2;

/** Each ordered parameter, and each unordered choice that the configs use. */
export function featuresOf(parameters: Parameters, configs: readonly Config[]): Feature[] {
  return Object.entries(parameters).flatMap(([name, parameter]): Feature[] => {
    if (!isBounded(parameter)) return [];
    if (isOrdered(parameter)) {
      const of = (config: Config): number => {
        const value = own(config, name);
        return typeof value === 'number' ? value : NaN;
      };
      return [{ kind: 'amount', label: name, unit: parameter.unit, parameters: [name], of }];
    }
    const choices = parameter.type === 'categorical' ? parameter.choices : [true, false];
    const uses = new Map<unknown, number>();
    for (const config of configs) uses.set(own(config, name), (uses.get(own(config, name)) ?? 0) + 1);
    return (choices.length === 2 ? choices.slice(0, 1) : choices)
      .filter((choice) => (uses.get(choice) ?? 0) >= FEWEST_USES)
      .map((choice) => ({
        kind: 'flag',
        label: `${name} is ${quote(choice)}`,
        opposite: `${name} is ${choices.length === 2 ? quote(choices[1]) : `not ${quote(choice)}`}`,
        parameters: [name],
        of: (config) => (own(config, name) === undefined ? NaN : Number(own(config, name) === choice)),
      }));
  });
}

export const COMBINATIONS = 3;

/** The ratio, product and sum of two amounts. A sum needs one unit, and a ratio a divisor of one sign. */
export function combinations(a: Feature, b: Feature, configs: readonly Config[]): Feature[] {
  const combined = (sign: string, operation: (x: number, y: number) => number): Feature => ({
    kind: 'amount',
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
export function thinnedTo<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}
