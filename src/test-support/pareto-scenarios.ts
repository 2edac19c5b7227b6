import type { Model } from '../models/model';
import { randomFrom } from '../numeric/random';
import type { Problem } from '../problem/schema';
import { memoryLog } from '../run/log/journal';
import type { Settings } from '../run/settings/settings';
import type { RunEvent } from '../searches/events';
import { at, measure, plainParts, PROBLEM } from './runs';
import { scriptedModel } from './scripted-model';
import fc from 'fast-check';

export const paretoScenarios = fc.record({
  seed: fc.nat(1000),
  proposer: fc.constantFrom('model', 'model', 'random'),
  population: fc.integer({ min: 1, max: 5 }),
  batchSize: fc.integer({ min: 1, max: 5 }),
  repairRounds: fc.nat(3),
  budget: fc.integer({ min: 2, max: 16 }),
  repeats: fc.constantFrom(1, 1, 2),
  seeds: fc.constantFrom([], [at(500, 100), at(1, 900), at(-1)]),
  cached: fc.boolean(),
  patience: fc.constantFrom(null, null, 3),
  targets: fc.constantFrom(null, null, { latency: 300 }),
});
type Drawn = typeof paretoScenarios extends fc.Arbitrary<infer Value> ? Value : never;
export type Scenario = Omit<Drawn, 'proposer'> & Pick<Settings, 'proposer'> & { noisy?: boolean };

/**
 * All that is outside the engine, each part taking a seeded number of turns. The model is not behind HTTP,
 * which would leave the order of arrival to chance. A careless one loses replies, and bills all that it may.
 */
export function paretoWorld(scenario: Scenario, timing = 0, careless = false) {
  const { repeats, seeds, cached, noisy, ...settings } = scenario;
  const evaluator = { ...PROBLEM.evaluator, repeats, noisy };
  const problem: Problem = { ...PROBLEM, description: `Variant ${settings.seed}.`, seeds, evaluator };
  const random = randomFrom(timing);
  const delay = async () => {
    for (let turns = timing && Math.floor(random() * 30); turns > 0; turns--) await Promise.resolve();
  };
  const coarse = (value: unknown) => Math.round(Number(value) / 300) * 300;
  const { jobs, ...plain } = plainParts(problem, {
    inspect: ({ x, y }) => (cached ? { artifact: [coarse(x), coarse(y)] } : {}),
    async evaluate({ x, y }, job) {
      await delay();
      if (job.seed % 5 === 0) return { error: 'connection reset' };
      return measure(at(coarse(x), coarse(y) + (job.seed % 2)));
    },
  });
  const bill = { calls: 0, tokens: 0, costUsd: 0 };
  const model: Model = {
    provider: 'compatible',
    name: 'scripted',
    retryNow() {},
    async ask(request, { onRetry, signal }) {
      signal.throwIfAborted();
      bill.calls++;
      const inputTokens = Math.ceil((request.system + request.prompt).length / 2);
      const outputTokens = careless ? request.maxOutputTokens : 100;
      for (let attempt = 1; ; attempt++) {
        signal.throwIfAborted();
        bill.tokens += inputTokens + outputTokens;
        bill.costUsd += (inputTokens + 5 * outputTokens) / 1e6;
        await delay();
        if (!careless || attempt > 2 || random() < 0.3) break;
        await onRetry?.({ attempt, maxRetries: 2, delayMs: 0, reason: 'streamInterrupted', detail: 'lost' });
      }
      const usage =
        careless && random() < 0.5
          ? { inputTokens: null, outputTokens: null, costUsd: null }
          : { inputTokens, outputTokens, costUsd: null };
      return { text: scriptedModel(problem)(request), cutOff: false, thought: false, usage };
    },
  };
  const stored = memoryLog();
  const log = { append: (batch: readonly RunEvent[]) => delay().then(() => stored.append(batch)) };
  return { problem, settings, parts: { ...plain, model }, log, events: stored.events, jobs, bill };
}
