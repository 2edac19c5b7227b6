import { afterAll, describe, expect, test } from 'vitest';
import { describeContract } from '../../test-support/evaluator-contract';
import { problemWith, signal } from '../../test-support/sandbox-problems';
import { managed } from '../managed';
import { codeEvaluator } from '../sandbox/evaluator';
import { spawnPython } from '../sandbox/node/spawn';
import { Pool } from '../sandbox/pool';

// Python takes seconds to start, so all tests share its threads.
const pool = new Pool(spawnPython, 96, 2);
afterAll(() => pool.close());
const python = (source, timeout = 3600) =>
  managed(() => codeEvaluator({ language: 'python', source, timeout }, problemWith(''), pool));

const OBEDIENT = `
def evaluate(config):
    while config.get("hang"): pass
    if "fail" in config: raise Exception(config["fail"])
    return config["result"]`;

describeContract('Python', {
  obedient: (timeout) => python(OBEDIENT, timeout),
  unavailable: () => python('def evaluate(:'),
});

describe('Python', () => {
  const run = (body, seed = 1) =>
    python(`def evaluate(config):\n    ${body}`).evaluate({ id: 'a', config: { x: 3 }, seed }, signal);

  test.each([
    ['return 1 / 0', 'ZeroDivisionError: division by zero (line 2)'],
    [
      'return {"latency": float("nan"), "cost": 1}',
      'the objective latency must be a finite number, but it is NaN',
    ],
    ['return {"latency": {1}, "cost": 1}', 'the objective latency must be a finite number, but it is a set'],
    ['return evaluate(config)', 'stack overflow: the calls nest too deeply'],
    ['import sys; sys.exit(3)', 'called exit(3)'],
    ['import numpy', expect.stringMatching(/no module numpy.*use a command \(line 2\)/)],
    ['return {"feedback": "x" * 5_000_000}', 'the result is larger than the limit of 4 MB'],
    [
      'kept = [bytearray(1 << 22) for _ in range(100)]',
      "needs more than the sandbox's 96 MB of memory (evaluator.memory)",
    ],
  ])('%s fails its candidate alone', async (body, message) => {
    expect((await run(body)).failure).toEqual({ phase: 'evaluate', message });
  });

  test('what it prints is kept up to a limit, and its randomness follows the seed', async () => {
    const body =
      'import random; print("é🙂"); print("x" * 100000); return {"latency": random.random(), "cost": 1}';
    const [first, again, other] = [await run(body), await run(body), await run(body, 2)];
    expect(first.output).toMatch(/^é🙂\nx{7000,8000}…$/u);
    expect(again.objectives).toEqual(first.objectives);
    expect(other.objectives).not.toEqual(first.objectives);
  });

  test('the optional functions work as in JavaScript', async () => {
    const evaluator = python(`
def validate(config): return "too big" if config["x"] > 5 else None
def materialize(config): return [config["x"] // 2]
def render(config): return f"x is {config['x']}"
async def evaluate(artifact): return {"latency": artifact[0], "cost": 0}`);
    expect(await evaluator.inspect({ x: 9 }, signal)).toEqual({
      failure: { phase: 'validate', message: 'too big' },
    });
    expect(await evaluator.inspect({ x: 5 }, signal)).toEqual({ artifact: [2], rendered: 'x is 5' });
    expect((await evaluator.evaluate({ id: 'a', config: { x: 5 }, seed: 1 }, signal)).objectives).toEqual({
      latency: 2,
      cost: 0,
    });
  });
});
