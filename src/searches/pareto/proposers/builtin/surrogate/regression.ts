import { exp, log } from '../../../../../numeric/elementary';
import { minimise, type Loss } from '../../../../../numeric/minimise';
import { mean } from '../../../../../numeric/paired';
import { median } from '../../../../../numeric/statistics';
import type { Site } from './encoding';
import { kernelWith, priorFor, withPrior, type KernelAxis, type Prior } from './kernel';
import { likelihoodOf, posteriorOf, type Posterior } from './posterior';
import { noisePrior, noiseTerms, varianceFactor, type NoiseHyperparameters, type Scatter } from './scatter';
import { warped, warpSlope } from './warp';

/** A model of one objective, scaled to run from 0 to 1. The posterior is of the warped value minus `centre`. */
export interface Regression {
  readonly posterior: Posterior;
  readonly bend: number;
  readonly centre: number;
  /** The noise of one measurement, if the regression was given a scatter. */
  readonly noise?: {
    /** The scaled standard deviation at a multiple of the typical magnitude. */
    deviationAt(magnitude: number): number;
    readonly isProportional: boolean;
  };
}

/** The hyperparameters are fitted to this many observations at most, since each iteration takes cubic time. */
const LARGEST_FIT = 80;
const TYPICAL_LENGTH = 0.5;
/** An objective that has never changed keeps this uncertainty, so that the search still prefers new regions. */
const CONSTANT_AMPLITUDE = 1e-4;
/** A fit with replicates starts rough. From a smooth start it would put a cliff down to noise, and stay there. */
const FIRST_ROUGHNESS = 0.1;

/**
 * With a scatter, the values are means of noisy measurements. The kernel's own noise then stands for roughness,
 * which a second measurement of a config would show again, and the replicates tell the two apart.
 */
export function fitRegression(
  axes: readonly KernelAxis[],
  sites: readonly Site[],
  values: Float64Array,
  scatter?: Scatter,
): Regression {
  const fitted = values.slice(0, LARGEST_FIT);
  const fittedSites = sites.slice(0, LARGEST_FIT);
  const prior = regressionPrior(axes, scatter && noisePrior(scatter, fitted));
  const varies = fitted.some((value) => value !== fitted[0]);
  const limits = bendLimits(values);
  const lossAt = (at: Float64Array): Loss =>
    withPrior(regressionLoss(axes, fittedSites, fitted, limits, at, scatter), prior, at);
  const isReplicated = scatter !== undefined && scatter.replicates.length > 0;
  const start = isReplicated ? prior.centres.with(2 * axes.length, log(FIRST_ROUGHNESS)) : prior.centres;
  const hyperparameters = varies ? minimise(lossAt, start, 40, 0.02) : prior.centres;

  const kernel = kernelWith(axes, hyperparameters);
  const bend = exp(Math.min(limits[1], Math.max(limits[0], hyperparameters.at(-1)!))) - 1;
  const { centre, targets } = centredWarp(values, bend);
  const learnt = scatter && varies ? noiseHyperparameters(hyperparameters, median(fitted), bend) : undefined;
  const { variances, replicates } = scatter && learnt ? noiseTerms(scatter, values, bend, learnt) : {};
  const seen = {
    sites: fittedSites,
    targets: targets.slice(0, LARGEST_FIT),
    variances: variances?.slice(0, LARGEST_FIT),
    replicates,
  };
  const amplitude = varies ? likelihoodOf(kernel, seen, 'free').amplitude : CONSTANT_AMPLITUDE;
  const noise = learnt && {
    deviationAt: (magnitude: number) =>
      amplitude * Math.sqrt(exp(learnt[0]) * varianceFactor(learnt[1], magnitude)),
    isProportional: learnt[1] > 0,
  };
  return { posterior: posteriorOf(kernel, { sites, targets, variances }, amplitude), bend, centre, noise };
}

/** The kernel's hyperparameters are followed by those of the noise, if there is any, and by log(1 + bend). */
function regressionPrior(axes: readonly KernelAxis[], noise: Prior | undefined): Prior {
  const { centres, widths } = priorFor(axes, TYPICAL_LENGTH);
  return {
    centres: Float64Array.of(...centres, ...(noise?.centres ?? []), 0),
    widths: Float64Array.of(...widths, ...(noise?.widths ?? []), 1.5),
  };
}

/** The fit varies the warped noise at the middle value, because that hardly depends on the bend. This unwarps it. */
function noiseHyperparameters(all: Float64Array, middle: number, bend: number): NoiseHyperparameters {
  return [all.at(-3)! + 2 * log(1 + bend * middle), all.at(-2)!];
}

/**
 * A warp has a bound that the objective can't pass, and the likelihood grows without limit as that bound
 * nears the most extreme value. These limits on log(1 + bend) keep room for values beyond those seen.
 */
function bendLimits(values: Float64Array): readonly [number, number] {
  const inner = values.filter((value) => value > 1e-12 && value < 1).sort();
  const middle = inner[inner.length >> 1] ?? 0.5;
  const margin = 0.2;
  return [-log(1 + 1 / (margin * (1 - middle))), log(1 + 1 / (margin * middle))];
}

/** The negative log likelihood of the unwarped values, with a steep penalty outside the limits of the bend. */
export function regressionLoss(
  axes: readonly KernelAxis[],
  sites: readonly Site[],
  values: Float64Array,
  limits: readonly [number, number],
  hyperparameters: Float64Array,
  scatter?: Scatter,
): Loss {
  const logBend = hyperparameters.at(-1)!;
  const bend = exp(logBend) - 1;
  const { targets } = centredWarp(values, bend);
  const middle = scatter ? median(values) : 0;
  const noise =
    scatter && noiseTerms(scatter, values, bend, noiseHyperparameters(hyperparameters, middle, bend));
  const data = { sites, targets, variances: noise?.variances, replicates: noise?.replicates };
  const likelihood = likelihoodOf(kernelWith(axes, hyperparameters), data, 'free');
  const slopes = noise?.slopes(likelihood);

  const meanWeight = mean(likelihood.weights);
  const variance = likelihood.amplitude * likelihood.amplitude;
  let value = likelihood.value + (noise?.value ?? 0);
  let slope = slopes ? slopes.bend + (2 * slopes.logVariance * middle) / (1 + bend * middle) : 0;
  values.forEach((y, index) => {
    value += log(1 + bend * y);
    slope += y / (1 + bend * y) + ((likelihood.weights[index]! - meanWeight) * warpSlope(y, bend)) / variance;
  });
  const excess = Math.max(0, logBend - limits[1]) + Math.min(0, logBend - limits[0]);
  const penalty = values.length * excess;
  return {
    value: value + penalty * excess,
    gradient: Float64Array.of(
      ...likelihood.gradient,
      ...(slopes ? [slopes.logVariance, slopes.logOdds] : []),
      slope * (1 + bend) + 2 * penalty,
    ),
  };
}

function centredWarp(values: Float64Array, bend: number): { centre: number; targets: Float64Array } {
  const warps = values.map((value) => warped(value, bend));
  const centre = mean(warps);
  return { centre, targets: warps.map((value) => value - centre) };
}
