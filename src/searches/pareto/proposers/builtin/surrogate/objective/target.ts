import { cumulative, density } from '../../../../../../numeric/gaussian';
import type { Site } from '../encoding';
import type { Prediction } from '../posterior';
import { scaled, unscaled, type Scale } from '../scales';
import { pooled, type ObjectiveModel } from './model';
import { rankingOf } from './ranking';
import { unwarped } from './warp';

/** The slope of the warp is taken over this many standard deviations to each side. */
const NUDGE = 0.1;

/**
 * The model of a number's distance from a target, given the model of the number. The distance has a sharp valley,
 * which a Gaussian process would round off, so it is computed from the forecast of the number instead.
 */
export function distanceModel(
  number: ObjectiveModel,
  target: number,
  scales: { readonly number: Scale; readonly distance: Scale },
): ObjectiveModel {
  const valueOf = (warped: number): number =>
    unscaled(
      scales.number,
      Math.max(-1e3, Math.min(1e3, number.ranking.unranked(unwarped(warped, number.bend)))),
    );
  const predictionAt = (site: Site): Prediction => {
    const { mean, deviation } = pooled(number.predictionsAt(site));
    const spread = (valueOf(mean + NUDGE * deviation) - valueOf(mean - NUDGE * deviation)) / (2 * NUDGE);
    const distance = folded(valueOf(mean) - target, spread);
    return {
      mean: scaled(scales.distance, distance.mean),
      deviation: Math.max(1e-9, distance.deviation / 2 / scales.distance.half),
    };
  };
  return {
    ranking: rankingOf(new Float64Array(), 0),
    bend: 0,
    regression: null,
    predictionsAt: (site) => [predictionAt(site)],
    valueAt(site, deviations) {
      const { mean, deviation } = predictionAt(site);
      return mean + deviations * deviation;
    },
    assuming: (site) => distanceModel(number.assuming(site), target, scales),
  };
}

/** The mean and the standard deviation of a normal number's absolute value. */
function folded(centre: number, spread: number): Prediction {
  if (!(spread > 0)) return { mean: Math.abs(centre), deviation: 0 };
  const z = Math.abs(centre) / spread;
  const excess = 2 * (density(z) - z * cumulative(-z));
  return {
    mean: spread * (z + excess),
    deviation: spread * Math.sqrt(Math.max(0, 1 - excess * (2 * z + excess))),
  };
}
