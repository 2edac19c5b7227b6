import { log } from '../../../../../../numeric/elementary';
import { mean } from '../../../../../../numeric/paired';
import type { Random } from '../../../../../../numeric/random';
import { discreteShare, type Axis, type Site } from '../encoding';
import type { Posterior, Prediction } from '../posterior';
import { fitRegression, type Regression } from '../regression';
import type { Scale } from '../scales';
import type { Scatter } from '../scatter';
import { unwarped } from './warp';
import { rankingOf, type Ranking } from './ranking';

/**
 * The model of one objective. A scaled value is ranked and then warped, and the predictions are of the result.
 * A few results leave it open which parameters matter, so the model is an ensemble of plausible answers. A single
 * fit would settle on one, and never try the parameters that it had written off.
 */
export interface ObjectiveModel {
  readonly ranking: Ranking;
  readonly bend: number;
  /** The likeliest single fit. It is null for the distance from a target, which is not fitted itself. */
  readonly regression: Regression | null;
  /** One prediction from each member of the ensemble. */
  predictionsAt(site: Site): Prediction[];
  /** The scaled value that lies this many standard deviations above the ensemble's mean. */
  valueAt(site: Site, deviations: number): number;
  /** The model after observing its own forecast at the site. */
  assuming(site: Site): ObjectiveModel;
}

const ENSEMBLE_SIZE = 6;
/** How far the values move towards their ranks if all parameters are discrete. Ranks roughen a smooth function. */
const RANK_SHARE = 0.7;

/** The values are scaled by `scale`. With a scatter they are not ranked, since noise adds to the values themselves. */
export function fitObjective(
  axes: readonly Axis[],
  data: { readonly sites: readonly Site[]; readonly values: Float64Array; readonly scatter?: Scatter },
  { best, half }: Scale,
  random: Random,
): ObjectiveModel {
  const discrete = discreteShare(axes);
  const rankShare = data.scatter ? 0 : RANK_SHARE * discrete;
  const ranking = rankingOf(data.values, rankShare);
  // Effects on a time or a cost tend to multiply, so the warp of a positive objective is expected to be its logarithm.
  const logBend = best > 0 && half < Infinity ? (1 - rankShare) * log(1 + 2 * (half / best)) : 0;
  const ranked = data.values.map((value) => ranking.ranked(value));
  const regression = fitRegression(axes, data.sites, ranked, data.scatter, logBend);

  const modelOf = (members: readonly Posterior[]): ObjectiveModel => {
    const predictionsAt = (site: Site): Prediction[] =>
      members.map((member) => {
        const { mean, deviation } = member.at(site);
        // In a discrete space, each config has a part of its own that no neighbour reveals, and that part can win.
        const variance = deviation * deviation + discrete * member.roughness * member.roughness;
        return { mean: mean + regression.centre, deviation: Math.sqrt(variance) };
      });
    return {
      ranking,
      bend: regression.bend,
      regression,
      predictionsAt,
      valueAt(site, deviations) {
        const { mean, deviation } = pooled(predictionsAt(site));
        return ranking.unranked(unwarped(mean + deviations * deviation, regression.bend));
      },
      assuming: (site) => modelOf(members.map((member) => member.assuming(site))),
    };
  };
  return modelOf(regression.draw(ENSEMBLE_SIZE, random));
}

/** The mean and the standard deviation of an even mixture. */
export function pooled(predictions: readonly Prediction[]): Prediction {
  const centre = mean(predictions.map((one) => one.mean));
  const squares = predictions.map(
    ({ mean, deviation }) => deviation * deviation + (mean - centre) * (mean - centre),
  );
  return { mean: centre, deviation: Math.sqrt(mean(squares)) };
}
