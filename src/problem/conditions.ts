import { hasValue, mapValues, own, type Json } from '../base/json';
import { memoise } from '../base/memoise';
import { quote } from '../base/wording';
import type { Condition } from './parameters/contract';
import type { Parameter } from './parameters/table';
import type { Config, Parameters } from './schema';

/** Whether the parameter's `when` holds in a config that has no inactive values. */
export function isActive(parameter: Parameter, config: Config): boolean {
  if (!parameter.when) return true;
  return Object.entries(parameter.when).every(([name, condition]) => meets(condition, own(config, name)));
}

export function meets(condition: Condition, value: Json | undefined): boolean {
  if (Array.isArray(condition)) return hasValue(condition, value);
  const { min = -Infinity, max = Infinity } = condition;
  return typeof value === 'number' && value >= min && value <= max;
}

/** The parameters, each after those that its `when` names. */
export const inConditionOrder = memoise(
  (parameters: Parameters): readonly (readonly [string, Parameter])[] => {
    const order: [string, Parameter][] = [];
    const visited = new Set<string>();
    const visit = (name: string): void => {
      const parameter = own(parameters, name);
      if (!parameter || visited.has(name)) return;
      visited.add(name);
      Object.keys(parameter.when ?? {}).forEach(visit);
      order.push([name, parameter]);
    };
    Object.keys(parameters).forEach(visit);
    return order;
  },
);

/** The config without its inactive parameters, in the problem's order, with unknown keys last. */
export function withoutInactive(parameters: Parameters, config: Config): Config {
  const active: Record<string, Config[string]> = {};
  for (const [name, parameter] of inConditionOrder(parameters)) {
    const value = own(config, name);
    if (value !== undefined && isActive(parameter, active)) active[name] = value;
  }
  const unknown = Object.entries(config).filter(([name]) => !Object.hasOwn(parameters, name));
  return { ...mapValues(parameters, (_, name) => own(active, name)), ...Object.fromEntries(unknown) };
}

/** The `when` in words, such as `fast is true and mode is "a" or "b"`. Null if there is none. */
export function describeCondition(parameter: Parameter): string | null {
  const parts = Object.entries(parameter.when ?? {}).map(
    ([name, condition]) => `${name} is ${describeValues(condition)}`,
  );
  return parts.length > 0 ? parts.join(' and ') : null;
}

function describeValues(condition: Condition): string {
  if (Array.isArray(condition)) return condition.map(quote).join(' or ');
  const { min, max } = condition;
  if (min === undefined) return `at most ${max}`;
  return max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
}
