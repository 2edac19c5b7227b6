import { isRecord, own, type Raw } from '../../base/json';
import { nearest, quote } from '../../base/wording';
import { faultIn } from '../config';
import { boundsSchema, choiceSchema, type Bounds, type Domain } from '../parameters/contract';
import { domainOf, parameterSchema } from '../parameters/table';
import type { Fault } from './faults';

/** The errors in one entry of the `when` of the parameter `name`. It reads the unchecked input. */
export function* checkCondition(name: string, other: string, condition: unknown, all: Raw): Iterable<Fault> {
  if (!Object.hasOwn(all, other)) {
    yield {
      path: [],
      message: `names no parameter. Did you mean ${quote(nearest(other, Object.keys(all)))}?`,
    };
    return;
  }
  if (dependsOn(other, name, all, new Set())) yield { path: [], message: `makes ${name} depend on itself` };
  const parent = parameterSchema.safeParse(all[other]).data;
  if (!parent) return;
  if (!domainOf(parent).range && !domainOf(parent).choices) {
    yield { path: [], message: `can't depend on a ${parent.type} parameter` };
    return;
  }
  if (isRecord(condition)) {
    const bounds = boundsSchema.safeParse(condition).data;
    const message = bounds && faultInBounds(other, domainOf(parent), bounds);
    if (message) yield { path: [], message };
    return;
  }
  for (const [index, value] of [condition].flat().entries()) {
    const choice = choiceSchema.safeParse(value);
    const fault = choice.success && faultIn(other, parent, choice.data);
    if (fault) yield { path: [index], message: `can never hold: ${fault}` };
  }
}

function faultInBounds(name: string, { range, choices, describe }: Domain, bounds: Bounds): string | null {
  const { min = -Infinity, max = Infinity } = bounds;
  if (min === -Infinity && max === Infinity) return 'needs a min, a max or both';
  if (min > max) return 'has a min above its max';
  // If any step lies between the bounds, one of these does.
  const step = range?.step ?? 0;
  const values = range ? [min, min + step, max].map(range.closest) : (choices?.listed ?? []);
  const holds = values.some((value) => typeof value === 'number' && value >= min && value <= max);
  return holds ? null : `can never hold: ${name} is ${describe()}`;
}

function dependsOn(name: string, target: string, all: Raw, visited: Set<string>): boolean {
  if (name === target) return true;
  const parameter = own(all, name);
  if (visited.has(name) || !isRecord(parameter) || !isRecord(parameter.when)) return false;
  visited.add(name);
  return Object.keys(parameter.when).some((other) => dependsOn(other, target, all, visited));
}
