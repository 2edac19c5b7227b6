import { estimateCovering, spendingOf, UNBOUNDED, type Estimate, type Spending } from '../../engine/estimate';
import type { Effort, Reservation } from '../../models/call';
import { expectedThinking } from '../../models/thinking';
import { mean, sum } from '../../numeric/paired';
import { budgetFor, iterationCost } from './budget';
import { exampleText } from './examples/text';
import { inputsOf, lengthOf } from './problem/problem';
import type { PromptProblem } from './problem/schema';
import { taskQuestion } from './scoring/measure';
import { scorerOf } from './scoring/scorers/table';
import { evolutionSettingsOf, type PromptSettings } from './settings';

/** In characters: how much the prompt grows, what the task model answers, and what stands around a reflection. */
const LENGTHS = {
  low: { perToken: 4.5, growth: 0, answer: 10, framing: 900 },
  high: { perToken: 3, growth: 1500, answer: 900, framing: 1500 },
};

const unit = 'metric call';

/** Covers two runs that spend their budget: with a short prompt, brief answers and few reflections, and with the opposite. */
export function estimateEvolution(problem: PromptProblem, settings: PromptSettings): Estimate {
  const { budget, generations, price, taskPrice = price, effort, taskEffort } = settings;
  const needed = generations === null ? Infinity : budgetFor(problem, settings, generations);
  const most = Math.min(budget ?? Infinity, needed);
  if (most === Infinity) return { ...UNBOUNDED, unit };
  const { steps = [], metric, components, dataset, maxLength = Infinity } = problem;
  const { minibatch, rewrite } = evolutionSettingsOf(settings);
  const rows = dataset.train.slice(0, 50);
  const input = mean(rows.map(({ fields }) => lengthOf(inputsOf(problem, fields))));
  const questions = rows.flatMap(({ fields }) =>
    steps.map((step) => taskQuestion(step, { ...fields, ...components })),
  );
  const asked = sum(questions.map(({ system, prompt }) => system.length + prompt.length)) / rows.length;
  const example = mean(rows.map((row) => exampleText(problem, row).length));
  const scorer = metric && scorerOf(metric);
  const judgePrompt = metric && scorer?.promptLength?.(metric);
  const searching = Math.max(0, most - budgetFor(problem, settings, 0));

  const spendingAt = (end: 'low' | 'high'): Spending => {
    const { perToken, growth, framing } = LENGTHS[end];
    const answer = Math.min(LENGTHS[end].answer, scorer?.longestAnswer ?? Infinity);
    const examples = end === 'high' ? (problem.examples?.max ?? 0) : 0;
    const length = Math.min(maxLength, lengthOf(components) + growth + examples * example);
    const evaluations =
      end === 'high' ? most : Math.max(0, most - iterationCost(problem, settings) - dataset.test.length);
    const perIteration = end === 'high' ? 1.5 * minibatch : iterationCost(problem, settings);
    const iterations = Math.min(generations ?? Infinity, Math.ceil(searching / perIteration));
    const reflections = iterations * (rewrite === 'all' ? Object.keys(components).length : 1);
    const answers = sum(steps.map(({ maxTokens = Infinity }) => Math.min(answer, maxTokens * perToken)));

    const tokens = (read: number, written: number, level: Effort | null | undefined): Reservation => ({
      inputTokens: read / perToken,
      outputTokens: Math.min(
        settings.maxOutputTokens ?? Infinity,
        written / perToken + expectedThinking(level, end),
      ),
    });
    const stepCount = Math.max(1, steps.length);
    const task = tokens(
      (asked + length - lengthOf(components)) / stepCount + 40,
      answers / stepCount,
      taskEffort,
    );
    const reflection = tokens(
      framing + length + minibatch * (input + answer + 100),
      length + framing / 3,
      effort,
    );
    const judge = tokens(framing / 2 + (judgePrompt ?? 0) + input + answer, framing / 5, effort);
    return spendingOf(evaluations, [
      [evaluations * steps.length, task, taskPrice],
      [reflections, reflection, price],
      [judgePrompt === undefined ? 0 : evaluations, judge, price],
    ]);
  };
  const priced = price !== null && (taskPrice !== null || steps.length === 0);
  return {
    ...estimateCovering([spendingAt('low'), spendingAt('high')], settings, priced),
    unit,
    ...((effort ?? taskEffort) && { withThinking: true }),
  };
}
