import { expect, test } from 'vitest';
import { opened, problemWith, signal } from '../test-support/sandbox-problems';

const number = { type: 'float', low: 0, high: 1e6 };
const parameters = {
  batch: number,
  memory: number,
  draft: number,
  'max-age': number,
  class: number,
  text: { type: 'text' },
};

function checker(...constraints) {
  const { checkConstraints, threads } = opened(
    problemWith('function evaluate() {}', {}, { parameters, constraints }),
  );
  return { check: (...configs) => checkConstraints(configs, signal), threads };
}

test('the message names every broken constraint, with its values', async () => {
  const { check } = checker('batch * memory <= 128', 'Math.log2(batch) % 1 === 0 // a power of two');
  expect(
    await check({ batch: 8, memory: 0.9 }, { batch: 256, memory: 0.9 }, { batch: 200, memory: 1 }),
  ).toEqual([
    null,
    'breaks the constraint batch * memory <= 128 (batch = 256, memory = 0.9)',
    'breaks the constraint batch * memory <= 128 (batch = 200, memory = 1); ' +
      'breaks the constraint Math.log2(batch) % 1 === 0 // a power of two (batch = 200)',
  ]);
});

test('config reaches names that are not identifiers, and texts stay data', async () => {
  const { check } = checker('config["max-age"] < config.class', 'text.length < 20');
  const text = '"); throw 1; //';
  expect(await check({ 'max-age': 1, class: 2, text }, { 'max-age': 3, class: 2, text })).toEqual([
    null,
    'breaks the constraint config["max-age"] < config.class (max-age = 3, class = 2)',
  ]);
});

test('a constraint on an inactive parameter applies only if it guards it', async () => {
  const { check } = checker('draft < batch', '(draft ?? 1) * batch < 10');
  expect(await check({ batch: 0 }, { batch: 20 })).toEqual([
    null,
    'breaks the constraint (draft ?? 1) * batch < 10 (draft is inactive, batch = 20)',
  ]);
});

test('a constraint that throws, loops or hangs fails only its own config', async () => {
  const { check } = checker(
    'batch !== 1 || null.x',
    'batch !== 2 || (() => { for (;;); })()',
    'batch !== 3 || Array.prototype.includes.call({ length: 1e15 }, 1)',
  );
  const configs = [{ batch: 1 }, { batch: 2 }, { batch: 3 }, { batch: 4 }];
  expect(await check(...configs)).toEqual([
    expect.stringMatching(/^can't check the constraint .* \(batch = 1\): TypeError/),
    expect.stringMatching(/\(batch = 2\): takes too many steps$/),
    expect.stringMatching(/: did not finish within 2 s$/),
    null,
  ]);
});

test('a verdict does not depend on the other configs', async () => {
  const { check } = checker('Math.random() < 0.5 + 0 * batch');
  const configs = Array.from({ length: 40 }, (_, batch) => ({ batch }));
  const verdicts = await check(...configs);
  expect(await check(...configs.toReversed())).toEqual(verdicts.toReversed());
  expect(new Set(verdicts.map(Boolean)).size).toBe(2);
});

test('thousands of configs take a few requests', async () => {
  const { check, threads } = checker('batch % 3 !== 0');
  const configs = Array.from({ length: 5000 }, (_, batch) => ({ batch }));
  expect((await check(...configs)).map(Boolean)).toEqual(configs.map(({ batch }) => batch % 3 === 0));
  expect(threads.requests).toBeLessThan(20);
});

test('without constraints no thread starts', async () => {
  const { check, threads } = checker();
  expect(await check({ batch: 1 }, { batch: 2 })).toEqual([null, null]);
  expect(threads.started).toBe(0);
});
