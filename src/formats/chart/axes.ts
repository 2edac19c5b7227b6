import { asText, indexOfValue, isJsonList, own, type Json } from '../../base/json';
import { memoise } from '../../base/memoise';
import { comparedValue, lossName, lossOf } from '../../problem/objectives';
import type { Item } from '../../problem/parameters/contract';
import { domainOf, type Parameter } from '../../problem/parameters/table';
import { combined, requiredMetrics, type Requirement } from '../../problem/requirements';
import type { Direction, Objective, Problem } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';
import type { Extent } from './extent';

/** Something that a chart can place candidates by. */
export interface ChartAxis {
  readonly key: string;
  readonly group: 'Objectives' | 'Required' | 'Measured' | 'Parameters' | 'Run';
  readonly name: string;
  readonly unit?: string;
  /** Only an objective has a better direction. */
  readonly goal?: Direction;
  /** The objective with a target, if the axis shows the distance from that target. */
  readonly distanceOf?: Objective;
  /** The words for the values 0, 1 and so on, where they stand for choices without an order. */
  readonly labels?: readonly string[];
  /** The only values that it takes, where those are numbers. */
  readonly levels?: readonly number[];
  readonly whole?: boolean;
  /** A parameter that is declared or laid out on a logarithmic scale. */
  readonly log?: boolean;
  /** The limits that the problem sets on this number of the result. */
  readonly requirement?: Requirement;
  /** NaN where the candidate has none, as for a failure or an inactive parameter. */
  readonly valueOf: (candidate: Candidate) => number;
}

export function isResultAxis({ group }: ChartAxis): boolean {
  return group !== 'Parameters' && group !== 'Run';
}

export const ORDER: ChartAxis = {
  key: 'order',
  group: 'Run',
  name: 'candidate',
  whole: true,
  valueOf: ({ id }) => id,
};

/** A problem's objectives and required metrics, its parameters that have a range, choices or items, and the candidates' order. */
export const axesOf = memoise((problem: Problem): ChartAxis[] => {
  const requirements = combined(problem.requirements ?? []);
  const parameters = Object.entries(problem.parameters);
  const targeted = problem.objectives
    .filter(({ goal }) => goal === 'target')
    .map(({ name, unit }) =>
      measuredAxis(name, requirements.some((one) => one.name === name) ? 'Required' : 'Measured', unit),
    );
  const required = requiredMetrics(problem).map((name) => measuredAxis(name, 'Required'));
  const results = [...problem.objectives.map(objectiveAxis), ...targeted, ...required];
  return [
    ...results.map((axis) => ({ ...axis, requirement: requirements.find(({ name }) => name === axis.name) })),
    ...parameters.flatMap(([name, parameter]) => parameterAxis(name, parameter) ?? []),
    ...parameters.flatMap(([name, parameter]) => itemAxes(name, parameter)),
    ORDER,
  ];
});

export function axesIn(problem: Problem, group: ChartAxis['group']): ChartAxis[] {
  return axesOf(problem).filter((axis) => axis.group === group);
}

/** A front needs a better direction, so the axis of an objective with a target is the distance from it. */
function objectiveAxis(objective: Objective): ChartAxis {
  const { name, unit, goal } = objective;
  const valueOf = (candidate: Candidate): number =>
    candidate.status === 'valid' ? comparedValue(objective, candidate.objectives[name] ?? NaN) : NaN;
  const axis = {
    key: `objective:${name}`,
    group: 'Objectives',
    name: lossName(objective),
    unit,
    valueOf,
  } as const;
  return goal === 'target' ? { ...axis, goal: 'min', distanceOf: objective } : { ...axis, goal };
}

function measuredAxis(name: string, group: ChartAxis['group'], unit?: string): ChartAxis {
  const valueOf = (candidate: Candidate): number =>
    candidate.status === 'valid'
      ? (own(candidate.metrics, name) ?? own(candidate.objectives, name) ?? NaN)
      : NaN;
  return { key: `metric:${name}`, group, name, unit, valueOf };
}

/** The name of the number in a result that the axis shows. */
export function resultNameOf({ name, distanceOf }: ChartAxis): string {
  return distanceOf?.name ?? name;
}

/** The stretch of the axis that a range of that number's values covers. */
export function spanOn({ distanceOf }: ChartAxis, [low, high]: Extent): Extent {
  if (!distanceOf) return [low, high];
  const distances = [lossOf(distanceOf, low), lossOf(distanceOf, high)];
  const { target = 0 } = distanceOf;
  return [low < target && target < high ? 0 : Math.min(...distances), Math.max(...distances)];
}

function parameterAxis(name: string, parameter: Parameter): ChartAxis | null {
  const { range, choices: list } = domainOf(parameter);
  if (!range && !list) return null;
  const base = { key: `parameter:${name}`, group: 'Parameters', name, unit: parameter.unit } as const;
  const choices = list?.sorted ?? [];
  if (list && !list.numeric) {
    const valueOf = ({ config }: Candidate): number => {
      const index = indexOfValue(choices, own(config, name));
      return index < 0 ? NaN : index;
    };
    return { ...base, labels: choices.map(asText), valueOf };
  }
  const [least, most] = [Number(choices[0]), Number(choices.at(-1))];
  return {
    ...base,
    levels: range ? undefined : choices.map(Number),
    whole: range?.whole ?? false,
    log: range ? range.log : least > 0 && most >= 16 * least,
    valueOf({ config }) {
      const value = own(config, name);
      return typeof value === 'number' ? value : NaN;
    },
  };
}

/** With more items than this, their axes would crowd out those of the other parameters. */
const MOST_ITEM_AXES = 50;

/** An order has an axis for each item's place. A subset has one for its size, and one for whether it has each item. */
function itemAxes(name: string, parameter: Parameter): ChartAxis[] {
  const { items } = domainOf(parameter);
  if (!items) return [];
  const axis = (part: string, label: Item, of: (list: readonly Json[]) => number): ChartAxis => ({
    key: `${part}:${name}`,
    group: 'Parameters',
    name: `${name}: ${label}`,
    whole: true,
    log: false,
    valueOf({ config }) {
      const value = own(config, name);
      return isJsonList(value) ? of(value) : NaN;
    },
  });
  const each = (items.listed.length > MOST_ITEM_AXES ? [] : items.listed).map((item, index) =>
    items.ordered
      ? { ...axis(`item ${index}`, item, (list) => list.indexOf(item) + 1 || NaN), unit: 'place' }
      : { ...axis(`item ${index}`, item, (list) => Number(list.includes(item))), labels: ['out', 'in'] },
  );
  return items.ordered || items.min === items.max
    ? each
    : [axis('size', 'size', (list) => list.length), ...each];
}

export function axisName({ name, unit }: Pick<ChartAxis, 'name' | 'unit'>): string {
  return unit ? `${name} (${unit})` : name;
}
