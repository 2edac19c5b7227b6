import { expect, onTestFinished, test } from 'vitest';
import { opened, problemWith, signal } from '../../test-support/sandbox-problems';
import { EvaluatorUnavailable } from '../evaluator';
import { spawnJavaScript } from './node/spawn';
import { MAX_THREADS, Pool } from './pool';

const problem = problemWith('function evaluate({ x }) { while (x < 0); return { latency: x, cost: 0 } }', {
  timeout: 3600,
});
const job = (x) => ({ config: { x }, seed: 1 });

test('threads start when needed, are reused, and have a ceiling', async () => {
  const { evaluator, threads, close } = opened(problem);
  expect(threads.started).toBe(0);
  for (const x of [1, 2, 3]) await evaluator.evaluate(job(x), signal);
  expect(threads.started).toBe(1);

  const xs = Array.from({ length: 30 }, (_, x) => x);
  const outcomes = await Promise.all(xs.map((x) => evaluator.evaluate(job(x), signal)));
  expect(outcomes.map(({ objectives }) => objectives.latency)).toEqual(xs);
  await close();
  expect(threads).toMatchObject({ started: MAX_THREADS, ended: MAX_THREADS });
});

test('an abort ends only its own job, running or waiting, and closing ends the rest', async () => {
  const { evaluator, threads, close } = opened(problem);
  await evaluator.start(signal);
  const controllers = Array.from({ length: MAX_THREADS + 1 }, () => new AbortController());
  const hanging = controllers.map((each) =>
    evaluator.evaluate(job(-1), each.signal).catch((reason) => reason),
  );
  const last = evaluator.evaluate(job(7), signal);
  await new Promise(setImmediate);

  controllers[MAX_THREADS].abort('was waiting');
  expect(await hanging[MAX_THREADS]).toBe('was waiting');
  expect(threads.ended).toBe(0);
  controllers[0].abort('was running');
  expect(await hanging[0]).toBe('was running');
  expect(threads.ended).toBe(1);
  expect((await last).objectives.latency).toBe(7);

  await close();
  for (const reason of await Promise.all(hanging.slice(1, MAX_THREADS)))
    expect(reason).toBeInstanceOf(EvaluatorUnavailable);
  await expect(evaluator.evaluate(job(1), signal)).rejects.toThrow('The evaluator is closed.');
  expect(threads.ended).toBe(threads.started);
});

test("a sandbox that can't start is unavailable, and is tried again", async () => {
  let refuse = true;
  const pool = new Pool((listener) => {
    if (refuse) throw new Error('no threads left');
    return spawnJavaScript(listener);
  }, 32);
  onTestFinished(() => pool.close());
  await expect(pool.run(signal, async () => 1)).rejects.toEqual(
    new EvaluatorUnavailable("The sandbox can't start: no threads left"),
  );
  refuse = false;
  expect(await pool.run(signal, async () => 1)).toBe(1);
});
