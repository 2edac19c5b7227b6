import { expect, it } from 'vitest';
import { historyOf } from '../../analysis/history';
import { canTryAgain, evaluationsToTryAgain } from '../../engine/again';
import type { Parts } from '../../engine/context';
import { logLine, readLog } from '../../formats/log/read';
import type { Model } from '../../models/model';
import { randomFrom } from '../../numeric/random';
import type { Problem } from '../../problem/schema';
import { isFailed, isValid } from '../../run/candidate';
import { memoryLog } from '../../run/log/journal';
import { settingsWith, type Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { at, essence, finished, measure, plainParts, PROBLEM } from '../../test-support/runs';
import { scriptedModel } from '../../test-support/scripted-model';
import type { RunEvent } from '../events';
import { fold } from '../fold';
import { Run } from '../run';
import fc from 'fast-check';

const scenarios = fc.record({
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
type Drawn = typeof scenarios extends fc.Arbitrary<infer Value> ? Value : never;
type Scenario = Omit<Drawn, 'proposer'> & Pick<Settings, 'proposer'>;
const runs = (numRuns: number) => ({ seed: 7, numRuns });

/**
 * All that is outside the engine, each part taking a seeded number of turns. The model is not behind HTTP,
 * which would leave the order of arrival to chance. A careless one loses replies, and bills all that it may.
 */
function world(scenario: Scenario, timing = 0, careless = false) {
  const { seed, repeats, seeds, cached } = scenario;
  const evaluator = { ...PROBLEM.evaluator, repeats };
  const problem: Problem = { ...PROBLEM, description: `Variant ${seed}.`, seeds, evaluator };
  const random = randomFrom(timing);
  const dawdle = async () => {
    for (let turns = timing && Math.floor(random() * 30); turns > 0; turns--) await Promise.resolve();
  };
  const coarse = (value: unknown) => Math.round(Number(value) / 300) * 300;
  const { jobs, ...plain } = plainParts(problem, {
    inspect: ({ x, y }) => (cached ? { artifact: [coarse(x), coarse(y)] } : {}),
    async evaluate({ x, y }, job) {
      await dawdle();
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
        await dawdle();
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
  const log = { append: (batch: readonly RunEvent[]) => dawdle().then(() => stored.append(batch)) };
  return { problem, parts: { ...plain, model }, log, events: stored.events, jobs, bill };
}

async function played(scenario: Scenario, settings: Partial<Settings> = {}, outside = world(scenario)) {
  const run = await Run.create(outside.problem, settingsWith({ ...scenario, ...settings }), outside);
  const stop = await run.start(outside.parts);
  expect(stop.status, stop.message).not.toBe('failed');
  return { ...outside, run, state: run.state };
}

/** Tries the failures again and measures the front again, twice over, and then goes on with more budget. */
function sequel(run: Run, parts: Parts) {
  const { state } = run;
  const again = async () => {
    const failed = state.candidates.filter(canTryAgain).map(({ id }) => id);
    await run.change({
      budget: state.reservedEvaluations + evaluationsToTryAgain(state, failed) + state.front.length + 2,
    });
    await run.tryAgain(failed);
    await run.measureAgain(state.front.map(({ id }) => id));
  };
  return again()
    .then(() => run.measurePending(parts))
    .then(again)
    .then(() => run.start(parts));
}

const promptsOf = ({ calls }: RunState) => [...new Set(calls.map(({ prompt }) => prompt))].sort();

it('a run is the same at any concurrency and in any order of arrival, prompts included', async () => {
  const width = fc.integer({ min: 1, max: 8 });
  await fc.assert(
    fc.asyncProperty(
      scenarios,
      width,
      width,
      fc.nat(),
      async (scenario, concurrency, callConcurrency, timing) => {
        const serial = await played(scenario, { concurrency: 1, callConcurrency: 1 });
        const parallel = await played(scenario, { concurrency, callConcurrency }, world(scenario, timing));
        for (const { run, parts } of [serial, parallel]) await sequel(run, parts);
        expect(essence(parallel.state)).toEqual(essence(serial.state));
        expect(promptsOf(parallel.state)).toEqual(promptsOf(serial.state));
      },
    ),
    runs(40),
  );
});

it.each(['model', 'builtin'] as const)(
  'a run of %s with its real parts is the same at any concurrency',
  async (proposer) => {
    const withWidth = async (concurrency: number) => {
      const settings = { proposer, generations: 2, population: 5, concurrency, callConcurrency: concurrency };
      return essence((await finished({ settings })).state);
    };
    expect(await withWidth(8)).toEqual(await withWidth(1));
  },
);

it('the log passes its schema and folds to the live state, whose front is what no candidate beats', async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, fc.nat(), async (scenario, timing) => {
      const { events, state, jobs, run, parts } = await played(scenario, {}, world(scenario, timing));
      expect(jobs.length).toBeLessThanOrEqual(scenario.budget);
      await sequel(run, parts);
      const read = readLog(Buffer.from(events.map(logLine).join(''))).events;
      expect(read).toEqual(events);
      expect(read.map(({ seq }) => seq)).toEqual([...read.keys()]);
      expect(fold(read)).toEqual(state);
      expect(jobs).toHaveLength(state.evaluations);
      expect(jobs.length).toBeLessThanOrEqual(state.settings.budget!);
      expect(new Set(jobs.map(({ seed }) => seed)).size).toBe(jobs.length);
      expect(state.failed).toEqual(state.candidates.filter(isFailed).map(({ id }) => id));
      expect(historyOf(state).generations.at(-1)).toMatchObject({
        front: state.front,
        evaluations: jobs.length,
      });

      const valid = state.candidates.filter(isValid);
      const unbeaten = valid.filter(({ id, objectives: own }) =>
        valid.every(({ id: other, objectives: { latency, cost } }) => {
          if (latency === own.latency && cost === own.cost) return id <= other;
          return latency! > own.latency! || cost! > own.cost!;
        }),
      );
      expect(state.front).toEqual(unbeaten);
    }),
    runs(40),
  );
});

it.each(['tokens', 'cost'])('what a provider may bill never passes the ceiling on %s', async (kind) => {
  await fc.assert(
    fc.asyncProperty(scenarios, fc.integer({ min: 1, max: 60 }), fc.nat(), async (given, size, timing) => {
      const scenario = {
        ...given,
        proposer: 'model' as const,
        seeds: [at(1), at(-1)],
        budget: 1000,
        cached: false,
        patience: null,
        targets: null,
      };
      const ceiling =
        kind === 'tokens'
          ? { maxTokens: size * 200 }
          : { maxCostUsd: size / 2000, price: { input: 1, output: 5 } };
      const settings = { ...ceiling, callConcurrency: 1 + (timing % 3) };
      const { bill, state, run, parts } = await played(scenario, settings, world(scenario, timing, true));
      await run.start(parts);
      expect(state.stop?.reason).toBe(kind);
      expect(bill.tokens).toBeLessThanOrEqual(ceiling.maxTokens ?? Infinity);
      expect(bill.costUsd).toBeLessThanOrEqual(ceiling.maxCostUsd ?? Infinity);
    }),
    runs(100),
  );
});

/** Resumes the log after each of its events from `first` on, and expects the run that was never cut. */
async function expectCutsToHeal(
  scenario: Scenario,
  whole: Awaited<ReturnType<typeof played>>,
  first: number,
  stride = 1,
) {
  const expected = JSON.stringify([essence(whole.state), promptsOf(whole.state)]);
  // A run that is resumed after it stalled is meant to try anew.
  const last = whole.events.length - (whole.state.stop?.reason === 'stalled' ? 1 : 0);
  for (let length = first; length <= last; length += stride) {
    const kept = whole.events.slice(0, length);
    const count = (type: string) => kept.filter((event) => event.type === type).length;
    const outside = world(scenario);
    const run = new Run(kept, outside);
    expect(await run.start(outside.parts)).toEqual(whole.state.stop);
    expect(JSON.stringify([essence(run.state), promptsOf(run.state)])).toBe(expected);
    expect(outside.bill.calls).toBe(whole.bill.calls - count('call-finished'));
    expect(outside.jobs).toHaveLength(whole.jobs.length - count('evaluation-finished'));
  }
}

it('a log cut after any event goes on to the same run, and pays for nothing twice', async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, fc.nat(), async (scenario, timing) =>
      expectCutsToHeal(scenario, await played(scenario, {}, world(scenario, timing)), 1),
    ),
    runs(10),
  );
});

