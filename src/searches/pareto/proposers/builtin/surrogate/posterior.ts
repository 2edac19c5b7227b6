import {
  cholesky,
  dot,
  extend,
  inverse,
  solve,
  solveLower,
  type Triangle,
} from '../../../../../numeric/cholesky';
import { log } from '../../../../../numeric/elementary';
import type { Loss } from '../../../../../numeric/minimise';
import type { Site } from './encoding';
import { covariances, gramOf, varianceAt, writeInput, inputsOf, type Kernel } from './kernel';

/** A normal distribution over one number. */
export interface Prediction {
  readonly mean: number;
  readonly deviation: number;
}

export interface Observations {
  readonly sites: readonly Site[];
  readonly targets: Float64Array;
  /** Each target's own variance, beyond the kernel's noise. */
  readonly variances?: Float64Array;
  /** The squared deviations of repeated measurements from their means, each divided by its variance. */
  readonly replicates?: { readonly squares: number; readonly freedom: number };
}

/** How far an observation is from its forecast, and the standard deviation that this distance should have. */
export interface Residual {
  readonly residual: number;
  readonly deviation: number;
}

/** A Gaussian process that has seen some observations. */
export interface Posterior {
  /** Predicts the function at a site, without noise. */
  at(site: Site): Prediction;
  /** The posterior after observing the predicted mean at the site. It has the same mean and less variance. */
  assuming(site: Site): Posterior;
  /** The standard deviation of the kernel's noise, which is the part of a result that no other site reveals. */
  readonly roughness: number;
}

/** A posterior that makes no approximation, and so can also judge single observations. */
export interface ExactPosterior extends Posterior {
  /** The residual of each observation against the forecast from all the others. */
  leftOut(): Residual[];
  /** The residual of an observation that the posterior has not seen, and that has this standard error. */
  residualAt(site: Site, target: number, error: number): Residual;
}

/** `amplitude` is the unit in which the kernel measures the targets. */
export interface Likelihood extends Loss {
  readonly amplitude: number;
  /** The covariance matrix's inverse times the targets. */
  readonly weights: Float64Array;
  /** The derivative of the value in each target's own variance. */
  readonly varianceSlopes: Float64Array;
}

function factorOf(matrix: Float64Array[], variances: Float64Array | undefined): Triangle {
  variances?.forEach((variance, index) => (matrix[index]![index]! += variance));
  return cholesky(matrix);
}

/** The negative log marginal likelihood, up to a constant. A free amplitude takes its likeliest value. */
export function likelihoodOf(kernel: Kernel, data: Observations, amplitude: 'free' | 'unit'): Likelihood {
  const { matrix, gradient } = gramOf(kernel, data.sites);
  const factor = factorOf(matrix, data.variances);
  const weights = solve(factor, data.targets);
  const squaredError = dot(weights, data.targets) + (data.replicates?.squares ?? 0);
  const count = weights.length;
  const freedom = count + (data.replicates?.freedom ?? 0);
  const variance = amplitude === 'free' ? squaredError / freedom : 1;
  const sensitivity = inverse(factor);
  let value = 0.5 * (squaredError / variance + freedom * log(variance));
  for (let a = 0; a < count; a++) {
    const row = sensitivity[a]!;
    const weight = weights[a]! / variance;
    for (let b = 0; b <= a; b++) row[b]! -= weight * weights[b]!;
    value += log(factor[a]![a]!);
  }
  const varianceSlopes = weights.map((_, index) => 0.5 * sensitivity[index]![index]!);
  return { value, gradient: gradient(sensitivity), amplitude: Math.sqrt(variance), weights, varianceSlopes };
}

export function posteriorOf(kernel: Kernel, data: Observations, amplitude: number): ExactPosterior {
  const factor = factorOf(gramOf(kernel, data.sites).matrix, data.variances);
  return conditioned(kernel, data.sites, factor, solve(factor, data.targets), amplitude);
}

function conditioned(
  kernel: Kernel,
  sites: readonly Site[],
  factor: Triangle,
  weights: Float64Array,
  amplitude: number,
): ExactPosterior {
  const count = sites.length;
  const inputs = inputsOf(kernel, sites);
  const input = new Float64Array(kernel.width);
  const row = new Float64Array(count + 1);
  const fillRow = (site: Site): void => {
    writeInput(kernel, site, input, 0);
    covariances(kernel, input, 0, inputs, count, row);
  };
  const at = (site: Site): Prediction => {
    fillRow(site);
    const mean = dot(weights, row);
    solveLower(factor, row);
    const variance = Math.max(1e-12, varianceAt(kernel, input, 0) - dot(row, row, count));
    return { mean, deviation: amplitude * Math.sqrt(variance) };
  };
  return {
    at,
    roughness: amplitude * Math.sqrt(kernel.noise),
    leftOut: () =>
      inverse(factor).map((precisions, index) => ({
        residual: (weights[index] ?? 0) / precisions[index]!,
        deviation: amplitude / Math.sqrt(precisions[index]!),
      })),
    residualAt(site, target, error) {
      const { mean, deviation } = at(site);
      const variance = deviation * deviation + amplitude * amplitude * kernel.noise + error * error;
      return { residual: target - mean, deviation: Math.sqrt(variance) };
    },
    assuming(site) {
      fillRow(site);
      row[count] = varianceAt(kernel, input, 0) + kernel.noise;
      return conditioned(kernel, [...sites, site], extend(factor, row), weights, amplitude);
    },
  };
}
