import { describe, expect, it } from 'vitest';
import { RunRefused } from '../engine/refusal';
import { EvaluatorUnavailable } from '../evaluators/evaluator';
import { createModel } from '../models/create-model';
import { memoryLog } from '../run/log/journal';
import { refusal } from '../test-support/provider-harness';
import { at, essence, finished, measure, prepare, untilAborted } from '../test-support/runs';
import type { RunEvent } from './events';
import { fold } from './fold';
import { Run } from './run';

const RANDOM = { proposer: 'random' } as const;

/** A run that was paused while its first evaluations were in flight. They finish the next time. */
async function interrupted(budget: number) {
  let hang = true;
  const prepared = await prepare({
    settings: { ...RANDOM, budget },
    evaluate: (config, _, signal) => (hang ? untilAborted(signal) : measure(config)),
  });
  const ended = prepared.run.start(prepared.parts);
  await expect.poll(() => prepared.jobs.length).toBe(4);
  await prepared.run.pause();
  hang = false;
  return { ...prepared, stop: await ended };
}

describe('pause and stop', () => {
  it('interrupt evaluations, which are queued again and keep their places in the budget', async () => {
    const { stop, state, run, parts } = await interrupted(5);
    expect(stop).toMatchObject({ status: 'paused', reason: 'paused' });
    expect(state.candidates.map(({ status }) => status)).toEqual(Array(5).fill('queued'));
    await run.start(parts);
    expect(essence(state)).toEqual(essence((await finished({ settings: { ...RANDOM, budget: 5 } })).state));
  });

  it.each([
    ['pause', 'paused'],
    ['stop', 'completed'],
  ] as const)('%s interrupts a request', async (command, status) => {
    const { run, parts, requests, state } = await prepare({ proposals: [{ fault: 'hang' }] });
    void run.start(parts);
    await expect.poll(() => requests.length, { timeout: 30_000 }).toBe(1);
    await run[command]();
    expect(state).toMatchObject({ status, calls: [{ status: 'interrupted' }] });
  });

  it('interrupt the wait for a retry', async () => {
    const { run, parts, connection, requests } = await prepare({
      proposals: [refusal(429, 'slow down', {}, { 'retry-after': '3600' })],
    });
    run.on('call-retried', () => setImmediate(() => void run.pause()));
    expect(await run.start({ ...parts, model: createModel(connection) })).toMatchObject({ reason: 'paused' });
    expect(requests).toHaveLength(1);
  });

  it('stop completes a paused run', async () => {
    const { run, state } = await interrupted(5);
    await run.stop();
    expect(state.stop).toMatchObject({ status: 'completed', reason: 'stopped' });
  });
});

describe('the time limit', () => {
  it('interrupts a request that never ends', async () => {
    const { stop } = await finished({ settings: { maxSeconds: 0.05 }, proposals: [{ fault: 'hang' }] });
    expect(stop).toMatchObject({ status: 'paused', reason: 'time' });
  });

  it('stops a run that never waits for anything, and does not count the time for which it rests', async () => {
    let time = 0;
    const { run, parts, state } = await finished({
      now: () => time,
      settings: { ...RANDOM, generations: 5, concurrency: 1, maxSeconds: 300 },
      evaluate: (config) => ((time += 100_000), measure(config)),
    });
    expect(state).toMatchObject({ evaluations: 3, stop: { reason: 'time' } });
    time += 1e9;
    await run.start(parts);
    expect(state.evaluations).toBe(3);
    await run.change({ maxSeconds: 500 });
    await run.start(parts);
    expect(state).toMatchObject({ evaluations: 5, elapsedMs: 500_000 });
  });

  it('does not count the time between a crash and a change of settings', async () => {
    const { events, parts } = await finished({ now: () => 0, settings: { ...RANDOM, maxSeconds: 600 } });
    const run = new Run(events.slice(0, 5), { log: memoryLog(), now: () => 1e9 });
    await run.change({ budget: 100 });
    expect(await run.start(parts)).toMatchObject({ reason: 'generations' });
  });

  it('does not count the time between a crash and a stop', async () => {
    const { events } = await finished({ now: () => 0, settings: RANDOM });
    const run = new Run(events.slice(0, 5), { log: memoryLog(), now: () => 1e9 });
    await run.stop();
    expect(run.state).toMatchObject({ elapsedMs: 0, stop: { reason: 'stopped' } });
  });

  it('that is spent stops a resumed run before the evaluator is even started', async () => {
    let time = 0;
    const { run, parts, events } = await finished({
      now: () => time,
      settings: { maxSeconds: 100 },
      evaluate: (config) => ((time += 100_000), measure(config)),
    });
    const before = events.length;
    const start = () => Promise.reject(new EvaluatorUnavailable('started'));
    expect(await run.start({ ...parts, evaluator: { ...parts.evaluator, start } })).toMatchObject({
      reason: 'time',
    });
    expect(events.slice(before).map(({ type }) => type)).toEqual(['run-started', 'run-stopped']);
  });
});

