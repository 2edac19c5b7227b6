import { inMegabytes, LIMITS } from '../../../base/limits';
import { counted, quote } from '../../../base/wording';
import type { Fault } from '../../../problem/checking/faults';
import { checkEvaluator, factsOf } from '../../../problem/evaluators/kinds';
import { placeholdersIn } from '../../../problem/template';
import { scorerOf } from '../scoring/scorers/table';
import { EXAMPLES, expectedColumn, LENGTH, lengthOf, namesExamples, seedOf, stepName } from './problem';
import type { PromptTask } from './schema';

/** The errors that a prompt problem has beyond the types of its fields, and apart from its rows. */
export function* checkTask(task: PromptTask): Iterable<Fault> {
  const { components, steps, metric, evaluator, maxLength } = task;
  const names = Object.keys(seedOf(task));
  if (names.length === 0) yield { path: ['components'], message: 'must have a text to improve' };
  if (names.length > LIMITS.parameters)
    yield { path: ['components'], message: `passes the limit of ${LIMITS.parameters}` };
  const length = lengthOf(components);
  if (length > LIMITS.replyBytes)
    yield { path: ['components'], message: `passes the limit of ${inMegabytes(LIMITS.replyBytes)}` };
  else if (length > (maxLength ?? Infinity))
    yield { path: ['maxLength'], message: `is below the seed's own ${counted(length, 'character')}` };
  if (evaluator && (steps ?? metric)) {
    yield { path: ['evaluator'], message: 'takes the place of "steps" and "metric". Give it or them' };
  } else if (evaluator) {
    if (factsOf(evaluator).byHand)
      yield { path: ['evaluator'], message: "can't be manual: a prompt is scored on hundreds of rows" };
    if ((evaluator.repeats ?? 1) > 1)
      yield { path: ['evaluator', 'repeats'], message: 'must be 1: each row is scored once' };
    for (const { path, message } of checkEvaluator(evaluator, names))
      yield { path: ['evaluator', ...path], message };
  } else {
    if (!steps)
      yield {
        path: ['steps'],
        message: 'is missing: give the messages for the task model, or an "evaluator"',
      };
    if (!metric) yield { path: ['metric'], message: 'is missing: say how an output is scored' };
    yield* checkSteps(task);
    if (metric) yield* scorerOf(metric).faultsIn?.(metric) ?? [];
  }
  yield* checkExamples(task);
  yield* checkObjectives(task);
}

function* checkExamples(task: PromptTask): Iterable<Fault> {
  const { examples, components, steps } = task;
  if (!examples) return;
  if (Object.hasOwn(components, EXAMPLES))
    yield {
      path: ['components', EXAMPLES],
      message: 'has the name that stands for the few-shot examples. Rename it',
    };
  if (examples.template !== undefined && placeholdersIn(examples.template).length === 0)
    yield {
      path: ['examples', 'template'],
      message: 'uses no column, so every example would be the same. Put a {{column}} in it',
    };
  if (examples.template === undefined && steps && expectedColumn(task) === undefined)
    yield {
      path: ['examples', 'template'],
      message: 'is missing: the metric names no column of answers, so say how a row is written',
    };
}

function* checkSteps(task: PromptTask): Iterable<Fault> {
  const { steps = [] } = task;
  const components = seedOf(task);
  const outputs = steps.map(stepName);
  const used = new Set<string>();
  for (const [index, step] of steps.entries()) {
    const name = stepName(step, index);
    if (outputs.indexOf(name) < index || Object.hasOwn(components, name)) {
      yield { path: ['steps', index, 'name'], message: `must not be ${quote(name)}, which is taken` };
    }
    for (const key of ['system', 'user'] as const) {
      for (const placeholder of placeholdersIn(step[key] ?? '')) {
        used.add(placeholder);
        if (outputs.indexOf(placeholder) >= index) {
          yield {
            path: ['steps', index, key],
            message: `uses ${quote(placeholder)}, which is not an earlier step`,
          };
        }
      }
    }
  }
  const unused = steps.length > 0 ? Object.keys(components).filter((name) => !used.has(name)) : [];
  for (const name of unused) {
    const message = `is in no step, so changing it would do nothing. Put {{${name}}} in one`;
    yield { path: namesExamples(task, name) ? [name] : ['components', name], message };
  }
}

function* checkObjectives({ objectives = [], metric, goal }: PromptTask): Iterable<Fault> {
  if (new Set([goal, metric?.goal, objectives[0]?.goal].filter(Boolean)).size > 1) {
    yield {
      path: [goal ? 'goal' : 'metric'],
      message: 'gives the score another goal than the rest of the problem does',
    };
  }
  if (objectives.length > 0 && metric && !scorerOf(metric).givesObjectives) {
    yield {
      path: ['objectives'],
      message: 'needs an evaluator or a metric in code, since the others give only a score',
    };
  }
  if (objectives.length >= LIMITS.objectives) {
    yield {
      path: ['objectives'],
      message: `passes the limit of ${LIMITS.objectives}, of which the length is one`,
    };
  }
  const taken = new Set([LENGTH.name, 'error', 'feedback', 'metrics', 'output']);
  for (const [index, { name }] of objectives.entries()) {
    if (taken.has(name))
      yield { path: ['objectives', index, 'name'], message: `must not be ${quote(name)}, which is taken` };
    taken.add(name);
  }
}
