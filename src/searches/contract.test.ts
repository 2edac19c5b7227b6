import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Parts } from '../engine/context';
import { RunRefused } from '../engine/refusal';
import { EvaluatorUnavailable, type Job } from '../evaluators/evaluator';
import { logLine, readLog } from '../formats/log/read';
import type { Problem } from '../problem/schema';
import { memoryLog, type Log } from '../run/log/journal';
import { settingsWith, type Settings } from '../run/settings/settings';
import type { RunState } from '../run/state/state';
import { paretoScenarios, paretoWorld } from '../test-support/pareto-scenarios';
import { essenceOf } from '../test-support/prompt-runs';
import { promptScenarios, promptWorld } from '../test-support/prompt-scenarios';
import { essence } from '../test-support/runs';
import type { RunEvent } from './events';
import { fold } from './fold';
import { estimateRun, Run } from './run';
import type { SearchKind, Steering } from './table';

/** A problem with a budget, and all that its run works with. `jobs` and `bill` count what was paid for. */
interface World {
  readonly problem: Problem;
  readonly settings: Partial<Settings>;
  readonly parts: Parts;
  readonly log: Log<RunEvent>;
  readonly events: readonly RunEvent[];
  readonly jobs: readonly Job[];
  readonly bill: { readonly calls: number };
}

/** Makes the same world anew. The timing sets the order in which results arrive. */
type MakeWorld = (timing?: number) => World;

interface Subject {
  readonly worlds: fc.Arbitrary<MakeWorld>;
  /** What two runs must share to be the same. */
  readonly essence: (state: RunState) => unknown;
  readonly otherSearchesSteering: Steering;
}

/** The compiler demands an entry for every search. */
const SUBJECTS: Record<SearchKind, Subject> = {
  pareto: {
    worlds: paretoScenarios.map((scenario) => (timing) => paretoWorld(scenario, timing)),
    essence,
    otherSearchesSteering: { type: 'edit', parent: 1, components: {} },
  },
  prompt: {
    worlds: promptScenarios.map((scenario) => (timing) => promptWorld(scenario, timing)),
    essence: essenceOf,
    otherSearchesSteering: { type: 'step' },
  },
};

const runs = (numRuns: number) => ({ seed: 7, numRuns });

function created(world: World, settings: Partial<Settings> = {}): Promise<Run> {
  return Run.create(world.problem, settingsWith({ ...world.settings, ...settings }), world);
}

async function finished(world: World, settings?: Partial<Settings>) {
  const run = await created(world, settings);
  const stop = await run.start(world.parts);
  expect(stop.status, stop.message).not.toBe('failed');
  return { ...world, state: run.state, stop };
}

