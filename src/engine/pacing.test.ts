import { expect, test, vi } from 'vitest';
import { memoryLog } from '../run/log/journal';
import { settingsWith } from '../run/settings/settings';
import { fold } from '../searches/fold';
import { forkOf } from '../searches/fork';
import { paretoStateOf } from '../searches/pareto/state/state';
import { Run } from '../searches/run';
import { finished, measure, plainParts, prepare, PROBLEM, untilAborted } from '../test-support/runs';
import fc from 'fast-check';

const ASYNC = { async: true, generations: null, concurrency: 3 };
const resultsIn = (events) =>
  events.filter(({ type }) => type === 'evaluation-finished').map(({ candidate }) => candidate);

test.each(['random', 'builtin', 'model', 'hybrid'])(
  'with %s, a slow evaluation holds up no other, and the run waits for it at the end',
  async (proposer) => {
    let [count, release] = [0, () => {}];
    const slow = new Promise<void>((resolve) => (release = resolve));
    const { stop, events, state } = await finished({
      settings: { ...ASYNC, proposer, budget: 24 },
      async evaluate(config) {
        const turn = ++count;
        if (turn === 1) await slow;
        if (turn === 24) setTimeout(release);
        return measure(config);
      },
    });
    expect([stop.reason, state.evaluations, resultsIn(events).at(-1)]).toEqual(['budget', 24, 1]);
    expect(state.generations.length).toBeGreaterThan(1);
  },
);

test('failures that arrive after their round are explained, also the last', async () => {
  let count = 0;
  const { state } = await finished({
    settings: { ...ASYNC, budget: 16 },
    async evaluate(config) {
      const turn = ++count;
      await new Promise((resolve) => setTimeout(resolve));
      return turn === 2 || turn === 16 ? { error: 'no' } : measure({ ...config, y: 0 });
    },
  });
  const failures = state.candidates.filter(({ status }) => status === 'failed');
  expect(failures.filter(({ failure }) => failure.message === 'no')).toHaveLength(2);
  expect(new Set(failures.map(({ insight }) => insight?.source))).toEqual(new Set(['model', 'computed']));
  expect(paretoStateOf(state).guide).not.toBeNull();
});

test.each([true, false])(
  'an evaluation of an old round that a pause cut off is made on resuming, with async %s',
  async (async) => {
    const { run, parts, events, state } = await prepare({
      settings: { ...ASYNC, proposer: 'random', budget: 20 },
      evaluate: (config, { id }, signal) =>
        id.endsWith('-1-0') && events.filter(({ type }) => type === 'run-started').length === 1
          ? untilAborted(signal)
          : measure(config),
    });
    void run.start(parts);
    await vi.waitFor(() => expect(state.evaluations).toBe(19), 30_000);
    await run.pause();
    expect(state.candidates[0].status).toBe('queued');
    await run.change({ async });
    expect([(await run.start(parts)).reason, state.evaluations, resultsIn(events).at(-1)]).toEqual([
      'budget',
      20,
      1,
    ]);
  },
);

test('in any order of results, and cut anywhere, the budget and the concurrency hold and each candidate gets one result', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 2, max: 30 }),
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom(1, 2),
      fc.array(fc.nat(40), { minLength: 1 }),
      fc.nat(),
      async (budget, concurrency, repeats, delays, cut) => {
        const problem = { ...PROBLEM, evaluator: { ...PROBLEM.evaluator, repeats } };
        let [flying, most, turn] = [0, 0, 0];
        const parts = plainParts(problem, {
          async evaluate(config) {
            most = Math.max(most, ++flying);
            for (let ticks = 10 * delays[turn++ % delays.length]; ticks > 0; ticks--) await undefined;
            flying--;
            return measure(config);
          },
        });
        const [log, rest] = [memoryLog(), memoryLog()];
        await (
          await Run.create(
            problem,
            settingsWith({ ...ASYNC, proposer: 'random', seed: 1, budget, concurrency }),
            { log },
          )
        ).start(parts);
        const kept = log.events.slice(0, 1 + (cut % log.events.length));
        const resumed = new Run(kept, { log: rest });
        expect((await resumed.start(parts)).reason).toBe('budget');
        const expected = resumed.state.candidates.flatMap(({ id }) => Array(repeats).fill(id));
        expect(resultsIn([...kept, ...rest.events]).sort((a, b) => a - b)).toEqual(expected);
        expect(expected).toHaveLength(budget - (budget % repeats));
        expect(most).toBeLessThanOrEqual(concurrency);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test('the smallest round sets how many the surrogate proposes at once, whatever the concurrency', async () => {
  const { state } = await finished({
    settings: { proposer: 'builtin', minBatch: 12, budget: 25, generations: null, concurrency: 1 },
    evaluate: (config) => measure({ ...config, y: 0 }),
  });
  expect(state.generations.map(({ rounds }) => rounds.map(({ admitted }) => admitted))).toEqual([[12], [12]]);
});

/** Every result comes after the loop has had its turn. */
const late = (evaluate) => async (config, job) => (
  await new Promise((resolve) => setTimeout(resolve, 5)),
  evaluate(config, job)
);

test('the last results decide why a run stops, and their failures are explained', async () => {
  const settings = { ...ASYNC, proposer: 'builtin', concurrency: 8 };
  const evaluate = late((config, { id }) =>
    id.endsWith('-8-0') ? { latency: 0, cost: 0 } : { error: 'no' },
  );
  const met = await finished({
    settings: { ...settings, concurrency: 9, budget: 8, targets: { cost: 0 } },
    evaluate,
  });
  expect(met.stop.reason).toBe('target');
  const { stop, state } = await finished({
    settings: { ...settings, concurrency: 9, generations: 1 },
    evaluate,
  });
  expect([stop.reason, state.candidates.filter(({ insight }) => insight).length]).toEqual(['generations', 7]);
});

test('a fork keeps the results that came after its generation ended, and none of the time since', async () => {
  const { events, state } = await finished({
    settings: { ...ASYNC, proposer: 'random', concurrency: 8, budget: 16 },
    evaluate: late(measure),
  });
  const fork = fold(forkOf(events, 1, Date.now() + 1e9));
  expect([fork.candidates.length, fork.evaluations]).toEqual([8, 8]);
  expect(fork.elapsedMs).toBeLessThanOrEqual(state.elapsedMs);
});
