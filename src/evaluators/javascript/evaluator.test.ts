import { afterAll, describe, expect, test } from 'vitest';
import { describeContract } from '../../test-support/evaluator-contract';
import { HOST, opened, problemWith, signal } from '../../test-support/sandbox-problems';
import { EvaluatorUnavailable } from '../evaluator';
import { openEvaluator } from '../open';
import { TEXT_LIMITS } from '../result';

const OBEDIENT = `function evaluate({ result, fail, hang }) {
  while (hang);
  if (fail) throw new Error(fail);
  return result;
}`;

describeContract('JavaScript', {
  obedient: (timeout = 3600) => opened(problemWith(OBEDIENT, { timeout })).evaluator,
  unavailable: () => opened(problemWith('function evaluate( {')).evaluator,
});

// Most cases share one evaluator, which runs the code in its config, because a thread takes long to start.
const RUNNER = 'let calls = 0;\nconst evaluate = (config) => eval(`(async () => {${config.code}})()`);';
const shared = openEvaluator(problemWith(RUNNER, { memory: 48 }), HOST);
afterAll(shared.close);
const run = (code, seed = 1, rest = {}) =>
  shared.evaluator.evaluate({ config: { code, ...rest }, seed }, signal);
const GOOD = 'return { latency: 1, cost: 2 }';
const VALID = { status: 'valid', objectives: { latency: 1, cost: 2 } };

describe('failures', () => {
  test.each([
    ['throw new Error("too big")', 'too big'],
    ['class Oom extends Error {}; await 0; throw new Oom("too big")', 'too big'],
    ['throw "too big"', 'too big'],
    ['throw { message: "too big" }', 'too big'],
    ['throw { code: 7 }', 'threw {"code":7}'],
    ['throw null', 'threw null'],
    ['throw new Error()', 'threw an error without a message'],
    ['throw { get message() { throw 1 } }', 'threw a value that has no text'],
    ['return { error: new Error("too big") }', 'too big'],
    ['return { latency: 0 / 0, cost: 1 }', 'the objective latency must be a finite number, but it is NaN'],
    [
      'return { latency: 1, cost: -1 / 0 }',
      'the objective cost must be a finite number, but it is -Infinity',
    ],
    [
      'return { latency: 1, cost: Promise.resolve(1) }',
      'the objective cost must be a finite number, but it is a Promise',
    ],
    ['const result = {}; result.self = result; return result', 'the result contains itself'],
    [
      'let deep = {}; for (let i = 0; i < 64; i++) deep = { deep }; return deep',
      'the result nests deeper than the limit of 64 levels',
    ],
    [
      'return { latency: 1, cost: 2, feedback: "é".repeat(2.2e6) }',
      'the result is larger than the limit of 4 MB',
    ],
  ])('%s', async (code, message) => {
    expect(await run(code)).toEqual({ status: 'failed', failure: { phase: 'evaluate', message } });
  });

  test('a mistake in the code comes with its line', async () => {
    const { evaluator } = opened(problemWith('export\nfunction evaluate() {\n  return missing;\n}'));
    const { failure } = await evaluator.evaluate({ config: {}, seed: 1 }, signal);
    expect(failure.message).toBe("ReferenceError: 'missing' is not defined (line 3)");
  });
});

