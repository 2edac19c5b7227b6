import type { Estimate, Range } from '../../engine/estimate';
import type { Reservation } from '../../models/call';
import { mean, sum } from '../../numeric/paired';
import { costOf } from '../../run/limits/ceilings';
import { budgetFor, iterationCost } from './budget';
import { inputsOf, lengthOf } from './problem/problem';
import type { PromptProblem } from './problem/schema';
import { taskQuestion } from './scoring/measure';
import { evolutionSettingsOf, type PromptSettings } from './settings';

/** In characters: how much the prompt grows, what the task model answers, and what stands around a reflection. */
const ENDS = {
  low: { perToken: 4.5, growth: 0, answer: 10, framing: 900 },
  high: { perToken: 3, growth: 1500, answer: 900, framing: 1500 },
};

/** A run that spends its budget: with a short prompt, brief answers and few reflections, and with the opposite. */
export function estimateEvolution(problem: PromptProblem, settings: PromptSettings): Estimate {
  const { budget, generations, price, taskPrice = price, maxTokens, maxCostUsd } = settings;
  const most = Math.min(
    budget ?? Infinity,
    generations === null ? Infinity : budgetFor(problem, settings, generations),
  );
  if (most === Infinity)
    return { evaluations: null, calls: null, tokens: null, costUsd: null, unit: 'metric call' };
  const { steps = [], metric, components, dataset, maxLength = Infinity } = problem;
  const { minibatch, rewrite } = evolutionSettingsOf(settings);
  const rows = dataset.train.slice(0, 50);
  const input = mean(rows.map(({ fields }) => lengthOf(inputsOf(problem, fields))));
  const asked = mean(
    rows.map(({ fields }) =>
      sum(
        steps
          .map((step) => taskQuestion(step, { ...fields, ...components }))
          .map(({ system, prompt }) => system.length + prompt.length),
      ),
    ),
  );
  const searching = Math.max(0, most - budgetFor(problem, settings, 0));

  const tally = (end: 'low' | 'high'): Record<'evaluations' | 'calls' | 'tokens' | 'costUsd', number> => {
    const { perToken, growth, framing } = ENDS[end];
    const answer = metric?.type === 'exact' ? Math.min(ENDS[end].answer, 200) : ENDS[end].answer;
    const length = Math.min(maxLength, lengthOf(components) + growth);
    const evaluations =
      end === 'high' ? most : Math.max(0, most - iterationCost(problem, settings) - dataset.test.length);
    const iterations = Math.min(
      generations ?? Infinity,
      Math.ceil(searching / (end === 'high' ? 1.5 * minibatch : iterationCost(problem, settings))),
    );
    const reflections = iterations * (rewrite === 'all' ? Object.keys(components).length : 1);
    const judged = metric?.type === 'judge' ? evaluations : 0;
    const answers = sum(steps.map(({ maxTokens: cap = Infinity }) => Math.min(answer, cap * perToken)));
    const tokens = (count: number, read: number, written: number): Reservation => ({
      inputTokens: (count * read) / perToken,
      outputTokens: (count * written) / perToken,
    });
    const tasks = tokens(
      steps.length > 0 ? evaluations : 0,
      asked + length - lengthOf(components) + 40 * steps.length,
      answers,
    );
    const others = [
      tokens(reflections, framing + length + minibatch * (input + answer + 100), length + framing / 3),
      tokens(
        judged,
        framing / 2 + (metric?.type === 'judge' ? metric.rubric.length : 0) + input + answer,
        framing / 5,
      ),
    ];
    return {
      evaluations,
      calls: evaluations * steps.length + judged + reflections,
      tokens: Math.round(
        Math.min(
          maxTokens ?? Infinity,
          sum([tasks, ...others].map((one) => one.inputTokens + one.outputTokens)),
        ),
      ),
      costUsd: Math.min(
        maxCostUsd ?? Infinity,
        costOf(tasks, taskPrice) + sum(others.map((one) => costOf(one, price))),
      ),
    };
  };
  const [low, high] = [tally('low'), tally('high')];
  const range = (field: keyof typeof low): Range => ({ low: low[field], high: high[field] });
  const priced = price && (taskPrice ?? steps.length === 0);
  return {
    evaluations: range('evaluations'),
    calls: range('calls'),
    tokens: range('tokens'),
    costUsd: priced ? range('costUsd') : null,
    unit: 'metric call',
  };
}
