import { asText, mapValues, type JsonObject } from '../../../base/json';
import type { EvaluatorSpec } from '../../../problem/evaluators/kinds';
import type { Objective, Problem } from '../../../problem/schema';
import { placeholdersIn } from '../../../problem/template';
import { MATCHER } from '../scoring/scorers/regex';
import { scorerOf } from '../scoring/scorers/table';
import type { Components, PromptProblem, PromptStep, PromptTask } from './schema';

export const LENGTH: Objective = { name: 'length', goal: 'min', unit: 'characters' };

/** The name under which a candidate's few-shot examples stand among its texts. */
export const EXAMPLES = 'examples';

const SEALED = {
  gepa: "GEPA's result holds neither the rows nor the metric, so it can't be run. Copy a prompt into a problem of your own.",
  redacted: 'This log was redacted, so it has no rows to run on. Continue the original.',
};

/** To the front, the chart and the exports, a prompt problem is a problem with a text parameter for each component. */
export function problemFromPrompt(stored: PromptProblem): Problem {
  const { sealed, name, description } = stored;
  const components = seedOf(stored);
  return {
    name,
    description,
    parameters: Object.fromEntries(Object.keys(components).map((component) => [component, { type: 'text' }])),
    constraints: [],
    objectives: [...rowObjectives(stored), LENGTH],
    seeds: [components],
    // Every problem has an evaluator. A scorer that runs no code gets one that is never started.
    evaluator: evaluatorOf(stored) ?? MATCHER,
    original: stored,
    computedObjectives: [LENGTH.name],
    evaluationCallsModel: stored.steps !== undefined,
    sealed: sealed && SEALED[sealed],
  };
}

/** The prompt problem that a problem stands for, or nothing if it is of another kind. */
export function promptProblemIn({ original }: Problem): PromptProblem | undefined {
  return original && 'components' in original ? (original as PromptProblem) : undefined;
}

export function promptProblemOf(problem: Problem): PromptProblem {
  const prompt = promptProblemIn(problem);
  if (!prompt) throw new Error('This is no prompt problem.');
  return prompt;
}

/** The seed's texts: the problem's components, and no examples yet. */
export function seedOf({ components, examples }: PromptTask): Components {
  return examples ? { ...components, [EXAMPLES]: '' } : components;
}

/** Whether this name stands for the examples, and not for a component that a model rewrites. */
export function namesExamples({ examples }: PromptTask, name: string): boolean {
  return examples !== undefined && name === EXAMPLES;
}

/** The texts that a model may rewrite, which are all but the examples. */
export function withoutExamples(task: PromptTask, config: JsonObject): Components {
  return mapValues(config, (text, name) => (namesExamples(task, name) ? undefined : asText(text)));
}

/** The code that scores a row: the user's evaluator, or the scorer's own. Most scorers run none. */
export function evaluatorOf({ evaluator, metric }: PromptTask): EvaluatorSpec | undefined {
  return evaluator ?? (metric && scorerOf(metric).evaluator?.(metric));
}

export function scoreOf({ objectives, goal, metric }: PromptTask): Objective {
  return objectives?.[0] ?? { name: 'score', goal: goal ?? metric?.goal ?? 'max' };
}

/** What is measured on each row, with the score first. */
export function rowObjectives(task: PromptTask): Objective[] {
  return [scoreOf(task), ...(task.objectives?.slice(1) ?? [])];
}

export function lengthOf(config: JsonObject): number {
  return Object.values(config).reduce<number>((sum, text) => sum + Array.from(asText(text)).length, 0);
}

export function componentsIn(config: JsonObject): Components {
  return Object.fromEntries(Object.entries(config).map(([name, text]) => [name, asText(text)]));
}

export function stepName({ name }: PromptStep, index: number): string {
  return name ?? `step${index + 1}`;
}

/** The columns that the steps' templates take. */
export function inputColumns(task: PromptTask): string[] {
  const { steps = [] } = task;
  const others = [...Object.keys(seedOf(task)), ...steps.map(stepName)];
  const names = steps.flatMap(({ system = '', user }) => placeholdersIn(`${system}\n${user}`));
  return [...new Set(names)].filter((name) => !others.includes(name));
}

export function expectedColumn({ metric }: PromptTask): string | undefined {
  return metric && 'expected' in metric ? metric.expected : undefined;
}

/** What a candidate is given of a row. The user's own evaluator may read any of it. */
export function inputsOf(task: PromptTask, fields: JsonObject): JsonObject {
  if (!task.steps) return fields;
  const names = inputColumns(task);
  return Object.fromEntries(Object.entries(fields).filter(([name]) => names.includes(name)));
}
