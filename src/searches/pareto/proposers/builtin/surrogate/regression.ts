import { exp, log } from '../../../../../numeric/elementary';
import { drawHamiltonian } from '../../../../../numeric/hamiltonian';
import { minimise, type Loss } from '../../../../../numeric/minimise';
import { mean } from '../../../../../numeric/paired';
import type { Random } from '../../../../../numeric/random';
import { median } from '../../../../../numeric/statistics';
import type { Site } from './encoding';
import { hyperparameterCount, kernelWith, priorFor, withPrior, type KernelAxis, type Prior } from './kernel';
import {
  likelihoodOf,
  posteriorOf,
  type ExactPosterior,
  type Observations,
  type Posterior,
} from './posterior';
import { noisePrior, noiseTerms, varianceFactor, type NoiseHyperparameters, type Scatter } from './scatter';
import { sparsePosteriorOf } from './sparse';
import { unwarped, warped, warpSlope } from './objective/warp';

/** A model of one objective, scaled to run from 0 to 1. The posterior is of the warped value minus `centre`. */
export interface Regression {
  readonly posterior: Posterior;
  /** The posterior from the first `LARGEST_EXACT_SET` observations alone. */
  readonly exact: ExactPosterior;
  /** Up to `count` posteriors whose kernels are drawn by how well they explain the observations. */
  draw(count: number, random: Random): Posterior[];
  readonly bend: number;
  readonly centre: number;
  /** The noise of one measurement, if the regression was given a scatter. */
  readonly noise?: {
    /** The scaled standard deviation at a multiple of the typical magnitude. */
    deviationAt(magnitude: number): number;
    readonly isProportional: boolean;
    /** The level at which the noise and the warp of each value were taken. */
    readonly levels: Float64Array;
  };
}

/** An exact posterior takes cubic time, so observations past this many act through a sparse one. */
export const LARGEST_EXACT_SET = 160;
/** The hyperparameters are fitted to this many observations, or to more in a run that is several times as large. */
const USUAL_FIT = 80;
const ITERATIONS = 30;
const TYPICAL_LENGTH = 0.5;
/** An objective that has never changed keeps this uncertainty, so that the search still prefers new regions. */
const CONSTANT_AMPLITUDE = 1e-4;
/**
 * A fit with replicates expects some roughness, and starts with more. From a smooth start it would put a cliff down
 * to noise, and stay there.
 */
const EXPECTED_ROUGHNESS = 0.01;
const FIRST_ROUGHNESS = 0.1;
/** A level lies within so many standard deviations of the measured value. */
const FURTHEST_LEVEL = 3;

/** Means of noisy measurements, with a guess at the true level of each. */
export interface NoisyValues {
  readonly scatter: Scatter;
  readonly levels: Float64Array;
}

/**
 * The observations that matter most come first. `logBend` is the expected log(1 + bend).
 *
 * With a scatter, the values are means of noisy measurements. The kernel's own noise then stands for roughness,
 * which a second measurement of a config would show again, and the replicates tell the two apart.
 */
export function fitRegression(
  axes: readonly KernelAxis[],
  sites: readonly Site[],
  values: Float64Array,
  scatter?: Scatter,
  logBend = 0,
): Regression {
  if (!scatter) return fitWith(axes, sites, values, ITERATIONS, logBend);
  // The warp and the noise both depend on the true level. If the measured value stood for it, then lucky results
  // would get other weights than unlucky ones. A first, short fit therefore estimates the levels.
  const [someSites, some] = [sites.slice(0, LARGEST_EXACT_SET), values.slice(0, LARGEST_EXACT_SET)];
  const first = fitWith(axes, someSites, some, ITERATIONS / 2, logBend, { scatter, levels: some });
  const residuals = first.exact.leftOut();
  const levels = values.map((y, index) => {
    if (index >= residuals.length) return y;
    const { residual, deviation } = residuals[index]!;
    const noise = first.noise?.deviationAt(scatter.magnitudeOf(y)) ?? 0;
    const ratio = noise / (1 + first.bend * y) / deviation;
    const luck = (residual * ratio * ratio) / scatter.counts[index]!;
    const level = unwarped(warped(y, first.bend) - luck, first.bend);
    return Math.min(1, y + FURTHEST_LEVEL * noise, Math.max(0, y - FURTHEST_LEVEL * noise, level));
  });
  return fitWith(axes, sites, values, ITERATIONS, logBend, { scatter, levels });
}

