import type { Triangle } from '../../../../../numeric/cholesky';
import { cumulative, inverseMillsRatio } from '../../../../../numeric/gaussian';
import { minimise } from '../../../../../numeric/minimise';
import type { Axis, Site } from './encoding';
import { gramOf, kernelWith, priorFor, withPrior, type Kernel } from './kernel';
import { likelihoodOf, posteriorOf, type Observations } from './posterior';

export interface LabelledSite {
  readonly site: Site;
  readonly passed: boolean;
}

const LARGEST_FIT = 80;
/** The expected length scale is long, since the limits of real systems tend to be nearly straight. */
const TYPICAL_LENGTH = 1.3;
const REFITS = 3;
const SWEEPS = 3;
/** A site far from the boundary has almost no precision. This minimum keeps its variance finite. */
const LEAST_PRECISION = 1e-6;

/**
 * Fits a Gaussian-process classifier, and returns the chance of passing at any site. A site passes where the
 * process is above zero, so a boundary can be sharp. The kernel's noise accounts for random failures.
 */
export function fitClassifier(
  axes: readonly Axis[],
  examples: readonly LabelledSite[],
): (site: Site) => number {
  const prior = priorFor(axes, TYPICAL_LENGTH);
  let fitted: Float64Array = prior.centres;
  for (let pass = 0; pass < REFITS; pass++) {
    const data = propagate(kernelWith(axes, fitted), examples.slice(0, LARGEST_FIT));
    fitted = minimise(
      (hyperparameters) =>
        withPrior(likelihoodOf(kernelWith(axes, hyperparameters), data, 'unit'), prior, hyperparameters),
      fitted,
      8,
      0.02,
    );
  }
  const kernel = kernelWith(axes, fitted);
  const posterior = posteriorOf(kernel, propagate(kernel, examples), 1);
  return (site) => {
    const { mean, deviation } = posterior.at(site);
    return cumulative(mean / Math.sqrt(deviation * deviation + kernel.noise));
  };
}

/** Expectation propagation approximates each pass or failure by a noisy observation of the process. */
function propagate(kernel: Kernel, examples: readonly LabelledSite[]): Observations {
  const sites = examples.map((example) => example.site);
  const covariance = gramOf(kernel, sites).matrix;
  const count = examples.length;
  const means = new Float64Array(count);
  const precisions = new Float64Array(count);
  const naturalMeans = new Float64Array(count);
  const column = new Float64Array(count);
  for (let step = 0; step < SWEEPS * count; step++) {
    const index = step % count;
    const marginal = covariance[index]![index]!;
    const variance = 1 / (1 / marginal - precisions[index]!);
    if (!(variance > 0 && variance < Infinity)) continue;
    const mean = variance * (means[index]! / marginal - naturalMeans[index]!);

    // These are the moments of the cavity distribution, which leaves this example out, truncated at zero.
    const sign = examples[index]!.passed ? 1 : -1;
    const z = (sign * mean) / Math.sqrt(variance);
    const ratio = inverseMillsRatio(z);
    const truncatedMean = mean + sign * Math.sqrt(variance) * ratio;
    const truncatedVariance = variance * Math.max(1e-4, 1 - ratio * (z + ratio));
    const precision = Math.max(LEAST_PRECISION, 1 / truncatedVariance - 1 / variance);
    const naturalMean = truncatedMean * (precision + 1 / variance) - mean / variance;

    const gain = precision - precisions[index]!;
    const shift = (naturalMean - naturalMeans[index]! - gain * means[index]!) / (1 + gain * marginal);
    for (let other = 0; other < count; other++) {
      column[other] = other < index ? covariance[index]![other]! : covariance[other]![index]!;
      means[other]! += shift * column[other]!;
    }
    subtractOuter(covariance, column, gain / (1 + gain * marginal));
    precisions[index] = precision;
    naturalMeans[index] = naturalMean;
  }
  const variances = precisions.map((precision) => 1 / Math.max(LEAST_PRECISION, precision));
  return {
    sites,
    targets: naturalMeans.map((naturalMean, index) => naturalMean * variances[index]!),
    variances,
  };
}

function subtractOuter(matrix: Triangle, vector: Float64Array, weight: number): void {
  for (let a = 0; a < matrix.length; a++) {
    const row = matrix[a]!;
    const scale = weight * vector[a]!;
    for (let b = 0; b <= a; b++) row[b]! -= scale * vector[b]!;
  }
}
