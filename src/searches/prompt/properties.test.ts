import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { readResult } from '../../evaluators/result';
import { randomFrom } from '../../numeric/random';
import { memoryLog } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import { essenceOf } from '../../test-support/prompt-runs';
import { Run } from '../run';
import { fromStored } from '../table';
import { budgetFor } from './budget';
import { FRONTIERS, REWRITES, SELECTORS } from './settings';
import { currentVerdict } from './state/verdict';
import fc from 'fast-check';

const size = fc.integer({ min: 1, max: 14 });
const plans = fc.record({
  sizes: fc.record({ train: size, validation: size, test: size }),
  components: fc.constantFrom({ a: 'a' }, { a: 'a', b: 'b', c: 'c' }),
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

/** Coin-flip scores with some errors, which arrive in any order, and reflections that sometimes fail or repeat. */
function parts(errors = 0.05) {
  const paid = [];
  const dawdle = async () => {
    for (let turns = paid.length % 7; turns > 0; turns--) await Promise.resolve();
  };
  const evaluator = {
    start: async () => undefined,
    inspect: async () => ({}),
    async evaluate({ config, row }) {
      paid.push(JSON.stringify([config, row]));
      await dawdle();
      const luck = randomFrom(JSON.stringify([config, row]))();
      return readResult(luck < errors ? { error: 'boom' } : Number(luck < 0.5), [
        { name: 'score', goal: 'max' },
      ]);
    },
  };
  const model = {
    name: 'scripted',
    provider: 'compatible',
    async ask({ prompt }) {
      paid.push('reflection');
      const luck = randomFrom(prompt)();
      return {
        text: `text ${Math.floor(luck * 60)}`,
        cutOff: luck < 0.1,
        thought: false,
        usage: { inputTokens: 1, outputTokens: 1, costUsd: null },
      };
    },
  };
  return { paid, evaluator, model };
}

async function ran({ sizes, components, seed, spare, concurrency, evolution }, errors?) {
  const dataset = Object.fromEntries(
    Object.entries(sizes).map(([part, count]) => [
      part,
      Array.from({ length: count }, (_, index) => ({
        id: part + index,
        fields: { n: `${seed} ${part} ${index}` },
      })),
    ]),
  );
  const problem = {
    kind: 'prompt',
    name: 'coins',
    description: '',
    components,
    dataset,
    evaluator: { language: 'javascript', source: '-' },
  };
  const budget = budgetFor(problem, { evolution }, 1) + spare;
  const log = memoryLog();
  const run = await Run.create(
    fromStored(problem),
    settingsWith({ proposer: 'model', seed, budget, concurrency, ...{ evolution } }),
    { log },
  );
  const given = parts(errors);
  await run.start(given);
  return { state: run.state, budget, events: log.events, paid: given.paid };
}

test('the budget is never exceeded, at any size or concurrency, and the best is always validated and tested', async () => {
  await fc.assert(
    fc.asyncProperty(plans, async (plan) => {
      const { state, budget, paid } = await ran(plan);
      const result = resultOf(state);
      const rows = paid.filter((call) => call !== 'reflection');
      expect(rows.length).toBeLessThanOrEqual(budget);
      expect([result.evaluations, new Set(rows).size]).toEqual([rows.length, rows.length]);
      expect(['budget', 'converged', 'stalled']).toContain(result.stopReason);
      const scores = result.candidates.map(({ objectives }) => objectives?.score ?? -1);
      expect(result.best).toBe(scores.indexOf(Math.max(...scores)) + 1);
      expect(result.candidates[result.best - 1].validatedRows).toBe(plan.sizes.validation);
      expect(
        result.candidates.filter(({ standing }) => ['trying', 'accepted', 'validating'].includes(standing)),
      ).toEqual([]);
      expect(result.test.candidate).toBe(result.best);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('a run that is cut after any event goes on as if it had never stopped, at another concurrency too', async () => {
  await fc.assert(
    fc.asyncProperty(plans, fc.nat(), async (plan, at) => {
      const whole = await ran(plan);
      const kept = whole.events.slice(0, 1 + (at % (whole.events.length - 1)));
      const run = new Run(kept, { log: memoryLog() });
      const again = parts();
      await run.change({ concurrency: 10 - plan.concurrency });
      await run.start(again);
      expect(essenceOf(run.state)).toEqual(essenceOf(whole.state));
      expect(again.paid).toHaveLength(
        whole.paid.length -
          kept.filter(({ type }) => type === 'row-scored' || type === 'call-finished').length,
      );
    }),
    { seed: 6, numRuns: 120 },
  );
});

test('on coin flips the best usually beats the seed in validation, and the verdict seldom believes it', async () => {
  const [plan] = fc.sample(plans, { seed: 1, numRuns: 1 });
  const verdicts = [];
  for (let seed = 0; seed < 40; seed++) {
    verdicts.push(
      currentVerdict(
        (await ran({ ...plan, seed, sizes: { train: 12, validation: 12, test: 30 }, spare: 120 }, 0)).state
          .evolution,
      ),
    );
  }
  expect(verdicts.filter(({ candidate }) => candidate > 1).length).toBeGreaterThan(20);
  expect(verdicts.filter(({ verdict }) => verdict === 'better').length).toBeLessThanOrEqual(2);
});
