import fc from 'fast-check';
import { expect, test } from 'vitest';
import { outcomeSchema } from '../run/candidate';
import { readResult, TEXT_LIMITS } from './result';

const read = (result, names = ['latency', 'cost']) =>
  readResult(
    result,
    names.map((name) => ({ name, goal: 'min' })),
  );

test.each([
  [{ latency: 1 }, 'the objective cost is missing from the result, which has "latency"'],
  [{ latency: 1, cost: Infinity }, 'the objective cost must be a finite number, but it is Infinity'],
  [{ latency: 1, cost: null }, 'the objective cost must be a finite number, but it is null'],
  [{ latency: true, cost: 1 }, 'the objective latency must be a finite number, but it is true'],
  [{ latency: [1], cost: 1 }, 'the objective latency must be a finite number, but it is a list'],
  [undefined, 'the result must be an object with "latency", "cost", but it is nothing'],
  [3, 'the result must be an object with "latency", "cost", but it is 3'],
  [{ error: { message: 'no room' }, latency: 0, cost: 0 }, 'no room'],
  [{ error: true, latency: 0, cost: 0 }, 'the evaluator reported an error, without a message'],
])('%j is a failure that says why', (result, message) => {
  expect(read(result)).toEqual({ status: 'failed', failure: { phase: 'evaluate', message } });
});

test.each([null, false, '', []])('an error of %j is none', (error) => {
  expect(read({ error, latency: 1, cost: 2 })).toEqual({
    status: 'valid',
    objectives: { latency: 1, cost: 2 },
  });
});

test('a bare number is the only objective', () => {
  expect(read(3, ['loss'])).toEqual({ status: 'valid', objectives: { loss: 3 } });
  expect(read(NaN, ['loss']).failure.message).toBe(
    'the objective loss must be a finite number, but it is NaN',
  );
});

test('objectives may have the names of other fields', () => {
  const result = { error: 0.1, feedback: 2, metrics: 3 };
  expect(read(result, Object.keys(result))).toEqual({ status: 'valid', objectives: result });
  expect(read({}, ['constructor']).failure.message).toBe(
    'the objective constructor is missing from the result',
  );
});

test('other finite numbers are metrics', () => {
  const result = { latency: 1, cost: 2, hits: 3, note: 'x', metrics: { misses: 4, ratio: NaN, cost: 9 } };
  expect(read(result).metrics).toEqual({ hits: 3, misses: 4 });
});

test('a failure keeps its feedback, and both texts are capped', () => {
  const outcome = read({ error: 'e'.repeat(1e5), feedback: 'f'.repeat(1e5) });
  expect(outcome.failure.message).toHaveLength(TEXT_LIMITS.message);
  expect(outcome.feedback).toHaveLength(TEXT_LIMITS.feedback);
});

test('any result gives an outcome that comes back from the log unchanged', () => {
  const number = fc.oneof(fc.double(), fc.constant(-0));
  const fields = fc.record(
    {
      latency: number,
      cost: number,
      other: number,
      error: fc.jsonValue(),
      metrics: fc.jsonValue(),
      feedback: fc.jsonValue(),
    },
    { requiredKeys: ['latency', 'cost'] },
  );
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), fields), (result) => {
      const outcome = read(result);
      expect(outcomeSchema.parse(JSON.parse(JSON.stringify(outcome)))).toEqual(outcome);
    }),
    { seed: 1, numRuns: 500 },
  );
});
