import { exp, log } from '../../../../../numeric/elementary';
import { minimise, type Slope } from '../../../../../numeric/minimise';
import type { Axis, Site } from './encoding';
import { kernelWith, priorFor, withPrior, type Prior } from './kernel';
import { evidenceOf, posteriorOf, type Posterior } from './posterior';
import { warped, warpSlope } from './warp';

/** A model of one objective, scaled to run from 0 to 1. The posterior is of its warp, less `centre`. */
export interface Regression {
  readonly posterior: Posterior;
  readonly bend: number;
  readonly centre: number;
}

/** The settings are fitted to the first of the observations, since each step takes cubic time. */
const LARGEST_FIT = 80;
const TYPICAL_LENGTH = 0.5;
/** An objective that has never changed still earns a little curiosity, which guides a search with no other lead. */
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
  const slopeAt = (settings: Float64Array): Slope =>
    withPrior(regressionSlope(axes, fittedSites, fitted, limits, settings), prior, settings);
  const settings = varies ? minimise(slopeAt, prior.centres, 40, 0.02) : prior.centres;

  const kernel = kernelWith(axes, settings);
  const bend = exp(Math.min(limits[1], Math.max(limits[0], settings.at(-1)!))) - 1;
  const warps = values.map((value) => warped(value, bend));
  const centre = meanOf(warps);
  const targets = warps.map((value) => value - centre);
  const amplitude = varies
    ? evidenceOf(kernel, { sites: fittedSites, targets: targets.slice(0, LARGEST_FIT) }, 'free').amplitude
    : CONSTANT_AMPLITUDE;
  return { posterior: posteriorOf(kernel, { sites, targets }, amplitude), bend, centre };
}

/** The kernel's settings are followed by log(1 + bend). */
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
  const room = 0.2;
  return [-log(1 + 1 / (room * (1 - middle))), log(1 + 1 / (room * middle))];
}

/** The negative log likelihood of the unwarped values, with a steep wall past the limits of the bend. */
export function regressionSlope(
  axes: readonly Axis[],
  sites: readonly Site[],
  values: Float64Array,
  limits: readonly [number, number],
  settings: Float64Array,
): Slope {
  const logBend = settings.at(-1)!;
  const bend = exp(logBend) - 1;
  const warps = values.map((value) => warped(value, bend));
  const centre = meanOf(warps);
  const targets = warps.map((value) => value - centre);
  const evidence = evidenceOf(kernelWith(axes, settings), { sites, targets }, 'free');

  const meanWeight = meanOf(evidence.weights);
  const variance = evidence.amplitude * evidence.amplitude;
  let value = evidence.value;
  let slope = 0;
  values.forEach((y, index) => {
    value += log(1 + bend * y);
    slope += y / (1 + bend * y) + ((evidence.weights[index]! - meanWeight) * warpSlope(y, bend)) / variance;
  });
  const excess = Math.max(0, logBend - limits[1]) + Math.min(0, logBend - limits[0]);
  const wall = values.length * excess;
  return {
    value: value + wall * excess,
    gradient: Float64Array.of(...evidence.gradient, slope * (1 + bend) + 2 * wall),
  };
}

function meanOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
