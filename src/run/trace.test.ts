import { expect, test } from 'vitest';
import { readTrace } from './trace';

test('a long trace keeps its ends and its short texts, and fits the log', () => {
  const trace = readTrace(Array.from({ length: 500 }, (_, at) => ({ at, page: 'x'.repeat(10_000) })));
  expect([trace[0].texts.at, trace[20].texts, trace.at(-1).texts.at]).toEqual([
    '0',
    { 'left out': '461 steps' },
    '499',
  ]);
  expect(trace.flatMap(({ texts }) => Object.values(texts)).join('').length).toBeLessThanOrEqual(16_000);
});

test('a mapping names its steps, and any value becomes a text', () => {
  const loop = { self: {} };
  loop.self = loop;
  expect(
    readTrace({ retrieved: ['a', 'b'], answer: [{ name: 'draft', loop, error: new Error('no') }] }),
  ).toEqual([
    { name: 'retrieved', texts: { text: 'a\nb' } },
    { name: 'draft', component: 'answer', texts: { loop: '(not JSON)', error: 'Error: no' } },
  ]);
});

test('a number by that name is no trace', () => expect(readTrace(3)).toEqual([]));
