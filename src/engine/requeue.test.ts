import { describe, expect, it } from 'vitest';
import { historyOf } from '../analysis/history';
import { resultOf } from '../analysis/result';
import { memoryLog } from '../run/log/journal';
import { fold } from '../searches/fold';
import { Run } from '../searches/run';
import { at, finished, measure, PROBLEM, untilAborted, type Plan } from '../test-support/runs';
import { canTryAgain, evaluationsToTryAgain, failedTransiently } from './requeue';
import { RunRefused } from './refusal';

const RESET = { phase: 'evaluate', message: 'connection reset' };

/** A run of seeds alone, in which the jobs with these numbers fail. */
function flaky(seeds: ReturnType<typeof at>[], failing: number[], plan: Plan = {}) {
  let job = 0;
  return finished({
    evaluate: (config) => (failing.includes(++job) ? { error: RESET.message } : measure(config)),
    ...plan,
    problem: { seeds, ...plan.problem },
    settings: { generations: 0, ...plan.settings },
  });
}

const frontOf = ({ state }: Run) => state.front.map(({ id }) => id);

describe('trying again', () => {
  it('measures that candidate alone, with a new seed and without a model, and keeps the stop', async () => {
    const { run, state, parts, jobs, stop, requests } = await flaky([at(5), at(5, 5), at(900)], [1]);
    const calls = requests.length;
    expect([frontOf(run), state.candidates[0]?.insight?.source]).toEqual([[2, 3], 'computed']);
    await run.tryAgain([1]);
    expect(state).toMatchObject({ failed: [], evaluations: 3, reservedEvaluations: 4 });
    expect(state.candidates[0]?.status).toBe('queued');

    expect(await run.measurePending({ evaluator: parts.evaluator })).toEqual(stop);
    expect(jobs.slice(3).map(({ config }) => config)).toEqual([at(5)]);
    expect(jobs[3]?.seed).not.toBe(jobs[0]?.seed);
    expect([frontOf(run), requests.length]).toEqual([[1, 3], calls]);
    expect(resultOf(state).candidates[0]).toMatchObject({
      id: 1,
      failure: null,
      insight: null,
      earlierFailures: [RESET],
    });
    expect(historyOf(state).curve.map(({ evaluations }) => evaluations)).toEqual([2, 4]);
  });

  it('can fail anew, and be tried once more', async () => {
    const { run, state, parts } = await flaky([at(1), at(2), at(3)], [1, 2, 3, 4]);
    await run.tryAgain([2]);
    await run.measurePending(parts);
    expect(state.failed).toEqual([1, 2, 3]);
    await run.tryAgain([2]);
    await run.measurePending(parts);
    expect(state.candidates[1]).toMatchObject({ status: 'valid', earlierFailures: [RESET, RESET] });
    expect(state).toMatchObject({ failed: [1, 3], evaluations: 5 });
  });

  it('keeps the repeats that succeeded', async () => {
    const problem = { evaluator: { ...PROBLEM.evaluator, repeats: 3 } };
    const { run, state, parts } = await flaky([at(1)], [1, 3], { problem });
    expect(evaluationsToTryAgain(state, [1, 1, 99])).toBe(2);
    await run.tryAgain([1]);
    await run.measurePending(parts);
    expect(state).toMatchObject({ evaluations: 5, front: [{ id: 1 }] });
  });

  it('a cached twin measures its original once, and all the twins follow', async () => {
    const { run, state, parts } = await flaky([at(1), at(2), at(3)], [1], {
      inspect: () => ({ artifact: 'same' }),
    });
    expect(evaluationsToTryAgain(state, [2, 3])).toBe(1);
    await run.tryAgain([2, 3]);
    await run.measurePending(parts);
    expect(state.candidates).toMatchObject(Array(3).fill({ status: 'valid', earlierFailures: [RESET] }));
    expect(resultOf(state)).toMatchObject({ evaluations: 2, cacheHits: 2, front: [1] });
  });

  it('is refused with the budget that it needs, and fits that budget', async () => {
    const { run, parts, events } = await flaky([at(1), at(2)], [1, 2], {
      settings: { budget: 3, generations: 1, proposer: 'random' },
    });
    const before = events.length;
    await expect(run.tryAgain([1, 2])).rejects.toThrow('Raise the budget from 3 to at least 5.');
    expect(events).toHaveLength(before);
    await run.change({ budget: 5 });
    await run.tryAgain([1, 2]);
    await expect(run.change({ budget: 4 })).rejects.toThrow(RunRefused);
    expect(await run.measurePending(parts)).toMatchObject({
      reason: 'budget',
      message: expect.stringContaining('of 5'),
    });
  });

  it('is refused for a candidate that is valid, was never measured or does not exist, and while running', async () => {
    const { run, parts } = await flaky([at(1), at(2), at(-1)], [1]);
    await expect(run.tryAgain([1, 2])).rejects.toThrow('Candidate 2 did not fail');
    await expect(run.tryAgain([3])).rejects.toThrow('Candidate 3 did not fail');
    await expect(run.tryAgain([4])).rejects.toThrow('no candidate 4');
    await expect(run.measureAgain([1])).rejects.toThrow('Candidate 1 is not valid');
    const ended = run.start(parts);
    await expect(run.tryAgain([1])).rejects.toThrow('Pause the run');
    await ended;
  });

  it('twice in haste reserves one evaluation, which a start in the same haste makes', async () => {
    const { run, state, parts, events } = await flaky([at(1)], [1]);
    await Promise.all([run.tryAgain([1]), run.tryAgain([1]), run.start(parts)]);
    expect(state).toMatchObject({ evaluations: 2, reservedEvaluations: 2, failed: [] });
    expect(fold(events)).toEqual(state);
  });

  it('leaves the interrupted work of a round alone, and does not count the time since a crash', async () => {
    const { events, parts } = await flaky([at(1), at(2)], [1], {
      now: () => 0,
      settings: { concurrency: 1 },
    });
    const kept = events.slice(0, events.findIndex(({ type }) => type === 'evaluation-finished') + 1);
    const run = new Run(kept, { log: memoryLog(), now: () => 1e9 });
    await run.tryAgain([1]);
    expect(await run.measurePending(parts)).toMatchObject({ status: 'paused' });
    expect(run.state).toMatchObject({
      elapsedMs: 0,
      candidates: [{ status: 'valid' }, { status: 'queued' }],
    });
  });

  it('can be paused, and keeps its place', async () => {
    const { run, state, parts } = await flaky([at(1)], [1]);
    await run.tryAgain([1]);
    const evaluate = (_: unknown, signal: AbortSignal) => (
      setImmediate(() => void run.pause()),
      untilAborted(signal)
    );
    await run.measurePending({ evaluator: { ...parts.evaluator, evaluate } });
    expect(state).toMatchObject({
      status: 'paused',
      reservedEvaluations: 2,
      candidates: [{ status: 'queued' }],
    });
    await run.start(parts);
    expect(state).toMatchObject({ status: 'completed', evaluations: 2, front: [{ id: 1 }] });
  });

  it('does not give one candidate the diagnosis that was paid for another', async () => {
    const { events, parts } = await flaky([at(1), at(2)], [1, 2], { settings: { generations: 1 } });
    const run = new Run(events.slice(0, events.findIndex(({ type }) => type === 'call-finished') + 1), {
      log: memoryLog(),
    });
    await run.tryAgain([1]);
    await run.start(parts);
    expect(run.state.candidates.slice(0, 2).map(({ insight }) => insight?.text)).toEqual([
      undefined,
      expect.stringContaining('candidate 2'),
    ]);
  });
});

