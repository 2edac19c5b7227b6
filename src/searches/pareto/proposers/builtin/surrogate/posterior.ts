import {
  cholesky,
  dot,
  extended,
  inverse,
  solve,
  solveLower,
  type Triangle,
} from '../../../../../numeric/cholesky';
import { log } from '../../../../../numeric/elementary';
import type { Slope } from '../../../../../numeric/minimise';
import type { Site } from './encoding';
import { covariances, gramOf, place, placesOf, type Kernel } from './kernel';

/** A normal belief about one number. */
export interface Belief {
  readonly mean: number;
  readonly deviation: number;
}

export interface Observations {
  readonly sites: readonly Site[];
  readonly targets: Float64Array;
  /** Each target's own variance, beyond the kernel's noise. */
  readonly variances?: Float64Array;
}

/** A Gaussian process that has seen some observations. */
export interface Posterior {
  /** The belief about the function at a site, without noise. */
  at(site: Site): Belief;
  /** As if the site had been measured and had given just what was expected: surer, with the same mean. */
  expecting(site: Site): Posterior;
}

/** `amplitude` is the unit in which the kernel measures the targets. */
export interface Evidence extends Slope {
  readonly amplitude: number;
  /** The covariance matrix's inverse times the targets. */
  readonly weights: Float64Array;
}

function factorOf(matrix: Float64Array[], variances: Float64Array | undefined): Triangle {
  variances?.forEach((variance, index) => (matrix[index]![index]! += variance));
  return cholesky(matrix);
}

/** The negative log marginal likelihood, up to a constant. A free amplitude takes its likeliest value. */
export function evidenceOf(kernel: Kernel, data: Observations, amplitude: 'free' | 'unit'): Evidence {
  const { matrix, gradient } = gramOf(kernel, data.sites);
  const factor = factorOf(matrix, data.variances);
  const weights = solve(factor, data.targets);
  const misfit = dot(weights, data.targets);
  const count = weights.length;
  const variance = amplitude === 'free' ? misfit / count : 1;
  const surprise = inverse(factor);
  let value = 0.5 * (misfit / variance + count * log(variance));
  for (let a = 0; a < count; a++) {
    const row = surprise[a]!;
    const weight = weights[a]! / variance;
    for (let b = 0; b <= a; b++) row[b]! -= weight * weights[b]!;
    value += log(factor[a]![a]!);
  }
  return { value, gradient: gradient(surprise), amplitude: Math.sqrt(variance), weights };
}

export function posteriorOf(kernel: Kernel, data: Observations, amplitude: number): Posterior {
  const factor = factorOf(gramOf(kernel, data.sites).matrix, data.variances);
  return conditioned(kernel, data.sites, factor, solve(factor, data.targets), amplitude);
}

function conditioned(
  kernel: Kernel,
  sites: readonly Site[],
  factor: Triangle,
  weights: Float64Array,
  amplitude: number,
): Posterior {
  const count = sites.length;
  const places = placesOf(kernel, sites);
  const here = new Float64Array(kernel.axes.length);
  const row = new Float64Array(count + 1);
  const fillRow = (site: Site): void => {
    place(kernel, site, here, 0);
    covariances(kernel, here, 0, places, count, row);
  };
  return {
    at(site) {
      fillRow(site);
      const mean = dot(weights, row);
      solveLower(factor, row);
      const variance = Math.max(1e-12, kernel.variance - dot(row, row, count));
      return { mean, deviation: amplitude * Math.sqrt(variance) };
    },
    expecting(site) {
      fillRow(site);
      row[count] = kernel.variance + kernel.noise;
      return conditioned(kernel, [...sites, site], extended(factor, row), weights, amplitude);
    },
  };
}
