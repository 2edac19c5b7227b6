import { own } from '../../problem/json';
import type { Objective, Problem } from '../../problem/schema';
import { isBounded, isOrdered } from '../../problem/values';
import type { ValidCandidate } from '../../run/candidate';

/** Something that a chart can place candidates by. */
export interface Axis {
  readonly key: string;
  readonly group: 'Objectives' | 'Parameters' | 'Run';
  readonly name: string;
  readonly unit?: string;
  /** Only an objective has a better direction. */
  readonly goal?: Objective['goal'];
  /** NaN where the candidate has none, as for an inactive parameter. */
  readonly valueOf: (candidate: ValidCandidate) => number;
}

const ORDER: Axis = { key: 'order', group: 'Run', name: 'candidate', valueOf: ({ id }) => id };

export function axesOf({ objectives, parameters }: Problem): Axis[] {
  return [
    ...objectives.map(({ name, unit, goal }): Axis => ({
      ...{ key: `objective:${name}`, group: 'Objectives', name, unit, goal },
      valueOf: (candidate) => candidate.objectives[name] ?? NaN,
    })),
    ...Object.entries(parameters)
      .filter(([, parameter]) => isBounded(parameter) && isOrdered(parameter))
      .map(([name, { unit }]): Axis => ({
        ...{ key: `parameter:${name}`, group: 'Parameters', name, unit },
        valueOf: ({ config }) => Number(own(config, name)),
      })),
    ORDER,
  ];
}

/** The first two objectives, or a single one against the order of the candidates. */
export function defaultAxes(axes: readonly Axis[]): { x: Axis; y: Axis } {
  const [first = ORDER, second] = axes.filter(({ goal }) => goal);
  return second ? { x: first, y: second } : { x: ORDER, y: first };
}

/** "latency (ms) · ← better". A vertical title is turned a quarter left, so its arrows read the same way. */
export function axisTitle({ name, unit, goal }: Axis): string {
  const title = unit ? `${name} (${unit})` : name;
  if (!goal) return title;
  return goal === 'min' ? `← better   ·   ${title}` : `${title}   ·   better →`;
}
