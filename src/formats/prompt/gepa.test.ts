import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { logLine, readLog } from '../log/read';
import { readGepa } from './gepa';

/** Written by gepa 0.1.4, through `bench/prompts/write-fixture.ts`. */
const real = JSON.parse(readFileSync(new URL('fixtures/gepa.json', import.meta.url), 'utf8'));
const opened = (result) =>
  resultOf(
    readLog(
      Buffer.from(
        readGepa(Buffer.from(JSON.stringify(result)), 'gepa.json', 0)
          .map(logLine)
          .join(''),
      ),
    ).state,
  );

test("GEPA's result opens as a finished run with its candidates, scores, parents and best", () => {
  const result = opened(real);
  expect(result).toMatchObject({
    status: 'completed',
    best: real.best_idx + 1,
    evaluations: real.total_metric_calls,
    test: null,
  });
  expect(result.candidates.map(({ config }) => config)).toEqual(real.candidates);
  expect(result.candidates.map(({ objectives }) => objectives.score)).toEqual(real.val_aggregate_scores);
  expect(result.candidates.slice(1).map(({ parents }) => parents.map((id) => id - 1))).toEqual(
    real.parents.slice(1),
  );
  for (const leaders of Object.values(real.per_val_instance_best_candidates))
    expect(leaders.some((index) => result.leaders.includes(index + 1))).toBe(true);
});

test('scores in lists, as older versions write them, read the same', () => {
  expect(opened({ ...real, val_subscores: real.val_subscores.map(Object.values) }).leaders).toEqual(
    opened(real).leaders,
  );
});

test.each([
  [{ parents: real.parents.slice(1) }, /and \d+ in parents/],
  [{ parents: real.parents.with(1, [5]) }, /parents\[1\] names no earlier candidate/],
  [{ val_aggregate_scores: ['high'] }, /val_aggregate_scores\[0\] must be a finite number/],
])('a damaged result is refused with the place', (change, cause) => {
  expect(() => opened({ ...real, ...change })).toThrow(cause);
});