describe('limits', () => {
  test.each([
    ['const all = []; for (;;) all.push({ all })', /48 MB of memory/],
    ['const all = []; for (;;) try { all.push(new Float64Array(1e6)) } catch {}', /48 MB of memory/],
    ['let text = "x"; for (;;) text += text', /48 MB of memory/],
    ['const down = () => down() + 1; down()', /^stack overflow/],
    ['JSON.parse("[".repeat(1e5))', /^stack overflow/],
  ])('%s fails, and the next candidate does not', async (code, message) => {
    expect((await run(code)).failure).toEqual({ phase: 'evaluate', message: expect.stringMatching(message) });
    expect(await run(GOOD)).toEqual(VALID);
  });

  test('memory is given back after each job, garbage with cycles too', async () => {
    for (let job = 0; job < 6; job++) {
      expect(await run(`globalThis.kept = [new Uint8Array(20e6)]; kept.push(kept); ${GOOD}`)).toEqual(VALID);
    }
  });

  test('slow built-ins, regular expressions and promises time out, and keep what was printed', async () => {
    const { evaluator } = opened(problemWith(RUNNER, { timeout: 2 }));
    const codes = [
      'for (;;) new Array(1e5).fill(1).sort()',
      '/(a+)+$/.test("a".repeat(60) + "!")',
      'await new Promise(() => {})',
    ];
    const outcomes = await Promise.all(
      codes.map((code) =>
        evaluator.evaluate({ config: { code: `console.log("began"); ${code}` }, seed: 1 }, signal),
      ),
    );
    expect(outcomes).toMatchObject(codes.map(() => ({ failure: { phase: 'timeout' }, output: 'began' })));
  });

  test('a timeout too long for a timer does not fire at once', async () => {
    const { evaluator } = opened(problemWith(RUNNER, { timeout: 1e9 }));
    const code = `const end = Date.now() + 200; while (Date.now() < end); ${GOOD}`;
    expect(await evaluator.evaluate({ config: { code }, seed: 1 }, signal)).toEqual(VALID);
  });

  test('what is printed is kept with its own job, up to a limit', async () => {
    expect((await run(`for (let i = 0; i < 1e4; i++) console.log("line", i); ${GOOD}`)).output).toHaveLength(
      TEXT_LIMITS.output,
    );
    expect((await run(`console.log("a", { b: [1] }, NaN); console.error("c"); ${GOOD}`)).output).toBe(
      'a {"b":[1]} NaN\nc',
    );
  });
});

describe('isolation', () => {
  test('nothing of the host is in reach', async () => {
    const names = ['fetch', 'process', 'require', 'setTimeout', 'XMLHttpRequest', 'postMessage', 'std', 'os'];
    const code = `const outer = console.log.constructor('return this')();
      return { latency: 1, cost: 2, feedback: [...config.names, 'Math'].filter((name) => name in outer) }`;
    expect((await run(code, 1, { names })).feedback).toBe('Math');
    expect((await run(`await import('node:fs'); ${GOOD}`)).status).toBe('failed');
  });

  test('no state passes from one job to the next', async () => {
    const code = 'Object.prototype.seen = ({}.seen ?? 0) + 1; return { latency: ++calls, cost: {}.seen + 1 }';
    expect([await run(code), await run(code)]).toEqual([VALID, VALID]);
  });

  test('a config arrives as data, character for character', async () => {
    const text = '"); throw 1; //` ${x} \\ \u0000 \u2028 \ud800 🙂';
    expect((await run('return { latency: 1, cost: 2, feedback: config.text }', 1, { text })).feedback).toBe(
      text,
    );
  });

  test("Math.random follows the job's seed", async () => {
    const code =
      'let sum = 0; for (let i = 0; i < 1e4; i++) sum += Math.random(); return { latency: sum / 1e4, cost: 0 }';
    const [first, other, again] = [await run(code, 1), await run(code, 2), await run(code, 1)];
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
    expect(first.objectives.latency).toBeCloseTo(0.5, 1);
  });
});

describe('starting', () => {
  const BODY = '({ latency: 1, cost: 2 })';
  test.each([
    `export const evaluate = async () => ${BODY}`,
    `export default function measure() { return ${BODY} }`,
    `export default (() => ${BODY})\nlet after`,
    `export default { evaluate: () => ${BODY} }`,
    `const measure = () => ${BODY}\nexport { measure as evaluate } // done`,
    `module.exports = { result: ${BODY}, evaluate() { return this.result } }`,
    `'use strict'; const JSON = 1, module = 2, key = 'no function'; let evaluate = () => ${BODY}`,
  ])('%s defines evaluate', async (source) => {
    expect(await opened(problemWith(source)).evaluator.evaluate({ config: {}, seed: 1 }, signal)).toEqual(
      VALID,
    );
  });

  test.each([
    ['export function evaluate() {\n  return 1 +;\n}', /syntax error: .*\(line 2\)/],
    ['\nimport fs from "node:fs";', /imports a module \(line 2\)/],
    ['function evaluate() {}\nthrow new Error("no table")', /fails as it loads: no table/],
    ['function evaluate() {}\nfor (;;);', /fails as it loads: did not finish within 2 s/],
    ['function evalute() {}', /must define a function evaluate/],
  ])("%j can't start", async (source, message) => {
    const starting = opened(problemWith(source, { timeout: 2 })).evaluator.start(signal);
    await expect(starting).rejects.toThrow(EvaluatorUnavailable);
    await expect(starting).rejects.toThrow(message);
  });
});
