import { asText, canonicalKey, own, type JsonObject } from '../../../base/json';
import { counted } from '../../../base/wording';
import { retryingFor } from '../../../engine/evaluate';
import type { Question } from '../../../engine/question';
import type { Job } from '../../../evaluators/evaluator';
import type { Reply } from '../../../models/call';
import { withoutThinking } from '../../../models/text/scan';
import { isCutByThinking } from '../../../models/thinking';
import { sum } from '../../../numeric/paired';
import { deriveSeed } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import { fillTemplate } from '../../../problem/template';
import type { Outcome } from '../../../run/candidate';
import type { Call } from '../../../run/state/calls';
import { usageOf } from '../../../run/usage';
import type { PromptContext } from '../context';
import { examplesOn, withExamples } from '../examples/text';
import { expectedColumn, inputsOf, scoreOf, stepName } from '../problem/problem';
import type { DataRow, PromptProblem, PromptStep } from '../problem/schema';
import { clippedResult, NO_RESULT, type RowResult } from '../state/records';
import type { NumberedRow } from '../state/state';
import { rowKey } from './comparable';
import { ungraded, type Grade, type Grading } from './scorers/scorer';
import { scorerOf } from './scorers/table';

const ANSWER_TOKENS = 1024;

/** One metric call: a candidate's output on a row, and its score. An error on the row is a result. */
export async function measure(
  context: PromptContext,
  owner: number,
  texts: Config,
  row: NumberedRow,
  ownExamples: readonly DataRow[] = [],
): Promise<RowResult> {
  const { state, evolution, evaluator, signal, now } = context;
  const { problem } = evolution;
  const { steps, metric } = problem;
  const examples = problem.examples && examplesOn(problem, ownExamples, row);
  const config = examples ? withExamples(problem, texts, examples) : texts;
  const job: Job = {
    id: `${state.id}-${owner}-r${row.number}`,
    seed: deriveSeed(state.settings.seed, canonicalKey(config), row.id),
    ...{ config, row: row.fields, retrying: retryingFor(context, owner) },
    ...(examples && { examples: examples.map(({ fields }) => fields) }),
  };
  if (!steps || !metric) {
    const start = now();
    const outcome = await evaluator.evaluate(job, signal);
    const output = outcome.answer ?? outcome.output ?? '';
    const grade = gradeIn(outcome, problem, 'evaluator');
    return clippedResult({ ...NO_RESULT, ...grade, output, latencyMs: now() - start });
  }

  const { fields } = row;
  const key = rowKey(owner, row.number);
  const { outputs, calls, fault } = await runSteps(context, steps, key, fields, config);
  const output = fault === undefined ? (outputs.pop() ?? '') : '';
  const column = expectedColumn(problem);
  const expected = column === undefined ? undefined : own(fields, column);
  const grading: Grading = {
    output,
    fields,
    inputs: inputsOf(problem, fields),
    expected,
    expectedText: asText(expected ?? ''),
    ask: (question, faultIn) => context.ask(`${key}/judge`, question, faultIn),
    async run(given) {
      const outcome = await evaluator.evaluate({ ...job, output, row: given }, signal);
      return { grade: gradeIn(outcome, problem, 'metric'), answer: outcome.answer };
    },
  };
  const grade = fault === undefined ? await scorerOf(metric).grade(grading, metric) : ungraded('task', fault);
  const { inputTokens, outputTokens, costUsd } = usageOf(calls);
  return clippedResult({
    error: null,
    ...grade,
    feedback: grade.feedback.trim(),
    ...{ output, inputTokens, outputTokens, costUsd, latencyMs: sum(calls.map(latencyOf)) },
    ...(outputs.length > 0 && { earlier: outputs }),
  });
}

/** What the user's code or evaluator made of a row. */
function gradeIn(outcome: Outcome, problem: PromptProblem, source: 'metric' | 'evaluator'): Grade {
  const { feedback = '', trace } = outcome;
  const remarks = { feedback, ...(trace && { trace }) };
  if (outcome.status === 'failed') return { ...ungraded(source, outcome.failure.message), ...remarks };
  const { [scoreOf(problem).name]: score = null, ...values } = { ...outcome.metrics, ...outcome.objectives };
  return { score, ...(Object.keys(values).length > 0 && { values }), ...remarks };
}

async function runSteps(
  context: PromptContext,
  steps: readonly PromptStep[],
  key: string,
  fields: JsonObject,
  config: Config,
): Promise<{ outputs: string[]; calls: Call[]; fault?: string }> {
  const outputs: string[] = [];
  const calls: Call[] = [];
  let values = { ...fields, ...config };
  for (const [index, step] of steps.entries()) {
    const question = taskQuestion(step, values);
    const stableLength = sharedLength(question, taskQuestion(step, config));
    const answer = await context.ask(`${key}/${index + 1}`, { ...question, stableLength }, (reply) =>
      faultInOutput(context, reply),
    );
    calls.push(...context.state.calls.slice(answer.call - 1, answer.call));
    if ('fault' in answer) return { outputs, calls, fault: answer.fault };
    if (answer.reply.cutOff) return { outputs, calls, fault: describeOverlong(answer.reply) };
    const output = withoutThinking(answer.reply.text);
    outputs.push(output);
    values = { ...values, [stepName(step, index)]: output };
  }
  return { outputs, calls };
}

/** The reflection model reads this too, so it names what a better prompt would do. */
function describeOverlong(reply: Reply): string {
  const { outputTokens } = reply.usage;
  const where = outputTokens ? `after ${counted(outputTokens, 'token')}` : 'by the limit on its length';
  const remedy = isCutByThinking(reply)
    ? 'The model thought without end on this row.'
    : 'The prompt must ask for a shorter answer, or a new run must allow a longer one.';
  return `The output was cut off ${where}, so it was not graded. ${remedy}`;
}

/** An empty output is a wrong answer like any other, unless the model has never given anything else. */
function faultInOutput({ state, model, taskModel = model }: PromptContext, reply: Reply): string | null {
  const { text, cutOff } = reply;
  if (cutOff) return describeOverlong(reply);
  const hasAnswered = withoutThinking(text) !== '' || state.needs.get(taskModel?.name ?? '')?.answers.task;
  return hasAnswered ? null : 'The output was empty.';
}

export function taskQuestion(step: PromptStep, values: JsonObject): Question {
  const { system = '', user, maxTokens = ANSWER_TOKENS } = step;
  const fill = (template: string): string =>
    fillTemplate(template, (name) =>
      Object.hasOwn(values, name) ? asText(own(values, name) ?? '') : undefined,
    );
  return {
    kind: 'task',
    system: fill(system),
    prompt: fill(user),
    answerTokens: maxTokens,
    isLimit: step.maxTokens !== undefined,
  };
}

/** How much of a row's question is the same for every row: all that it shares with the question that has no row filled in. */
function sharedLength(filled: Question, unfilled: Question): number {
  const [text, other] = [filled.system + filled.prompt, unfilled.system + unfilled.prompt];
  let length = 0;
  while (length < text.length && text[length] === other[length]) length++;
  return length;
}

/** The duration of a call's last attempt. The waits before it say nothing about the prompt. */
function latencyOf({ startedAt, endedAt, retries }: Call): number {
  const retry = retries.at(-1);
  return Math.max(0, (endedAt ?? startedAt) - (retry ? retry.time + retry.delayMs : startedAt));
}
