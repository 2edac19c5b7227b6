import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dominates, frontOf } from './dominance';
import { minimaxOrder } from './minimax';
import { spreadAlong } from './spread';

const sets = fc.integer({ min: 1, max: 5 }).chain((axes) =>
  fc.array(fc.array(fc.integer({ min: -2, max: 3 }), { minLength: axes, maxLength: axes }), {
    maxLength: 30,
    size: 'max',
  }),
);
const forAllSets = (check) => fc.assert(fc.property(sets, check), { seed: 1, numRuns: 300 });
const beats = (a, b) =>
  a.every((value, axis) => value <= b[axis]) && a.some((value, axis) => value < b[axis]);

test('a point dominates one that is nowhere better and somewhere worse', () => {
  forAllSets((points) => {
    for (const a of points.slice(0, 4)) {
      expect(points.map((b) => dominates(a, b))).toEqual(points.map((b) => beats(a, b)));
    }
  });
});

test('the front is the points that none dominates, each at its first position', () => {
  forAllSets((points) => {
    const texts = points.map(String);
    const expected = [...points.keys()].filter(
      (index) =>
        texts.indexOf(texts[index]) === index && !points.some((other) => beats(other, points[index])),
    );
    expect(frontOf(points)).toEqual(expected);
  });
});

test('the minimax order goes by worst dense rank, then rank sum, then position', () => {
  forAllSets((points) => {
    const scores = points.map((point, index) => {
      const ranks = point.map(
        (value, axis) => new Set(points.map((p) => p[axis]).filter((v) => v <= value)).size,
      );
      return Math.max(...ranks) * 1e4 + ranks.reduce((a, b) => a + b) * 100 + index;
    });
    expect(minimaxOrder(points)).toEqual(scores.sort((a, b) => a - b).map((score) => score % 100));
  });
});

test('a spread takes the extremes and then the largest gap, whatever the scales and a constant objective', () => {
  const front = [1, 0, 5, 10, 8, 4].map((x) => [x, (10 - x) * 1e6, 7]);
  expect(spreadAlong(front, 4)).toEqual([1, 3, 2, 4]);
  expect(
    spreadAlong(
      front.map((point) => point.slice(0, 2)),
      4,
    ),
  ).toEqual([1, 3, 2, 4]);
});

test('a spread has as many distinct members as asked for, or all of them', () => {
  forAllSets((points) => {
    for (const count of [0, 1, 5]) {
      const chosen = spreadAlong(points, count);
      expect(chosen).toHaveLength(Math.min(count, points.length));
      expect(new Set(chosen.filter((index) => points[index])).size).toBe(chosen.length);
    }
  });
});
