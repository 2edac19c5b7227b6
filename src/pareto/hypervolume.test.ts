import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomFrom } from '../numeric/random';
import { deriveReference, hypervolume, improvement } from './hypervolume';
import { progressOf } from './progress';

const SIDE = 4;
const sets = fc.integer({ min: 1, max: 5 }).chain((axes) =>
  fc.array(fc.array(fc.integer({ min: 0, max: SIDE + 1 }), { minLength: axes, maxLength: axes }), {
    minLength: 1,
    maxLength: 16,
    size: 'max',
  }),
);

/** Counts the unit cells of the grid that some point covers. */
function cellsUnder(points) {
  const cells = Array.from({ length: SIDE ** points[0].length }, (_, cell) => cell);
  const coordinate = (cell, axis) => Math.floor(cell / SIDE ** axis) % SIDE;
  return cells.filter((cell) => points.some((point) => point.every((v, axis) => v <= coordinate(cell, axis))))
    .length;
}

test('the volume, each gain and the progress agree with a count of cells', () => {
  fc.assert(
    fc.property(sets, (points) => {
      const reference = points[0].map(() => SIDE);
      const volumes = points.map((_, index) => cellsUnder(points.slice(0, index + 1)));
      expect(hypervolume(points, reference)).toBe(volumes.at(-1));
      expect(improvement(points.at(-1), points.slice(0, -1), reference)).toBe(
        volumes.at(-1) - (volumes.at(-2) ?? 0),
      );
      expect(progressOf(points, reference)).toEqual({ volumes, estimated: false });
    }),
    { seed: 1, numRuns: 200 },
  );
});

const three = [
  [1, 4],
  [2, 2],
  [4, 1],
];

test('small fronts have the volumes that a sketch gives', () => {
  expect(
    hypervolume(
      [
        [1, Infinity],
        [2, 5],
        [3, 4],
      ],
      [10, 10],
    ),
  ).toBe(47);
  expect(hypervolume(three, [5, 5])).toBe(11);
  expect(hypervolume([...three, [3, 1.5]], [5, 5])).toBe(11.5);
  expect(hypervolume([], [5, 5])).toBe(0);
});

test.each([0, 7, -7, 1e300])(
  'a derived reference lets each extreme add something beside a constant %d',
  (constant) => {
    const points = three.map((point) => [...point, constant]);
    for (const point of points) {
      const gain = improvement(
        point,
        points.filter((other) => other !== point),
        deriveReference(points),
      );
      expect(gain).toBeGreaterThan(0);
      expect(gain).toBeLessThan(Infinity);
    }
  },
);

test('the largest number as a penalty gives a finite reference and no NaN', () => {
  const points = [
    [Number.MAX_VALUE, 0, 9],
    [0, 50, 50],
    [5, 20, 60],
    [6, 10, 70],
  ];
  const reference = deriveReference(points);
  expect(reference.every(Number.isFinite)).toBe(true);
  expect([hypervolume(points, reference), ...progressOf(points, reference).volumes]).not.toContain(NaN);
});

test('a large front in eight objectives is sampled to within 2%, and says so', () => {
  const random = randomFrom(1);
  const points = Array.from({ length: 60 }, () => {
    const draws = Array.from({ length: 8 }, random);
    return draws.map((draw) => draw / Math.hypot(...draws));
  });
  const reference = deriveReference(points);
  const { volumes, estimated } = progressOf(points, reference);
  expect(estimated).toBe(true);
  expect(volumes).toEqual(volumes.toSorted((a, b) => a - b));
  expect(Math.abs(volumes.at(-1) / hypervolume(points, reference) - 1)).toBeLessThan(0.02);
});
