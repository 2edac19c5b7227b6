import { exp, pow } from '../../../../../numeric/elementary';
import { sample, type Random } from '../../../../../numeric/random';
import type { Point } from '../../../../../pareto/dominance';
import { isInside } from '../../../../../pareto/hypervolume';
import { fromPoint, toPoint, type Values } from '../../../../../problem/objectives';
import { isValid } from '../../../../../run/candidate';
import { candidateById } from '../../../../../run/state/candidates';
import type { RunState } from '../../../../../run/state/state';
import { guidanceOf } from '../../../state/state';
import { openRegion, without, type Box } from '../boxes';
import { expectedImprovement } from '../improvement';
import { siteOf, type Axis, type Site } from './encoding';
import { fitFeasibility } from './feasibility';
import type { Belief } from './posterior';
import { fitRegression, type Regression } from './regression';
import { referenceFor, referenceForAim, scaled, scaleOf, unscaled } from './scales';
import { trainingSet } from './training';
import { unwarped } from './warp';

export interface Forecast {
  /** The median of the belief about each objective, in its own units. */
  readonly objectives: Values;
  /** The chance of being valid. Null while nothing has failed. */
  readonly chance: number | null;
}

/** What the run's results say about configs that it has not measured, whoever proposes them. */
export interface Surrogate {
  /**
   * How much a site is worth measuring: its expected gain in hypervolume, discounted by its risk of failing.
   * For a site that is worth no more than `toBeat`, any number up to that may come back.
   */
  worth(site: Site, toBeat?: number): number;
  forecast(site: Site): Forecast;
  /** As if the site had given what is expected of it, so that the rest of a batch goes elsewhere. */
  expecting(site: Site): Surrogate;
}

const LARGEST_TRAINING_SET = 160;
const LARGEST_FRONT = 1000;
const MOST_PENDING = 64;
/** Where no gain is in sight, the site about which least is known wins. */
const CURIOSITY = 1e-30;
/** Above 1, because a failure also teaches nothing about the objectives. */
const RISK_AVERSION = 1.5;
const EDGE_AVERSION = 0.3;

/** The run must have a valid candidate. */
export function fitSurrogate(state: RunState, axes: readonly Axis[], random: Random): Surrogate {
  const { objectives, reference: given } = state.problem;
  const valid = state.candidates.filter(isValid);
  const scales = objectives.map((_, axis) => scaleOf(valid.map(({ point }) => point[axis]!)));
  const rescale = (point: Point): Point => point.map((value, axis) => scaled(scales[axis]!, value));

  const training = trainingSet(valid, state.front, LARGEST_TRAINING_SET, random);
  const sites = training.map(({ config }) => siteOf(axes, config));
  const points = training.map(({ point }) => rescale(point));
  const regressions = scales.map((_, axis) =>
    fitRegression(
      axes,
      sites,
      Float64Array.from(points, (point) => point[axis]!),
    ),
  );
  const chanceAt = fitFeasibility(state, axes, sites, random);

  const front = sample(state.front, LARGEST_FRONT, random).map(({ point }) => rescale(point));
  const beyond = (point: Point): Point =>
    scales.map(({ best, half }, axis) => Math.min(1e3, (point[axis]! / 2 - best / 2) / half));
  const stated = toPoint(objectives, given?.point ?? {});
  // Until something is inside the problem's reference point, it gives the search no slope to follow.
  const usual = state.front.some(({ point }) => isInside(point, stated))
    ? beyond(stated).map((value) => value || 1)
    : referenceFor(front, points, random);
  const { aim, declined } = guidanceOf(state);
  const reference = aim ? referenceForAim(beyond(toPoint(objectives, aim)), usual, front) : usual;
  const floor = scales.map((scale) => (objectives.length > 1 ? scale.floor : -Infinity));

  const build = (models: readonly Regression[], region: readonly Box[]): Surrogate => {
    const bends = models.map((model) => model.bend);
    const gainOf = expectedImprovement(region, bends);
    const beliefsAt = (site: Site): Belief[] =>
      models.map(({ posterior, centre }) => {
        const { mean, deviation } = posterior.at(site);
        return { mean: mean + centre, deviation };
      });
    const pointAt = (site: Site): Point =>
      beliefsAt(site).map(({ mean }, axis) => Math.max(floor[axis]!, unwarped(mean, bends[axis]!)));
    return {
      worth(site, toBeat = 0) {
        const beliefs = beliefsAt(site);
        const gain = beliefs.reduce((sum, { deviation }) => sum + CURIOSITY * deviation, gainOf(beliefs));
        const inner = gain * edgeDiscount(axes, site);
        return inner <= toBeat ? inner : inner * pow(chanceAt(site), RISK_AVERSION);
      },
      forecast(site) {
        const point = pointAt(site).map((value, axis) => unscaled(scales[axis]!, value));
        const chance = state.failed.length > 0 ? chanceAt(site) : null;
        return { objectives: fromPoint(objectives, point), chance };
      },
      expecting: (site) =>
        build(
          models.map((model) => ({ ...model, posterior: model.posterior.expecting(site) })),
          without(region, pointAt(site), random),
        ),
    };
  };
  // What was declined or is being measured counts as known, so that its neighbours are not offered too.
  return [...declined, ...[...state.unsettled].slice(-MOST_PENDING)].reduce(
    (rest, id) => rest.expecting(siteOf(axes, candidateById(state, id)?.config ?? {})),
    build(regressions, openRegion(front, floor, reference, random)),
  );
}

/**
 * A Gaussian process is least sure at the bounds, and would spend the budget in corners, where a result
 * says least about the rest. With this discount, a parameter goes to a bound only for a reason.
 */
function edgeDiscount(axes: readonly Axis[], site: Site): number {
  let edginess = 0;
  for (let index = 0; index < axes.length; index++) {
    const square = (2 * site[index]! - 1) * (2 * site[index]! - 1);
    if (axes[index]!.ordered && !Number.isNaN(square)) edginess += square * square;
  }
  return exp(-EDGE_AVERSION * edginess);
}
