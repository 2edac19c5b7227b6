import { z } from 'zod';
import { own } from '../base/json';
import { rounded } from '../base/wording';
import type { Values } from './json-values';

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

/** How far a value is outside its limits, by the name of each requirement that is missed. Null where there is no value. */
export function missesOf(
  requirements: readonly Requirement[],
  values: Values,
): Record<string, number | null> {
  const misses = combined(requirements).map((one) => [one.name, -marginOf(one, values)] as const);
  return Object.fromEntries(
    misses.filter(([, miss]) => miss > 0).map(([name, miss]) => [name, miss === Infinity ? null : miss]),
  );
}

/** The misses in a few words, such as "p99 by 30, recall (not reported)". Empty if there are none. */
export function describeMisses(requirements: readonly Requirement[], values: Values): string {
  return Object.entries(missesOf(requirements, values))
    .map(([name, miss]) => (miss === null ? `${name} (not reported)` : `${name} by ${rounded(miss, 3)}`))
    .join(', ');
}

export function describeRequirements(requirements: readonly Requirement[]): string {
  return requirements.map(describeRequirement).join(', ');
}

/** One requirement for each name, with the tightest of its limits. */
export function combined(requirements: readonly Requirement[]): Requirement[] {
  const byName = new Map<string, Requirement>();
  for (const { name, min = -Infinity, max = Infinity } of requirements) {
    const earlier = byName.get(name);
    const [low, high] = [Math.max(min, earlier?.min ?? min), Math.min(max, earlier?.max ?? max)];
    byName.set(name, {
      name,
      ...(low !== -Infinity && { min: low }),
      ...(high !== Infinity && { max: high }),
    });
  }
  return [...byName.values()];
}

/** The requirements with these limits in the place of their own. A limit on the other side of a number stays. */
export function withLimits(
  requirements: readonly Requirement[],
  changes: readonly Requirement[],
): Requirement[] {
  const byName = new Map(combined(requirements).map((one) => [one.name, one]));
  for (const change of combined(changes)) byName.set(change.name, { ...byName.get(change.name), ...change });
  return [...byName.values()];
}

/** The names of the required numbers that are no objectives. A result holds them among its metrics. */
export function requiredMetrics(problem: {
  readonly objectives: readonly { readonly name: string }[];
  readonly requirements?: readonly Requirement[];
}): string[] {
  const names = new Set(problem.requirements?.map(({ name }) => name));
  for (const { name } of problem.objectives) names.delete(name);
  return [...names];
}
