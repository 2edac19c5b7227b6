import { z } from 'zod';
import { own } from '../base/json';
import { rounded } from '../base/wording';
import type { Values } from './objectives';

/** A limit on an objective, or on any other number in a result. */
export const requirementSchema = z
  .object({ name: z.string().min(1), min: z.number().optional(), max: z.number().optional() })
  .refine(({ min, max }) => min !== undefined || max !== undefined, 'needs a min, a max or both')
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, 'has a min above its max');
export type Requirement = z.infer<typeof requirementSchema>;

/** How far a value is inside the nearer limit. It is negative outside, and -Infinity if there is no value. */
export function marginOf({ name, min = -Infinity, max = Infinity }: Requirement, values: Values): number {
  const value = own(values, name);
  return value === undefined ? -Infinity : Math.min(value - min, max - value);
}

/** The names of the requirements that the values miss. A number that was not reported can't meet its own. */
export function unmetBy(requirements: readonly Requirement[], values: Values): string[] {
  const missed = requirements.filter((requirement) => marginOf(requirement, values) < 0);
  return [...new Set(missed.map(({ name }) => name))];
}

/** A requirement in words, such as "p99 ≤ 200". */
export function describeRequirement({ name, min, max }: Requirement): string {
  if (min === undefined) return `${name} ≤ ${max}`;
  return max === undefined ? `${name} ≥ ${min}` : `${min} ≤ ${name} ≤ ${max}`;
}

/** How the values stand to a requirement, such as "p99 is 230, which is 30 above its limit of 200". */
export function describeMargin(requirement: Requirement, values: Values): string {
  const { name, min = -Infinity, max = Infinity } = requirement;
  const value = own(values, name);
  if (value === undefined) return `${name} is not in the result`;
  const limit = value - min < max - value ? min : max;
  if (value === limit) return `${name} is at its limit of ${limit}`;
  const side = `${rounded(Math.abs(value - limit), 3)} ${value > limit ? 'above' : 'below'}`;
  return `${name} is ${rounded(value)}, which is ${side} its limit of ${limit}`;
}
