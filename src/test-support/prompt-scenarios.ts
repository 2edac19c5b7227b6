import type { Evaluator, Job } from '../evaluators/evaluator';
import { readResult } from '../evaluators/result';
import type { Model } from '../models/model';
import { randomFrom } from '../numeric/random';
import { memoryLog } from '../run/log/journal';
import type { Settings } from '../run/settings/settings';
import type { RunEvent } from '../searches/events';
import { budgetFor } from '../searches/prompt/budget';
import type { Part, PromptProblem } from '../searches/prompt/problem/schema';
import { FRONTIERS, REWRITES, SELECTORS, type PromptSettings } from '../searches/prompt/settings';
import { fromStored } from '../searches/table';
import fc from 'fast-check';

const size = fc.integer({ min: 1, max: 14 });
export const promptScenarios = fc.record({
  sizes: fc.record({ train: size, validation: size, test: size }),
  components: fc.constantFrom<Record<string, string>>({ a: 'a' }, { a: 'a', b: 'b', c: 'c' }),
  seed: fc.nat(),
  spare: fc.integer({ min: 0, max: 150 }),
  concurrency: fc.integer({ min: 1, max: 9 }),
  evolution: fc.record({
    minibatch: fc.integer({ min: 1, max: 5 }),
    selector: fc.constantFrom(...SELECTORS),
    frontier: fc.constantFrom(...FRONTIERS),
    rewrite: fc.constantFrom(...REWRITES),
    merges: fc.nat(5),
    lookahead: fc.boolean(),
    keepPrompts: fc.boolean(),
  }),
});
export type PromptScenario = typeof promptScenarios extends fc.Arbitrary<infer Value> ? Value : never;

/** Coin-flip scores with some errors, which arrive in a seeded order, and reflections that sometimes fail or repeat. */
export function promptWorld(scenario: PromptScenario, timing = 0, errors = 0.05) {
  const { sizes, components, seed, spare, concurrency, evolution } = scenario;
  const rowsOf = (part: Part) =>
    Array.from({ length: sizes[part] }, (_, index) => ({
      id: `${part}${index}`,
      fields: { n: `${seed} ${part} ${index}` },
    }));
  const stored: PromptProblem = {
    kind: 'prompt',
    name: 'coins',
    description: '',
    components,
    dataset: { train: rowsOf('train'), validation: rowsOf('validation'), test: rowsOf('test') },
    evaluator: { language: 'javascript', source: '-' },
  };
  const budget = budgetFor(stored, { evolution }, 1) + spare;
  const settings: Partial<Settings & PromptSettings> = {
    proposer: 'model',
    seed,
    budget,
    concurrency,
    evolution,
  };

  const jobs: Job[] = [];
  const evaluator: Evaluator = {
    start: async () => undefined,
    inspect: async () => ({}),
    async evaluate(job, signal) {
      signal.throwIfAborted();
      for (let turns = (jobs.push(job) + timing) % 7; turns > 0; turns--) await Promise.resolve();
      const draw = randomFrom(JSON.stringify([job.config, job.row]))();
      return readResult(draw < errors ? { error: 'boom' } : Number(draw < 0.5), [
        { name: 'score', goal: 'max' },
      ]);
    },
  };
  const bill = { calls: 0 };
  const model: Model = {
    name: 'scripted',
    provider: 'compatible',
    retryNow() {},
    async ask({ prompt, maxOutputTokens }) {
      bill.calls++;
      const draw = randomFrom(prompt)();
      const usage = { inputTokens: 1, outputTokens: 1, costUsd: null };
      const cutOff = draw < 0.1 && maxOutputTokens < 8000;
      return { text: `text ${Math.floor(draw * 60)}`, cutOff, thought: false, usage };
    },
  };
  const parts = { evaluator, model, checkConstraints: async () => [] };
  const log = memoryLog<RunEvent>();
  return { problem: fromStored(stored), settings, parts, log, events: log.events, jobs, bill };
}
