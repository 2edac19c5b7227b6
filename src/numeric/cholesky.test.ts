import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cholesky, dot, extend, inverse, solve } from './cholesky';
import { randomFrom } from './random';

const triangle = (rows) => rows.map((row) => Float64Array.from(row));
const rowOf = (matrix, a) => Float64Array.from(matrix, (_, b) => matrix[Math.max(a, b)][Math.min(a, b)]);

test('the factor of a textbook matrix is the known one, whole or row by row', () => {
  const matrix = triangle([[4], [12, 37], [-16, -43, 98]]);
  const known = triangle([[2], [6, 1], [-8, 5, 3]]);
  expect(cholesky(matrix)).toEqual(known);
  expect(extend(cholesky(matrix.slice(0, 2)), matrix[2])).toEqual(known);
});

test('solving and inverting undo any positive definite matrix', () => {
  const undone = fc.property(fc.integer({ min: 1, max: 12 }), fc.nat(), (size, seed) => {
    const random = randomFrom(seed);
    const vector = () => Float64Array.from({ length: size }, () => random() - 0.5);
    const basis = Array.from({ length: size }, vector);
    const matrix = basis.map((a, row) =>
      Float64Array.from(basis.slice(0, row + 1), (b) => dot(a, b) + (a === b ? 0.1 : 0)),
    );
    const target = vector();
    const solution = solve(cholesky(matrix), target);
    const inverted = inverse(cholesky(matrix));
    target.forEach((value, row) => {
      expect(dot(rowOf(matrix, row), solution)).toBeCloseTo(value, 10);
      expect(dot(rowOf(inverted, row), target)).toBeCloseTo(solution[row], 10);
    });
  });
  fc.assert(undone, { seed: 1 });
});
