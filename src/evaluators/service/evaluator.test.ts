import { afterAll, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_RETRY_POLICY } from '../../models/call';
import { describeContract } from '../../test-support/evaluator-contract';
import { HOST, problemWith, signal } from '../../test-support/sandbox-problems';
import { startService } from '../../test-support/service';
import { EvaluatorUnavailable } from '../evaluator';
import { openEvaluator } from '../open';

const openService = (evaluator) => openEvaluator(problemWith('', {}, { evaluator }), HOST).evaluator;
const GOOD = [200, { latency: 1, cost: 2 }];
const obedient = await startService(({ config }) =>
  config.hang
    ? new Promise(() => undefined)
    : config.fail
      ? [422, { error: config.fail }]
      : [200, config.result],
);
// It has an address, which no other test can take, but answers no connection.
const gone = await startService(() => GOOD);
await gone.close();
afterAll(obedient.close);

describeContract('URL', {
  obedient: (timeout) => openService({ url: obedient.url, timeout }),
  unavailable: () => openService({ url: gone.url.replace('127.0.0.1', '127.0.0.2') }),
});

async function measure(answers, job = {}) {
  const service = await startService(({ index }) => answers[Math.min(index, answers.length - 1)]);
  onTestFinished(service.close);
  const retrying = { policy: { ...DEFAULT_RETRY_POLICY, retries: 3, backoffMs: 1 } };
  const evaluator = openService({ url: service.url });
  await evaluator.start(signal);
  const outcome = await evaluator
    .evaluate({ id: 'run-1-0', config: { x: 1 }, seed: 1, retrying, ...job }, signal)
    .catch((error) => error);
  return { outcome, posts: service.posts };
}

test('passing faults are retried under one idempotency key, which another config does not share', async () => {
  const { outcome, posts } = await measure([
    [503, ''],
    'reset',
    [429, '', { 'retry-after': '0' }],
    [409, ''],
    GOOD,
  ]);
  expect(outcome.status).toBe('valid');
  const keys = new Set(posts.map(({ headers }) => headers['idempotency-key']));
  expect([posts.length, keys.size]).toEqual([5, 1]);
  const other = await measure([GOOD], { config: { x: 2 }, row: { text: 'hi' } });
  expect(keys).not.toContain(other.posts[0].headers['idempotency-key']);
  expect(other.posts).toMatchObject([{ config: { x: 2 }, row: { text: 'hi' } }]);
});

test.each([
  [[500, 'Traceback'], 4, /HTTP 500.*answer 422/],
  [[404, 'no such path'], 1, /HTTP 404/],
  [[200, '<html>'], 1, /not JSON/],
  [[307, '', { location: '/elsewhere' }], 1, /redirects/],
])('%j is no result, so it fails no candidate', async (answer, requests, message) => {
  const { outcome, posts } = await measure([answer]);
  expect(outcome).toBeInstanceOf(EvaluatorUnavailable);
  expect(outcome.message).toMatch(message);
  expect(posts).toHaveLength(requests);
});

test.each([
  [[422, 'too hot'], /^too hot$/],
  [[200, '{"latency": NaN, "cost": 1}'], /latency must be a finite number/],
  [[200, JSON.stringify({ feedback: 'x'.repeat(5e6) })], /limit of 4 MB/],
])('answer %# fails the candidate, and is not asked for again', async (answer, message) => {
  const { outcome, posts } = await measure([answer]);
  expect(outcome.failure.message).toMatch(message);
  expect(posts).toHaveLength(1);
});
