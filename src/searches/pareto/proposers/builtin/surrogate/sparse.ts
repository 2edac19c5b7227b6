import {
  cholesky,
  dot,
  emptyTriangle,
  extend,
  solve,
  solveLower,
  type Triangle,
} from '../../../../../numeric/cholesky';
import type { Site } from './encoding';
import { covariances, gramOf, inputsOf, varianceAt, type Kernel } from './kernel';
import type { Observations, Posterior } from './posterior';

/** A site's covariances, as the prior and the posterior see them through the inducing sites. */
interface Projection {
  readonly input: Float64Array;
  readonly mean: number;
  readonly prior: Float64Array;
  readonly posterior: Float64Array;
}

/**
 * A Gaussian process whose time grows only in proportion to the observations. All of them count, but each acts
 * through its covariances with the first `inducing` sites. This is Snelson and Ghahramani's FITC approximation.
 */
export function sparsePosteriorOf(
  kernel: Kernel,
  { sites, targets, variances }: Observations,
  amplitude: number,
  inducing: number,
): Posterior {
  const anchors = sites.slice(0, inducing);
  const inputs = inputsOf(kernel, anchors);
  const priorFactor = cholesky(gramOf(kernel, anchors).matrix);
  const featuresOf = (input: Float64Array): Float64Array => {
    const features = new Float64Array(inducing);
    covariances(kernel, input, 0, inputs, inducing, features);
    solveLower(priorFactor, features);
    return features;
  };

  const precision = emptyTriangle(inducing);
  const pull = new Float64Array(inducing);
  precision.forEach((row, index) => (row[index] = 1));
  sites.forEach((site, index) => {
    const input = inputsOf(kernel, [site]);
    const features = featuresOf(input);
    const unexplained = Math.max(0, varianceAt(kernel, input, 0) - dot(features, features));
    const weight = 1 / (unexplained + kernel.noise + (variances?.[index] ?? 0));
    for (let a = 0; a < inducing; a++) {
      const row = precision[a]!;
      const share = weight * features[a]!;
      pull[a]! += share * targets[index]!;
      for (let b = 0; b <= a; b++) row[b]! += share * features[b]!;
    }
  });
  const factor = cholesky(precision);
  const weights = solve(factor, pull);

  const project = (site: Site): Projection => {
    const input = inputsOf(kernel, [site]);
    const prior = featuresOf(input);
    const posterior = prior.slice();
    solveLower(factor, posterior);
    return { input, mean: dot(weights, prior), prior, posterior };
  };
  const plain = new Float64Array(1);
  const covarianceOf = (a: Projection, b: Projection): number => {
    covariances(kernel, a.input, 0, b.input, 1, plain);
    return plain[0]! - dot(a.prior, b.prior) + dot(a.posterior, b.posterior);
  };

  // The few sites that are assumed are conditioned on exactly.
  const given = (assumed: readonly Projection[], assumedFactor: Triangle): Posterior => ({
    roughness: amplitude * Math.sqrt(kernel.noise),
    at(site) {
      const here = project(site);
      const row = Float64Array.from(assumed, (other) => covarianceOf(here, other));
      solveLower(assumedFactor, row);
      const variance = Math.max(1e-12, covarianceOf(here, here) - dot(row, row));
      return { mean: here.mean, deviation: amplitude * Math.sqrt(variance) };
    },
    assuming(site) {
      const here = project(site);
      const row = Float64Array.from([...assumed, here], (other) => covarianceOf(here, other));
      row[assumed.length]! += kernel.noise;
      return given([...assumed, here], extend(assumedFactor, row));
    },
  });
  return given([], []);
}
