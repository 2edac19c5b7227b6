import { expect, test } from 'vitest';
import { readInsights } from './insights';

const failures = [{ id: 4 }, { id: 7 }];
const read = (text, agenda = {}) =>
  readInsights({ text }, { failures, guideExamples: failures, performance: true, ...agenda });

test.each([
  ['[{"id": 7, "diagnosis": "b"}, {"id": 4, "diagnosis": "a"}]}', ['a', 'b']],
  ['[{"id": 1, "diagnosis": "a"}, {"id": 2, "insight": "b"}]}', ['a', 'b']],
  ['[{"id": 2, "diagnosis": "old"}, {"id": 7, "diagnosis": "b"}, {"id": 4, "diagnosis": "a"}]}', ['a', 'b']],
  ['{"7": "b", "4": "a"}}', ['a', 'b']],
  ['["a", "b"]}', ['a', 'b']],
  ['["a", "half of', ['a', 'a']],
  ['["…", "…"]}', undefined],
  ['null}', undefined],
])('the diagnoses in %s go to their failures', (list, expected) => {
  expect(read(`{"diagnoses": ${list}`)?.failures.map(({ insight }) => insight.text)).toEqual(expected);
});

test('points lose their thinking, their repeats and one that was cut off', () => {
  const text =
    '<think>{"guide": ["No."]}</think>```json\n{"insights": "One.", "guide": ["a", "a", "- b", "half';
  expect(read(text)).toMatchObject({ performance: { text: '- One.' }, guide: { text: '- a\n- b' } });
});

test('what was not asked for is ignored, and so is a parameter that is named like a key', () => {
  expect(
    read('{"guide": ["a"], "insights": ["b"]}', { guideExamples: [], performance: false }),
  ).toBeUndefined();
  expect(read('{"candidates": [{"config": {"guide": "a rail"}}]}')).toBeUndefined();
});