describe.each(Object.entries(SUBJECTS))('the %s search', (_, { worlds, essence, otherSearchesSteering }) => {
  const anyWorld = fc.sample(worlds, runs(1))[0]!;

  it('keeps whatever is not one of its settings out of the log', async () => {
    const stray = { apiKey: 'sk-stray', price: { input: 1, output: 2, key: 'sk-stray' } };
    const world = anyWorld();
    const log = memoryLog();
    const run = await Run.create(world.problem, settingsWith({ ...world.settings, ...stray }), { log });
    await run.change({ ...stray, maxSeconds: 1000 });
    expect(log.events.map(({ type }) => type)).toEqual(['run-created', 'settings-changed']);
    expect(JSON.stringify(log.events)).not.toContain('sk-stray');
    expect(run.state.settings).toMatchObject({ price: { input: 1, output: 2 }, maxSeconds: 1000 });
  });

  /** The run and all its prompts, as text, which is quick to compare. */
  function summaryOf(state: RunState): string {
    const prompts = new Set(state.calls.map(({ prompt, digest }) => digest?.sha256 ?? prompt));
    return JSON.stringify([essence(state), [...prompts].sort()]);
  }

  it('gives the same run and prompts at any concurrency, and in any order of arrival', async () => {
    const width = fc.integer({ min: 1, max: 8 });
    await fc.assert(
      fc.asyncProperty(
        worlds,
        width,
        width,
        fc.nat(),
        async (world, concurrency, callConcurrency, timing) => {
          const serial = await finished(world(), { concurrency: 1, callConcurrency: 1 });
          const parallel = await finished(world(timing), { concurrency, callConcurrency });
          expect(summaryOf(parallel.state)).toBe(summaryOf(serial.state));
        },
      ),
      runs(25),
    );
  });

  it('keeps its budget and its estimate, and counts each evaluation that it paid for once', async () => {
    await fc.assert(
      fc.asyncProperty(worlds, fc.nat(), async (world, timing) => {
        const { problem, state, jobs } = await finished(world(timing));
        expect(jobs.length).toBeLessThanOrEqual(state.settings.budget!);
        expect(jobs.length).toBeLessThanOrEqual(estimateRun(problem, state.settings).evaluations!.high);
        expect([jobs.length, new Set(jobs.map(({ id }) => id)).size]).toEqual([
          state.evaluations,
          state.evaluations,
        ]);
      }),
      runs(60),
    );
  });

  it('writes a log that passes its schema and folds to the live state', async () => {
    await fc.assert(
      fc.asyncProperty(worlds, fc.nat(), async (world, timing) => {
        const { events, state } = await finished(world(timing));
        const read = readLog(Buffer.from(events.map(logLine).join(''))).events;
        expect(read).toEqual(events);
        expect(fold(read)).toEqual(state);
      }),
      runs(10),
    );
  });

  it('goes on to the same run from any prefix of its log, and pays for nothing twice', async () => {
    await fc.assert(
      fc.asyncProperty(worlds, fc.nat(), async (world, timing) => {
        const whole = await finished(world(timing));
        const expected = summaryOf(whole.state);
        // A run that is resumed after its model gave nothing new is meant to try anew.
        const last = whole.events.length - (['stalled', 'converged'].includes(whole.stop.reason) ? 1 : 0);
        const stride = Math.ceil(last / 12);
        for (let length = last - (timing % stride); length > 0; length -= stride) {
          const kept = whole.events.slice(0, length);
          const again = world();
          const run = new Run(kept, again);
          const unpaid = whole.jobs.length - run.state.evaluations;
          expect(await run.start(again.parts)).toEqual(whole.stop);
          expect(summaryOf(run.state)).toBe(expected);
          expect(again.jobs).toHaveLength(unpaid);
          expect(again.bill.calls).toBe(
            whole.bill.calls - kept.filter(({ type }) => type === 'call-finished').length,
          );
        }
      }),
      runs(20),
    );
  });

  it('goes on to the same run after a pause at any event', async () => {
    await fc.assert(
      fc.asyncProperty(worlds, fc.integer({ min: 3, max: 30 }), fc.nat(), async (world, every, timing) => {
        const paused = world(timing);
        const run = await created(paused);
        let pauses = 10;
        run.on('*', ({ seq }) => seq % every === 0 && pauses-- > 0 && run.pause());
        while ((await run.start(paused.parts)).reason === 'paused');
        expect(summaryOf(run.state)).toBe(summaryOf((await finished(world())).state));
        expect(paused.jobs).toHaveLength(run.state.evaluations);
      }),
      runs(25),
    );
  });

  it('takes a note once, and refuses the steering of another search without recording it', async () => {
    const world = anyWorld();
    const run = await created(world);
    await run.steer({ type: 'note', text: 'Be brief.' });
    await run.steer({ type: 'note', text: 'Be brief.' });
    await expect(run.steer(otherSearchesSteering)).rejects.toThrow(RunRefused);
    expect(world.events.map(({ type }) => type)).toEqual(['run-created', 'note-written']);
  });

  it('refuses to start without the model that it needs', async () => {
    const world = anyWorld();
    const run = await created(world, { proposer: 'model' });
    await expect(run.start({ ...world.parts, model: undefined })).rejects.toThrow(RunRefused);
    expect(world.events).toHaveLength(1);
  });

  it('spends nothing if the evaluator cannot start', async () => {
    const world = anyWorld();
    const run = await created(world, { proposer: 'model' });
    const start = () => Promise.reject(new EvaluatorUnavailable('no licence'));
    const stop = await run.start({ ...world.parts, evaluator: { ...world.parts.evaluator, start } });
    expect(stop).toEqual({ status: 'paused', reason: 'evaluator', message: 'no licence' });
    expect([run.state.reservedEvaluations, world.bill.calls]).toEqual([0, 0]);
  });
});
