import { expect, test } from 'vitest';
import { at, essence, finished, measure, prepare, PROBLEM } from '../test-support/runs';

const random = { proposer: 'random' } as const;
const aMoment = () => new Promise((resolve) => setTimeout(resolve, 1));

test("the evaluator's own concurrency holds, whatever the settings say", async () => {
  let [running, most] = [0, 0];
  await finished({
    problem: { evaluator: { ...PROBLEM.evaluator, concurrency: 1 } },
    settings: { ...random, concurrency: 8 },
    async evaluate(config) {
      most = Math.max(most, ++running);
      await aMoment();
      running--;
      return measure(config);
    },
  });
  expect(most).toBe(1);
});

test('a run that is set to pause at a failure does, and then goes on to the same run', async () => {
  const problem = { seeds: [at(1), at(2, 900), at(3)] };
  const { run, state, parts, stop } = await finished({
    problem,
    settings: { ...random, concurrency: 1, stopOnFailure: true },
  });
  expect(stop).toMatchObject({ reason: 'failure', message: expect.stringContaining('overheats') });
  expect(state.evaluations).toBe(2);
  await run.change({ stopOnFailure: false });
  await run.start(parts);
  expect(essence(state)).toEqual(essence((await finished({ problem, settings: random })).state));
});

test('a gentle pause keeps the results in flight, and begins no more', async () => {
  const { run, state, parts, jobs } = await prepare({
    settings: { ...random, concurrency: 2 },
    async evaluate(config) {
      await aMoment();
      void run.finishAndPause();
      return measure(config);
    },
  });
  expect((await run.start(parts)).reason).toBe('paused');
  expect([jobs.length, state.evaluations]).toEqual([2, 2]);
});

test('an interrupted measurement keeps its id, and no two measurements share one', async () => {
  const { run, parts, jobs } = await prepare({
    problem: { evaluator: { ...PROBLEM.evaluator, repeats: 2 } },
    settings: { ...random, concurrency: 1 },
    evaluate(config, _job, signal) {
      if (jobs.length === 1) void run.pause();
      signal.throwIfAborted();
      return measure(config);
    },
  });
  await run.start(parts);
  await run.start(parts);
  expect(jobs[1].id).toBe(jobs[0].id);
  expect(new Set(jobs.map(({ id }) => id)).size).toBe(jobs.length - 1);
});

test("an evaluation's retry is in the state until its result is", async () => {
  const retry = { attempt: 1, maxRetries: 2, delayMs: 500, reason: 'serverError', detail: '503' } as const;
  const seen = [];
  const { run, state, parts } = await prepare({
    problem: { seeds: [at(1)] },
    settings: { ...random, generations: 0 },
    async evaluate(config, job) {
      await job.retrying.onRetry(retry);
      seen.push(state.evaluationRetries.get(1));
      return measure(config);
    },
  });
  await run.start(parts);
  expect(seen).toMatchObject([retry]);
  expect(state.evaluationRetries.size).toBe(0);
});
