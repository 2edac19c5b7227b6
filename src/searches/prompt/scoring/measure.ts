import { asText, canonicalKey, own, type JsonObject } from '../../../base/json';
import { retryingFor } from '../../../engine/evaluate';
import type { Question } from '../../../engine/question';
import type { Job } from '../../../evaluators/evaluator';
import { withoutThinking } from '../../../models/text/scan';
import { sum } from '../../../numeric/paired';
import { deriveSeed } from '../../../numeric/random';
import type { Config } from '../../../problem/schema';
import { fillTemplate } from '../../../problem/template';
import type { Call } from '../../../run/state/calls';
import { usageOf } from '../../../run/usage';
import { failureOfCall, type PromptContext } from '../context';
import { stepName } from '../problem/problem';
import type { Step } from '../problem/schema';
import { clippedResult, type RowResult } from '../state/records';
import type { PlacedRow } from '../state/state';
import { grade, gradeIn, ungraded } from './grade';

const ANSWER_TOKENS = 1024;

/** One metric call: a candidate's output on a row, and its score. An error on the row is a result. */
export async function measure(
  context: PromptContext,
  owner: number,
  config: Config,
  row: PlacedRow,
): Promise<RowResult> {
  const { state, evolution, evaluator, signal, now } = context;
  const { problem } = evolution;
  const { steps, metric } = problem;
  const job: Job = {
    id: `${state.id}-${owner}-r${row.number}`,
    seed: deriveSeed(state.settings.seed, canonicalKey(config), row.id),
    ...{ config, row: row.fields, retrying: retryingFor(context, owner) },
  };
  if (!steps || !metric) {
    const start = now();
    const outcome = await evaluator.evaluate(job, signal);
    const output = outcome.answer ?? outcome.output ?? '';
    const unknown = { inputTokens: null, outputTokens: null, costUsd: null };
    return clippedResult({
      ...gradeIn(outcome, problem, 'evaluator'),
      output,
      latencyMs: now() - start,
      ...unknown,
    });
  }

  const key = `${owner}/row ${row.number}`;
  const { outputs, calls, fault } = await runSteps(context, steps, key, { ...row.fields, ...config });
  const output = fault === undefined ? (outputs.pop() ?? '') : '';
  const graded =
    fault === undefined
      ? await grade(context, metric, {
          row,
          output,
          key,
          run: (fields) => evaluator.evaluate({ ...job, output, row: fields }, signal),
        })
      : ungraded('task', fault);
  const { inputTokens, outputTokens, costUsd } = usageOf(calls);
  const cutOff = calls.some(({ reply }) => reply?.cutOff)
    ? ' The output was cut off by the limit on its length.'
    : '';
  return clippedResult({
    ...graded,
    feedback: (graded.feedback + cutOff).trim(),
    ...{ output, inputTokens, outputTokens, costUsd, latencyMs: sum(calls.map(latencyOf)) },
    ...(outputs.length > 0 && { earlier: outputs }),
  });
}

async function runSteps(
  context: PromptContext,
  steps: readonly Step[],
  key: string,
  given: JsonObject,
): Promise<{ outputs: string[]; calls: Call[]; fault?: string }> {
  const outputs: string[] = [];
  const calls: Call[] = [];
  let values = given;
  for (const [index, step] of steps.entries()) {
    const answer = await context.ask(`${key}/${index + 1}`, taskQuestion(step, values));
    calls.push(...context.state.calls.slice(answer.call - 1, answer.call));
    if (!answer.reply) return { outputs, calls, fault: failureOfCall(context.state, answer) };
    const output = withoutThinking(answer.reply.text);
    outputs.push(output);
    values = { ...values, [stepName(step, index)]: output };
  }
  return { outputs, calls };
}

export function taskQuestion(
  { system = '', user, maxTokens = ANSWER_TOKENS }: Step,
  values: JsonObject,
): Question {
  const fill = (template: string): string =>
    fillTemplate(template, (name) =>
      Object.hasOwn(values, name) ? asText(own(values, name) ?? '') : undefined,
    );
  return { kind: 'task', system: fill(system), prompt: fill(user), answerTokens: maxTokens };
}

/** Of its last attempt: the waits before it say nothing about the prompt. */
function latencyOf({ startedAt, endedAt, retries }: Call): number {
  const retry = retries.at(-1);
  return Math.max(0, (endedAt ?? startedAt) - (retry ? retry.time + retry.delayMs : startedAt));
}