describe('a change of settings', () => {
  it('keeps those that it leaves undefined', async () => {
    const { run, state } = await prepare({ settings: { budget: 3 } });
    await run.change({ budget: undefined, population: 2 });
    expect(state.settings).toMatchObject({ budget: 3, population: 2 });
  });

  it('is refused by name if it is out of range', async () => {
    const { run } = await prepare();
    const change = run.change({ population: 0 });
    await expect(change).rejects.toThrow(RunRefused);
    await expect(change).rejects.toThrow('population');
  });

  it('cannot lower the budget under evaluations that are still to be made', async () => {
    const { run } = await interrupted(5);
    await expect(run.change({ budget: 2 })).rejects.toThrow('at least 5');
  });

  it('is refused while the run is running', async () => {
    const { run, parts } = await prepare({ settings: RANDOM });
    const ended = run.start(parts);
    await expect(run.change({ budget: 1 })).rejects.toThrow('Pause the run');
    await ended;
  });
});

describe('an evaluator', () => {
  it('that goes away fails no candidate, and the results in flight are kept', async () => {
    const { state } = await finished({
      problem: { seeds: [at(1), at(2)] },
      async evaluate(config) {
        if (config.x === 1) throw new EvaluatorUnavailable('gone');
        await new Promise(setImmediate);
        return measure(config);
      },
    });
    expect(state.stop?.reason).toBe('evaluator');
    expect(state.candidates.map(({ status }) => status)).toEqual(['queued', 'valid']);
  });
});

describe('a log that refuses a write', () => {
  it.each(['evaluation-finished', 'run-stopped'])('of %s pauses the run, and loses nothing', async (type) => {
    const stored = memoryLog();
    let full = true;
    const append = (batch: readonly RunEvent[]) =>
      full && batch.some((event) => event.type === type)
        ? Promise.reject(new Error('disk full'))
        : stored.append(batch);
    const { run, parts, state, jobs } = await prepare({ settings: RANDOM, log: { append } });
    const heard: string[] = [];
    run.on('run-stopped', ({ status }) => heard.push(status));
    expect(await run.start(parts)).toMatchObject({
      reason: 'storage',
      message: expect.stringContaining('disk full'),
    });
    expect(heard).toEqual(['paused']);
    full = false;
    expect(await run.start(parts)).toMatchObject({ status: 'completed' });
    expect(fold(stored.events)).toEqual(state);
    expect(jobs).toHaveLength(state.evaluations);
  });
});

describe('listeners', () => {
  it('hear events by name, once they are stored, until they leave', async () => {
    const { run, parts, events } = await prepare({ settings: { ...RANDOM, generations: 3 } });
    const all: boolean[] = [];
    const generations: number[] = [];
    run.on('*', (event) => all.push(events.at(-1) === event));
    const leave = run.on(
      'generation-finished',
      ({ generation }) => generations.push(generation) === 2 && leave(),
    );
    await run.start(parts);
    expect(all).toEqual(events.slice(1).map(() => true));
    expect(generations).toEqual([1, 2]);
  });

  it('do not disturb the run by throwing, by rejecting or by changing what they get', async () => {
    const { run, parts, state } = await prepare();
    const fail = () => {
      throw new Error('a fault of the listener');
    };
    run.on('*', fail);
    run.on('*', async () => fail());
    run.on('candidate-admitted', ({ config }) => Object.assign(config, { x: 0 }));
    expect(await run.start({ ...parts, onText: fail })).toMatchObject({ status: 'completed' });
    expect(essence(state)).toEqual(essence((await finished()).state));
  });
});
