import type { Triangle } from '../../../../../numeric/cholesky';
import { cumulative, hazard } from '../../../../../numeric/gaussian';
import { minimise } from '../../../../../numeric/minimise';
import type { Axis, Site } from './encoding';
import { gramOf, kernelWith, priorFor, withPrior, type Kernel } from './kernel';
import { evidenceOf, posteriorOf, type Observations } from './posterior';

export interface Trial {
  readonly site: Site;
  readonly passed: boolean;
}

const LARGEST_FIT = 80;
/** Limits of real systems tend to be nearly straight. */
const TYPICAL_LENGTH = 1.3;
const REFITS = 3;
const SWEEPS = 3;
/** A trial that is far from the boundary says almost nothing, and its variance must stay finite. */
const LEAST_PRECISION = 1e-6;

/**
 * The chance of passing at any site. A trial passes where a Gaussian process is above zero, so a boundary
 * can be sharp, and failures that strike at random are taken up by the kernel's noise.
 */
export function fitClassifier(axes: readonly Axis[], trials: readonly Trial[]): (site: Site) => number {
  const prior = priorFor(axes, TYPICAL_LENGTH);
  let settings: Float64Array = prior.centres;
  for (let pass = 0; pass < REFITS; pass++) {
    const data = propagate(kernelWith(axes, settings), trials.slice(0, LARGEST_FIT));
    settings = minimise(
      (trying) => withPrior(evidenceOf(kernelWith(axes, trying), data, 'unit'), prior, trying),
      settings,
      8,
      0.02,
    );
  }
  const kernel = kernelWith(axes, settings);
  const posterior = posteriorOf(kernel, propagate(kernel, trials), 1);
  return (site) => {
    const { mean, deviation } = posterior.at(site);
    return cumulative(mean / Math.sqrt(deviation * deviation + kernel.noise));
  };
}

/** Expectation propagation: finds the noisy observations of the process that say what the trials say. */
function propagate(kernel: Kernel, trials: readonly Trial[]): Observations {
  const sites = trials.map((trial) => trial.site);
  const covariance = gramOf(kernel, sites).matrix;
  const count = trials.length;
  const means = new Float64Array(count);
  const precisions = new Float64Array(count);
  const pulls = new Float64Array(count);
  const column = new Float64Array(count);
  for (let step = 0; step < SWEEPS * count; step++) {
    const index = step % count;
    const marginal = covariance[index]![index]!;
    const variance = 1 / (1 / marginal - precisions[index]!);
    if (!(variance > 0 && variance < Infinity)) continue;
    const mean = variance * (means[index]! / marginal - pulls[index]!);

    // The moments of the others' belief about this trial, cut off at zero.
    const sign = trials[index]!.passed ? 1 : -1;
    const z = (sign * mean) / Math.sqrt(variance);
    const ratio = hazard(z);
    const cutMean = mean + sign * Math.sqrt(variance) * ratio;
    const cutVariance = variance * Math.max(1e-4, 1 - ratio * (z + ratio));
    const precision = Math.max(LEAST_PRECISION, 1 / cutVariance - 1 / variance);
    const pull = cutMean * (precision + 1 / variance) - mean / variance;

    const gain = precision - precisions[index]!;
    const shift = (pull - pulls[index]! - gain * means[index]!) / (1 + gain * marginal);
    for (let other = 0; other < count; other++) {
      column[other] = other < index ? covariance[index]![other]! : covariance[other]![index]!;
      means[other]! += shift * column[other]!;
    }
    subtractOuter(covariance, column, gain / (1 + gain * marginal));
    precisions[index] = precision;
    pulls[index] = pull;
  }
  const variances = precisions.map((precision) => 1 / Math.max(LEAST_PRECISION, precision));
  return { sites, targets: pulls.map((pull, index) => pull * variances[index]!), variances };
}

function subtractOuter(matrix: Triangle, vector: Float64Array, weight: number): void {
  for (let a = 0; a < matrix.length; a++) {
    const row = matrix[a]!;
    const scale = weight * vector[a]!;
    for (let b = 0; b <= a; b++) row[b]! -= scale * vector[b]!;
  }
}
