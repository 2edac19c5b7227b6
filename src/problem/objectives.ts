import type { Point } from '../pareto/dominance';
import type { Values } from './json-values';
import type { Objective, Problem } from './schema';

export type { Values };

/** The values with every objective turned into one to minimise. */
export function toPoint(objectives: readonly Objective[], values: Values): Point {
  return objectives.map(({ name, goal }) => oriented(goal, values[name] ?? NaN));
}

/** The reference point that the problem gives, or null. */
export function givenReference({ objectives, reference }: Problem): Point | null {
  return reference?.point ? toPoint(objectives, reference.point) : null;
}

export function fromPoint(objectives: readonly Objective[], point: Point): Values {
  return Object.fromEntries(
    objectives.map(({ name, goal }, axis) => [name, oriented(goal, point[axis] ?? NaN)]),
  );
}

/** Whether the values are at least as good as each limit that is given. */
export function meetsLimits(objectives: readonly Objective[], values: Values, limits: Values): boolean {
  return objectives.every(
    ({ name, goal }) =>
      !Object.hasOwn(limits, name) ||
      oriented(goal, values[name] ?? NaN) <= oriented(goal, limits[name] ?? NaN),
  );
}

/** The limits in words, such as "latency ≤ 200, quality ≥ 0.8". */
export function describeLimits(objectives: readonly Objective[], limits: Values): string {
  return objectives
    .flatMap(({ name, goal }) =>
      Object.hasOwn(limits, name) ? `${name} ${goal === 'min' ? '≤' : '≥'} ${limits[name]}` : [],
    )
    .join(', ');
}

function oriented(goal: Objective['goal'], value: number): number {
  return goal === 'min' ? value : 0 - value;
}