function fitWith(
  axes: readonly KernelAxis[],
  sites: readonly Site[],
  values: Float64Array,
  iterations: number,
  logBend: number,
  noisy?: NoisyValues,
): Regression {
  const fitSize = Math.min(LARGEST_EXACT_SET, Math.max(USUAL_FIT, Math.floor(sites.length / 4)));
  const fitted = values.slice(0, fitSize);
  const fittedSites = sites.slice(0, fitSize);
  const fittedNoisy = noisy && { ...noisy, levels: noisy.levels.slice(0, fitSize) };
  const isReplicated = noisy !== undefined && noisy.scatter.replicates.length > 0;
  const limits = bendLimits(values);
  const withinLimits = (value: number): number => Math.min(limits[1], Math.max(limits[0], value));
  const prior = regressionPrior(axes, noisy && noisePrior(noisy.scatter, fitted), withinLimits(logBend));
  if (isReplicated) prior.centres[2 * axes.length] = log(EXPECTED_ROUGHNESS);
  const varies = fitted.some((value) => value !== fitted[0]);
  const lossAt = (at: Float64Array): Loss =>
    withPrior(regressionLoss(axes, fittedSites, fitted, limits, at, fittedNoisy), prior, at);
  const start = isReplicated ? prior.centres.with(2 * axes.length, log(FIRST_ROUGHNESS)) : prior.centres;
  const hyperparameters = varies ? minimise(lossAt, start, iterations, 0.02) : prior.centres;

  const kernel = kernelWith(axes, hyperparameters);
  const bend = exp(withinLimits(hyperparameters.at(-1)!)) - 1;
  const levels = noisy?.levels ?? values;
  const { centre, targets } = centredWarp(values, levels, bend);
  const learnt = noisy && varies ? noiseHyperparameters(hyperparameters, median(fitted), bend) : undefined;
  const { variances, replicates } = noisy && learnt ? noiseTerms(noisy.scatter, levels, bend, learnt) : {};
  const all = { sites, targets, variances };
  const seen = { ...firstOf(all, fitSize), replicates };
  const amplitude = varies ? likelihoodOf(kernel, seen, 'free').amplitude : CONSTANT_AMPLITUDE;
  const noise = learnt && {
    deviationAt: (magnitude: number) =>
      amplitude * Math.sqrt(exp(learnt[0]) * varianceFactor(learnt[1], magnitude)),
    isProportional: learnt[1] > 0,
    levels,
  };
  const exact = posteriorOf(kernel, firstOf(all, LARGEST_EXACT_SET), amplitude);
  const posterior =
    sites.length > LARGEST_EXACT_SET ? sparsePosteriorOf(kernel, all, amplitude, LARGEST_EXACT_SET) : exact;
  // Many observations leave little doubt about the kernel, and make each draw slow.
  const isInDoubt = varies && sites.length <= USUAL_FIT;
  const draw = (count: number, random: Random): Posterior[] =>
    isInDoubt ? drawPosteriors(axes, seen, hyperparameters, prior, count, random) : [posterior];
  return { posterior, exact, draw, bend, centre, noise };
}

function firstOf({ sites, targets, variances }: Observations, count: number): Observations {
  return {
    sites: sites.slice(0, count),
    targets: targets.slice(0, count),
    variances: variances?.slice(0, count),
  };
}

/** Only the kernel's hyperparameters are drawn. The warp and the noise of measuring stay as they were fitted. */
function drawPosteriors(
  axes: readonly KernelAxis[],
  data: Observations,
  fitted: Float64Array,
  { centres, widths }: Prior,
  count: number,
  random: Random,
): Posterior[] {
  const size = hyperparameterCount(axes);
  const prior = { centres: centres.slice(0, size), widths: widths.slice(0, size) };
  const lossAt = (at: Float64Array): Loss & { amplitude: number } => {
    const likelihood = likelihoodOf(kernelWith(axes, at), data, 'free');
    return { ...withPrior(likelihood, prior, at), amplitude: likelihood.amplitude };
  };
  const spreads = prior.widths.map((width) => Math.min(width, 1.5));
  return drawHamiltonian(lossAt, fitted.slice(0, size), spreads, count, random).map(({ x, loss }) =>
    posteriorOf(kernelWith(axes, x), data, loss.amplitude),
  );
}

/** The kernel's hyperparameters are followed by those of the noise, if there is any, and by log(1 + bend). */
function regressionPrior(axes: readonly KernelAxis[], noise: Prior | undefined, logBend: number): Prior {
  const { centres, widths } = priorFor(axes, TYPICAL_LENGTH);
  return {
    centres: Float64Array.of(...centres, ...(noise?.centres ?? []), logBend),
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
  noisy?: NoisyValues,
): Loss {
  const logBend = hyperparameters.at(-1)!;
  const bend = exp(logBend) - 1;
  const levels = noisy?.levels ?? values;
  const { targets } = centredWarp(values, levels, bend);
  const middle = noisy ? median(values) : 0;
  const noise =
    noisy && noiseTerms(noisy.scatter, levels, bend, noiseHyperparameters(hyperparameters, middle, bend));
  const data = { sites, targets, variances: noise?.variances, replicates: noise?.replicates };
  const likelihood = likelihoodOf(kernelWith(axes, hyperparameters), data, 'free');
  const slopes = noise?.slopes(likelihood);

  const meanWeight = mean(likelihood.weights);
  const variance = likelihood.amplitude * likelihood.amplitude;
  let value = likelihood.value + (noise?.value ?? 0);
  let slope = slopes ? slopes.bend + (2 * slopes.logVariance * middle) / (1 + bend * middle) : 0;
  levels.forEach((y, index) => {
    const stretch = 1 + bend * y;
    const targetSlope = warpSlope(y, bend) - ((values[index]! - y) * y) / (stretch * stretch);
    value += log(stretch);
    slope += y / stretch + ((likelihood.weights[index]! - meanWeight) * targetSlope) / variance;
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

/** Noise is added after the objective is unwarped, so a value is warped along the tangent at its level. */
function centredWarp(
  values: Float64Array,
  levels: Float64Array,
  bend: number,
): { centre: number; targets: Float64Array } {
  const warps = levels.map((y, index) => warped(y, bend) + (values[index]! - y) / (1 + bend * y));
  const centre = mean(warps);
  return { centre, targets: warps.map((value) => value - centre) };
}
