import { afterAll, expect, test } from 'vitest';
import { HOST, opened, problemWith, signal } from '../../test-support/sandbox-problems';
import { openEvaluator } from '../open';

// Each function runs the code that the config holds under its name.
const SOURCE = `
  const run = (code, otherwise) => (code === undefined ? otherwise : eval(code));
  const key = (config) => run(config.key, 'k');
  const validate = async (config) => run(config.validate);
  const materialize = (config) => run(config.materialize, [1]);
  const render = (config, artifact) => run(config.render, 'made ' + artifact);
  const evaluate = (artifact, config) => ({ latency: 1, cost: 2, feedback: JSON.stringify([artifact, config]) });`;
const { evaluator, close } = openEvaluator(problemWith(SOURCE, { timeout: 2 }), HOST);
afterAll(close);
const inspect = (config) => evaluator.inspect(config, signal);

test.each(['undefined', 'null', 'true', '""', '[]'])(
  'a config is valid when validate returns %s',
  async (validate) => {
    expect(await inspect({ validate })).toEqual({ key: 'k', artifact: [1], rendered: 'made 1' });
  },
);

test.each([
  [{ validate: '"lower x"' }, 'validate', 'lower x'],
  [{ validate: 'throw new Error("lower x")' }, 'validate', 'lower x'],
  [{ validate: '["lower x", "raise y"]' }, 'validate', 'lower x; raise y'],
  [{ validate: 'false' }, 'validate', 'validate refused this config, without a message'],
  [{ validate: 'for (;;);' }, 'timeout', 'validate did not finish within 2 s'],
  [{ materialize: 'throw "no template"' }, 'materialize', 'no template'],
  [
    { materialize: 'undefined' },
    'materialize',
    expect.stringMatching(/^materialize must return a JSON value/),
  ],
  [
    { materialize: '({ rule: /a/ })' },
    'materialize',
    expect.stringMatching(/^materialize must return a JSON value/),
  ],
  [{ render: 'throw "no text"' }, 'materialize', 'render: no text'],
])('%j fails, and keeps its key', async (config, phase, message) => {
  expect(await inspect(config)).toEqual({ key: 'k', failure: { phase, message } });
});

test("when key throws, validate's message comes first", async () => {
  expect(await inspect({ key: 'throw "odd"', validate: '"lower x"' })).toEqual({
    failure: { phase: 'validate', message: 'lower x' },
  });
  expect(await inspect({ key: 'throw "odd"' })).toEqual({
    failure: { phase: 'validate', message: 'key: odd' },
  });
});

test('a key may be any JSON value, in any order', async () => {
  expect((await inspect({ key: '({ b: 1, a: 2 })' })).key).toBe('{"a":2,"b":1}');
});

test('Math.random follows the config', async () => {
  const draw = async (x) => (await inspect({ x, materialize: 'Math.random()' })).artifact;
  expect(await draw(1)).toBe(await draw(1));
  expect(await draw(1)).not.toBe(await draw(2));
});

test('evaluate gets the artifact and then the config', async () => {
  const seen = async (job) =>
    JSON.parse((await evaluator.evaluate({ config: { x: 3 }, seed: 1, ...job }, signal)).feedback);
  expect(await seen({ artifact: 'given' })).toEqual(['given', { x: 3 }]);
  expect(await seen({ artifact: null })).toEqual([null, { x: 3 }]);
  expect(await seen({})).toEqual([[1], { x: 3 }]);
});

test('with only evaluate defined, inspecting does not use the sandbox', async () => {
  const { evaluator, threads } = opened(problemWith('function evaluate() {}'));
  await evaluator.start(signal);
  const { requests } = threads;
  expect(await evaluator.inspect({ x: 1 }, signal)).toEqual({});
  expect(threads.requests).toBe(requests);
});
