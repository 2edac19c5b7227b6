import { dot } from './cholesky';
import { log } from './elementary';
import type { Loss } from './minimise';
import { normal, type Random } from './random';

const LEAPS = 4;
const FIRST_STEP = 0.35;

/**
 * Draws `count` points from the density whose negative logarithm is the loss, by Hamiltonian Monte Carlo. The chain
 * is short, so `start` should be a likely point. `spreads` are rough standard deviations of the variables.
 */
export function drawHamiltonian<Here extends Loss>(
  lossAt: (x: Float64Array) => Here,
  start: Float64Array,
  spreads: Float64Array,
  count: number,
  random: Random,
): { x: Float64Array; loss: Here }[] {
  let current = { x: start, loss: lossAt(start) };
  let step = FIRST_STEP;
  const advance = (): typeof current => {
    const momentum = start.map(() => normal(random));
    const energy = current.loss.value + dot(momentum, momentum) / 2;
    const push = ({ gradient }: Loss): void =>
      gradient.forEach((slope, index) => (momentum[index]! -= (step / 2) * spreads[index]! * slope));
    let { x, loss } = current;
    for (let leap = 0; leap < LEAPS; leap++) {
      push(loss);
      x = x.map((value, index) => value + step * spreads[index]! * momentum[index]!);
      loss = lossAt(x);
      push(loss);
    }
    const isAccepted = log(random()) < energy - loss.value - dot(momentum, momentum) / 2;
    // The step settles where about four moves in five are accepted.
    step *= isAccepted ? 1.1 : 0.65;
    if (isAccepted) current = { x, loss };
    return current;
  };
  // The first move is left out, since it is still close to the start.
  advance();
  return Array.from({ length: count }, advance);
}