describe('measuring again', () => {
  it('uses the mean, which can bring others back onto the front and undo a target', async () => {
    let job = 0;
    const { run, state, parts, stop } = await flaky([at(5), at(4, 4), at(6, 4)], [], {
      settings: { targets: { latency: 5 } },
      evaluate: (config) => measure(++job > 3 ? at(5, 100) : config),
    });
    expect([frontOf(run), stop.reason]).toEqual([[1], 'target']);
    await run.measureAgain([1]);
    expect(await run.measurePending(parts)).toMatchObject({ reason: 'paused' });
    expect(state.candidates[0]).toMatchObject({
      objectives: { latency: 55, cost: 1045 },
      earlierFailures: [],
    });
    expect([frontOf(run), state.evaluations]).toEqual([[2, 3], 4]);
  });

  it('fails the candidate if it fails, and trying again keeps the first measurement', async () => {
    const { run, state, parts } = await flaky([at(1)], [2]);
    await run.measureAgain([1]);
    await run.measurePending(parts);
    expect(state).toMatchObject({ front: [], failed: [1] });
    await run.tryAgain([1]);
    await run.measurePending(parts);
    expect(state).toMatchObject({ evaluations: 3, failed: [], front: [{ measurements: { length: 2 } }] });
  });
});

it.each([
  ['Error: read ECONNRESET', true],
  ['Connection reset by peer', true],
  ['HTTP 503', true],
  ['503: no healthy upstream', true],
  ['the server answered with 429', true],
  ['Rate limit exceeded', true],
  ['Resource temporarily unavailable', true],
  ['a batch size of 503 does not fit in memory', false],
  ['error 503.2 is over the limit', false],
  ['CUDA out of memory', false],
])('"%s" is a failure in passing: %s', async (error, passing) => {
  const { state } = await flaky([at(1)], [], {
    settings: { proposer: 'random' },
    evaluate: () => ({ error }),
  });
  expect([canTryAgain(state.candidates[0]!), failedTransiently(state.candidates[0]!)]).toEqual([
    true,
    passing,
  ]);
});

it('a timeout is a failure in passing, unless nothing was being measured', async () => {
  const failure = { phase: 'timeout', message: 'too slow' } as const;
  const { state, run, parts } = await flaky([at(1), at(2)], [1], {
    inspect: ({ x }) => (x === 2 ? { failure } : {}),
  });
  await run.tryAgain([1]);
  await run.measurePending({
    evaluator: { ...parts.evaluator, evaluate: async () => ({ status: 'failed', failure }) },
  });
  expect(state.candidates.map(failedTransiently)).toEqual([true, false]);
});