it('so does a log that is cut while candidates are tried and measured again', async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, fc.nat(), async (scenario, timing) => {
      const whole = await played(scenario, {}, world(scenario, timing));
      await sequel(whole.run, whole.parts);
      await expectCutsToHeal(
        scenario,
        whole,
        whole.events.findLastIndex(({ type }) => type === 'run-started'),
      );
    }),
    runs(10),
  );
});

it('so does a log of the built-in proposer', async () => {
  const [drawn] = fc.sample(scenarios, runs(1));
  const scenario: Scenario = {
    ...drawn!,
    proposer: 'builtin',
    budget: 11,
    repeats: 1,
    cached: false,
    patience: null,
    targets: null,
  };
  await expectCutsToHeal(scenario, await played(scenario), 1, 6);
});

it('once the time is spent, no evaluation, call or retry begins, at any concurrency', async () => {
  await fc.assert(
    fc.asyncProperty(
      scenarios,
      fc.integer({ min: 1, max: 60 }),
      fc.nat(),
      async (given, maxSeconds, timing) => {
        const scenario = { ...given, budget: 1000, cached: false, patience: null, targets: null };
        const outside = world(scenario, timing, true);
        // Each event takes 1,000 s, so the real timer never gets to fire.
        const now = () => outside.events.length * 1_000_000;
        const settings = settingsWith({
          ...scenario,
          maxSeconds: maxSeconds * 1000,
          concurrency: 1 + (timing % 8),
        });
        const run = await Run.create(outside.problem, settings, { ...outside, now });
        let begun = -1;
        const work = () => outside.jobs.length + outside.bill.tokens;
        run.on('*', () => begun < 0 && run.state.elapsedMs >= maxSeconds * 1_000_000 && (begun = work()));
        expect(await run.start(outside.parts)).toMatchObject({ reason: 'time' });
        expect(await run.start(outside.parts)).toMatchObject({ reason: 'time' });
        expect(work()).toBe(begun);
      },
    ),
    runs(40),
  );
});

it('a run that is paused at any event goes on to the same run', async () => {
  await fc.assert(
    fc.asyncProperty(
      scenarios,
      fc.integer({ min: 3, max: 30 }),
      fc.nat(),
      async (scenario, every, timing) => {
        const outside = world(scenario, timing);
        const run = await Run.create(outside.problem, settingsWith(scenario), outside);
        let pauses = 10;
        run.on('*', ({ seq }) => seq % every === 0 && pauses-- > 0 && run.pause());
        while ((await run.start(outside.parts)).reason === 'paused');
        expect(essence(run.state)).toEqual(essence((await played(scenario)).state));
        expect(outside.jobs).toHaveLength(run.state.evaluations);
      },
    ),
    runs(30),
  );
});

it('a spent budget that is raised gives the run that the larger budget would have given', async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, fc.integer({ min: 1, max: 10 }), async (scenario, more) => {
      const budget = scenario.budget + more;
      const { run, parts, state } = await played(scenario);
      fc.pre(state.stop?.reason === 'budget');
      await run.change({ budget });
      await run.start(parts);
      expect(essence(state)).toEqual(essence((await played(scenario, { budget })).state));
    }),
    runs(40),
  );
});
