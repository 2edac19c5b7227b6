import { exp, log } from '../../../../../numeric/elementary';
import { minimise, type Loss } from '../../../../../numeric/minimise';
import { mean } from '../../../../../numeric/paired';
import type { Axis, Site } from './encoding';
import { kernelWith, priorFor, withPrior, type Prior } from './kernel';
import { likelihoodOf, posteriorOf, type Posterior } from './posterior';
import { warped, warpSlope } from './warp';

/** A model of one objective, scaled to run from 0 to 1. The posterior is of the warped value minus `centre`. */
export interface Regression {
  readonly posterior: Posterior;
  readonly bend: number;
  readonly centre: number;
}

/** The hyperparameters are fitted to this many observations at most, since each iteration takes cubic time. */
const LARGEST_FIT = 80;
const TYPICAL_LENGTH = 0.5;
/** An objective that has never changed keeps this uncertainty, so that the search still prefers new regions. */
const CONSTANT_AMPLITUDE = 1e-4;

export function fitRegression(
  axes: readonly Axis[],
  sites: readonly Site[],
  values: Float64Array,
): Regression {
  const prior = regressionPrior(axes);
  const fitted = values.slice(0, LARGEST_FIT);
  const fittedSites = sites.slice(0, LARGEST_FIT);
  const varies = fitted.some((value) => value !== fitted[0]);
  const limits = bendLimits(values);
  const lossAt = (hyperparameters: Float64Array): Loss =>
    withPrior(regressionLoss(axes, fittedSites, fitted, limits, hyperparameters), prior, hyperparameters);
  const hyperparameters = varies ? minimise(lossAt, prior.centres, 40, 0.02) : prior.centres;

  const kernel = kernelWith(axes, hyperparameters);
  const bend = exp(Math.min(limits[1], Math.max(limits[0], hyperparameters.at(-1)!))) - 1;
  const { centre, targets } = centredWarp(values, bend);
  const amplitude = varies
    ? likelihoodOf(kernel, { sites: fittedSites, targets: targets.slice(0, LARGEST_FIT) }, 'free').amplitude
    : CONSTANT_AMPLITUDE;
  return { posterior: posteriorOf(kernel, { sites, targets }, amplitude), bend, centre };
}

/** The kernel's hyperparameters are followed by one more, which is log(1 + bend). */
function regressionPrior(axes: readonly Axis[]): Prior {
  const { centres, widths } = priorFor(axes, TYPICAL_LENGTH);
  return { centres: Float64Array.of(...centres, 0), widths: Float64Array.of(...widths, 1.5) };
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
  axes: readonly Axis[],
  sites: readonly Site[],
  values: Float64Array,
  limits: readonly [number, number],
  hyperparameters: Float64Array,
): Loss {
  const logBend = hyperparameters.at(-1)!;
  const bend = exp(logBend) - 1;
  const { targets } = centredWarp(values, bend);
  const likelihood = likelihoodOf(kernelWith(axes, hyperparameters), { sites, targets }, 'free');

  const meanWeight = mean(likelihood.weights);
  const variance = likelihood.amplitude * likelihood.amplitude;
  let value = likelihood.value;
  let slope = 0;
  values.forEach((y, index) => {
    value += log(1 + bend * y);
    slope += y / (1 + bend * y) + ((likelihood.weights[index]! - meanWeight) * warpSlope(y, bend)) / variance;
  });
  const excess = Math.max(0, logBend - limits[1]) + Math.min(0, logBend - limits[0]);
  const penalty = values.length * excess;
  return {
    value: value + penalty * excess,
    gradient: Float64Array.of(...likelihood.gradient, slope * (1 + bend) + 2 * penalty),
  };
}

function centredWarp(values: Float64Array, bend: number): { centre: number; targets: Float64Array } {
  const warps = values.map((value) => warped(value, bend));
  const centre = mean(warps);
  return { centre, targets: warps.map((value) => value - centre) };
}
