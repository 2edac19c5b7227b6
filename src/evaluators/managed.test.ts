import { expect, test } from 'vitest';
import { unlessAborted } from '../base/abort';
import { signal } from '../test-support/sandbox-problems';
import { managed } from './managed';

const JOB = { id: 'a', config: {}, seed: 1 };
const VALID = { status: 'valid', objectives: {} };

test('an evaluator is opened at its first use, and again only if that failed', async () => {
  let attempts = 0;
  const evaluator = managed(async () => {
    if (++attempts === 1) throw new Error('no network');
    return { evaluate: async () => VALID };
  });
  expect(attempts).toBe(0);
  await expect(evaluator.start(signal)).rejects.toThrow('The evaluator could not be opened: no network');
  expect(await Promise.all([evaluator.inspect({}, signal), evaluator.evaluate(JOB, signal)])).toEqual([
    {},
    VALID,
  ]);
  expect(attempts).toBe(2);
});

test('closing ends the calls in flight before the evaluator is closed, and refuses later ones', async () => {
  const ended = [];
  const evaluator = managed(() => ({
    evaluate: (_, until) =>
      unlessAborted(new Promise(() => undefined), until).finally(() => ended.push('call')),
    close: async () => ended.push('evaluator'),
  }));
  const hanging = evaluator.evaluate(JOB, signal).catch(({ message }) => message);
  await evaluator.close();
  expect(ended).toEqual(['call', 'evaluator']);
  expect(await hanging).toBe('The evaluator is closed.');
  await expect(evaluator.evaluate(JOB, signal)).rejects.toThrow('The evaluator is closed.');
});
