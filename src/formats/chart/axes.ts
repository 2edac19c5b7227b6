import { asText, indexOfValue, own } from '../../base/json';
import { memoise } from '../../base/memoise';
import { domainOf, type Parameter } from '../../problem/parameters/table';
import { combined, requiredMetrics, type Requirement } from '../../problem/requirements';
import type { Objective, Problem } from '../../problem/schema';
import type { Candidate } from '../../run/candidate';

/** Something that a chart can place candidates by. */
export interface ChartAxis {
  readonly key: string;
  readonly group: 'Objectives' | 'Required' | 'Parameters' | 'Run';
  readonly name: string;
  readonly unit?: string;
  /** Only an objective has a better direction. */
  readonly goal?: Objective['goal'];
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
  return group === 'Objectives' || group === 'Required';
}

export const ORDER: ChartAxis = {
  key: 'order',
  group: 'Run',
  name: 'candidate',
  whole: true,
  valueOf: ({ id }) => id,
};

/** A problem's objectives and required metrics, its parameters that have a range or choices, and the candidates' order. */
export const axesOf = memoise((problem: Problem): ChartAxis[] => {
  const requirements = combined(problem.requirements ?? []);
  const results = [...problem.objectives.map(objectiveAxis), ...requiredMetrics(problem).map(metricAxis)];
  return [
    ...results.map((axis) => ({ ...axis, requirement: requirements.find(({ name }) => name === axis.name) })),
    ...Object.entries(problem.parameters).flatMap(
      ([name, parameter]) => parameterAxis(name, parameter) ?? [],
    ),
    ORDER,
  ];
});

export function axesIn(problem: Problem, group: ChartAxis['group']): ChartAxis[] {
  return axesOf(problem).filter((axis) => axis.group === group);
}

function objectiveAxis({ name, unit, goal }: Objective): ChartAxis {
  const valueOf = (candidate: Candidate): number =>
    candidate.status === 'valid' ? (candidate.objectives[name] ?? NaN) : NaN;
  return { key: `objective:${name}`, group: 'Objectives', name, unit, goal, valueOf };
}

function metricAxis(name: string): ChartAxis {
  const valueOf = (candidate: Candidate): number =>
    candidate.status === 'valid' ? (own(candidate.metrics, name) ?? NaN) : NaN;
  return { key: `metric:${name}`, group: 'Required', name, valueOf };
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

export function axisName({ name, unit }: Pick<ChartAxis, 'name' | 'unit'>): string {
  return unit ? `${name} (${unit})` : name;
}
