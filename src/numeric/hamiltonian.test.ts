import { expect, test } from 'vitest';
import { drawHamiltonian } from './hamiltonian';
import { mean } from './paired';
import { randomFrom } from './random';
import { deviationOf } from './student';

test('the draws have the mean and the spread of the density, even where the given spreads are wrong', () => {
  const [centres, widths] = [
    [3, -1],
    [0.2, 1.5],
  ];
  const lossAt = (x) => ({
    value: x.reduce((sum, value, at) => sum + 0.5 * ((value - centres[at]) / widths[at]) ** 2, 0),
    gradient: x.map((value, at) => (value - centres[at]) / widths[at] ** 2),
  });
  const draws = drawHamiltonian(
    lossAt,
    Float64Array.from(centres),
    Float64Array.of(1, 1),
    4000,
    randomFrom(1),
  );
  centres.forEach((centre, at) => {
    const values = draws.map(({ x }) => x[at]);
    expect(Math.abs(mean(values) - centre)).toBeLessThan(0.15 * widths[at]);
    expect(Math.abs(deviationOf(values) / widths[at] - 1)).toBeLessThan(0.15);
  });
});
