import { rounded } from '../base/wording';
import type { Point } from '../pareto/dominance';
import type { Values } from './json-values';
import { describeRequirements, marginOf, type Requirement } from './requirements';
import type { Objective, Problem } from './schema';

export type { Values };

type Goal = Pick<Objective, 'goal' | 'target'>;

/** A value as one to minimise. For a target, that is its distance from the target. */
export function lossOf({ goal, target = 0 }: Goal, value: number): number {
  if (goal === 'target') return Math.abs(value - target);
  return goal === 'min' ? value : 0 - value;
}

/** A value with this loss. Of the two that are equally far from a target, it is the higher. */
export function valueWithLoss(objective: Goal, loss: number): number {
  return objective.goal === 'target' ? (objective.target ?? 0) + Math.max(0, loss) : lossOf(objective, loss);
}

/** The values with every objective turned into one to minimise. */
export function toPoint(objectives: readonly Objective[], values: Values): Point {
  return objectives.map((objective) => lossOf(objective, values[objective.name] ?? NaN));
}

/** The reference point that the problem gives, or null. */
export function givenReference({ objectives, reference }: Problem): Point | null {
  return reference?.point ? toPoint(objectives, reference.point) : null;
}

export function fromPoint(objectives: readonly Objective[], point: Point): Values {
  return Object.fromEntries(
    objectives.map((objective, axis) => [objective.name, valueWithLoss(objective, point[axis] ?? NaN)]),
  );
}

/** The values that are at least as good as the limit. Around a target, they reach equally far to both sides. */
export function asRequirement(objective: Objective, limit: number): Requirement {
  const { name, goal, target = 0 } = objective;
  if (goal !== 'target') return goal === 'min' ? { name, max: limit } : { name, min: limit };
  const mirrored = rounded(2 * target - limit, 14);
  return { name, min: Math.min(limit, mirrored), max: Math.max(limit, mirrored) };
}

function requirementsFor(objectives: readonly Objective[], limits: Values): Requirement[] {
  return objectives.flatMap((objective) =>
    Object.hasOwn(limits, objective.name) ? asRequirement(objective, limits[objective.name] ?? NaN) : [],
  );
}

/** Whether the values are at least as good as each limit that is given. */
export function meetsLimits(objectives: readonly Objective[], values: Values, limits: Values): boolean {
  return requirementsFor(objectives, limits).every((requirement) => marginOf(requirement, values) >= 0);
}

/** The limits in words, such as "latency ≤ 200, quality ≥ 0.8". */
export function describeLimits(objectives: readonly Objective[], limits: Values): string {
  return describeRequirements(requirementsFor(objectives, limits));
}

/** The goal in a word or two: "min", "max" or "target 7". */
export function describeGoal({ goal, target }: Goal): string {
  return goal === 'target' ? `target ${target}` : goal;
}

/** The name of the number that is minimised for a target, and otherwise the objective's own. */
export function lossName({ name, goal, target }: Objective): string {
  return goal === 'target' ? `distance of ${name} from ${target}` : name;
}

/** The number that gains and losses are stated in: the distance from a target, and otherwise the value itself. */
export function comparedValue(objective: Goal, value: number): number {
  return objective.goal === 'target' ? lossOf(objective, value) : value;
}
