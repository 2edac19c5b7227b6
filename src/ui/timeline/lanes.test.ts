import { expect, test } from 'vitest';
import { lanesOf } from './lanes';

test('evaluations share a lane if they had one worker and did not overlap', () => {
  const spans = [
    ['w10', 100, 100],
    ['w2', 100, 100],
    ['w2', 150, 100],
    ['w2', 200, 100],
  ].map(([worker, endMs, durationMs], index) => ({ candidate: index + 1, worker, endMs, durationMs }));
  expect(
    lanesOf(spans).map((lane) => [lane.worker, ...lane.spans.map(({ candidate }) => candidate)]),
  ).toEqual([
    ['w2', 2, 4],
    ['w2', 3],
    ['w10', 1],
  ]);
});
