import fc from 'fast-check';
import { expect, it } from 'vitest';
import { historyOf } from '../../analysis/history';
import { canTryAgain, evaluationsToTryAgain } from '../../engine/requeue';
import type { Parts } from '../../engine/context';
import { logLine, readLog } from '../../formats/log/read';
import { isFailed, isValid } from '../../run/candidate';
import { settingsWith, type Settings } from '../../run/settings/settings';
import type { RunState } from '../../run/state/state';
import { paretoScenarios, paretoWorld, type Scenario } from '../../test-support/pareto-scenarios';
import { at, essence, finished } from '../../test-support/runs';
import { fold } from '../fold';
import { Run } from '../run';

const runs = (numRuns: number) => ({ seed: 7, numRuns });

async function played(scenario: Scenario, settings: Partial<Settings> = {}, outside = paretoWorld(scenario)) {
  const run = await Run.create(outside.problem, settingsWith({ ...outside.settings, ...settings }), outside);
  const stop = await run.start(outside.parts);
  expect(stop.status, stop.message).not.toBe('failed');
  return { ...outside, run, state: run.state };
}

/** Tries the failures again and measures the front again, twice over, and then goes on with more budget. */
function measureAgainAndGoOn(run: Run, parts: Parts) {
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

it('trying and measuring again gives the same run at any concurrency and in any order of arrival', async () => {
  const width = fc.integer({ min: 1, max: 8 });
  await fc.assert(
    fc.asyncProperty(
      paretoScenarios,
      width,
      width,
      fc.nat(),
      async (scenario, concurrency, callConcurrency, timing) => {
        const serial = await played(scenario, { concurrency: 1, callConcurrency: 1 });
        const parallel = await played(
          scenario,
          { concurrency, callConcurrency },
          paretoWorld(scenario, timing),
        );
        for (const { run, parts } of [serial, parallel]) await measureAgainAndGoOn(run, parts);
        expect(essence(parallel.state)).toEqual(essence(serial.state));
        expect(promptsOf(parallel.state)).toEqual(promptsOf(serial.state));
      },
    ),
    runs(10),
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

it('after candidates are tried and measured again, the log folds to a front that no candidate beats', async () => {
  await fc.assert(
    fc.asyncProperty(paretoScenarios, fc.nat(), async (scenario, timing) => {
      const { events, state, jobs, run, parts } = await played(scenario, {}, paretoWorld(scenario, timing));
      await measureAgainAndGoOn(run, parts);
      const read = readLog(Buffer.from(events.map(logLine).join(''))).events;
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
    runs(25),
  );
});

it.each(['tokens', 'cost'])('what a provider may bill never passes the ceiling on %s', async (kind) => {
  await fc.assert(
    fc.asyncProperty(
      paretoScenarios,
      fc.integer({ min: 1, max: 60 }),
      fc.nat(),
      async (given, size, timing) => {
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
        const { bill, state, run, parts } = await played(
          scenario,
          settings,
          paretoWorld(scenario, timing, true),
        );
        await run.start(parts);
        expect(state.stop?.reason).toBe(kind);
        expect(bill.tokens).toBeLessThanOrEqual(ceiling.maxTokens ?? Infinity);
        expect(bill.costUsd).toBeLessThanOrEqual(ceiling.maxCostUsd ?? Infinity);
      },
    ),
    runs(60),
  );
});

/** Resumes the log after each of its events from `first` on, and expects the run that was never cut. */
async function expectSameRunAfterCuts(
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
    const outside = paretoWorld(scenario);
    const run = new Run(kept, outside);
    expect(await run.start(outside.parts)).toEqual(whole.state.stop);
    expect(JSON.stringify([essence(run.state), promptsOf(run.state)])).toBe(expected);
    expect(outside.bill.calls).toBe(whole.bill.calls - count('call-finished'));
    expect(outside.jobs).toHaveLength(whole.jobs.length - count('evaluation-finished'));
  }
}

it('a log that is cut while candidates are tried and measured again goes on to the same run', async () => {
  await fc.assert(
    fc.asyncProperty(paretoScenarios, fc.nat(), async (scenario, timing) => {
      const whole = await played(scenario, {}, paretoWorld(scenario, timing));
      await measureAgainAndGoOn(whole.run, whole.parts);
      await expectSameRunAfterCuts(
        scenario,
        whole,
        whole.events.findLastIndex(({ type }) => type === 'run-started'),
      );
    }),
    runs(10),
  );
});

it('a log of the built-in proposer that is cut goes on to the same run', async () => {
  const [drawn] = fc.sample(paretoScenarios, runs(1));
  const scenario: Scenario = {
    ...drawn!,
    proposer: 'builtin',
    budget: 11,
    repeats: 1,
    cached: false,
    patience: null,
    targets: null,
  };
  await expectSameRunAfterCuts(scenario, await played(scenario), 1, 6);
});

it('once the time is spent, no evaluation, call or retry begins, at any concurrency', async () => {
  await fc.assert(
    fc.asyncProperty(
      paretoScenarios,
      fc.integer({ min: 1, max: 60 }),
      fc.nat(),
      async (given, maxSeconds, timing) => {
        // With repair rounds, a few wasted proposals don't stall the run before its time is spent.
        const scenario = {
          ...given,
          repairRounds: 3,
          budget: 1000,
          cached: false,
          patience: null,
          targets: null,
        };
        const outside = paretoWorld(scenario, timing, true);
        // Each event takes 1,000 s, so the real timer never gets to fire.
        const now = () => outside.events.length * 1_000_000;
        const settings = settingsWith({
          ...outside.settings,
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
    runs(25),
  );
});

it('a spent budget that is raised gives the run that the larger budget would have given', async () => {
  await fc.assert(
    fc.asyncProperty(paretoScenarios, fc.integer({ min: 1, max: 10 }), async (drawn, more) => {
      // A noisy run spends the end of each budget on a confirmation, and a model is told the budget.
      const scenario = { ...drawn, proposer: 'random' as const, noisy: false };
      const budget = scenario.budget + more;
      const { run, parts, state } = await played(scenario);
      fc.pre(state.stop?.reason === 'budget');
      await run.change({ budget });
      await run.start(parts);
      expect(essence(state)).toEqual(essence((await played(scenario, { budget })).state));
    }),
    runs(25),
  );
});
