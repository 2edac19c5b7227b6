import type { Point } from '../pareto/dominance';
import type { Objective } from './schema';

/** One number per objective, by name, as the evaluator gave it. */
export type Values = Readonly<Record<string, number>>;

/** The values with every objective turned into one to minimise. */
export function toPoint(objectives: readonly Objective[], values: Values): Point {
  return objectives.map(({ name, goal }) => oriented(goal, values[name] ?? NaN));
}

export function fromPoint(objectives: readonly Objective[], point: Point): Values {
  return Object.fromEntries(
    objectives.map(({ name, goal }, axis) => [name, oriented(goal, point[axis] ?? NaN)]),
  );
}

function oriented(goal: Objective['goal'], value: number): number {
  return goal === 'min' ? value : 0 - value;
}
