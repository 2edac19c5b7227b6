import { exp, pow } from '../../../../../numeric/elementary';
import { sample, type Random } from '../../../../../numeric/random';
import type { Point } from '../../../../../pareto/dominance';
import { isInside } from '../../../../../pareto/hypervolume';
import { fromPoint, toPoint, type Values } from '../../../../../problem/objectives';
import type { ValidCandidate } from '../../../../../run/candidate';
import { candidateById } from '../../../../../run/state/candidates';
import type { RunState } from '../../../../../run/state/state';
import { beliefPrior } from '../../../beliefs/prior';
import { guidanceOf } from '../../../state/state';
import { undominatedRegion, subtractPoint, type Box } from '../boxes';
import { expectedImprovement } from '../improvement';
import { isDiscrete, siteOf, type Axis, type Site } from './encoding';
import { fitFeasibility } from './feasibility';
import { measuredSite, resultsToLearnFrom } from './objective/lessons';
import { fitObjective, type ObjectiveModel } from './objective/model';
import { distanceModel } from './objective/target';
import { LARGEST_EXACT_SET } from './regression';
import { fitRequirements, type RequirementForecast, type RequirementModel } from './requirements';
import { referenceFor, referenceForAim, scaled, scaleOf, unscaled, type Scale } from './scales';
import { scatterIn } from './scatter';
import { measuredPoint, wholeTrainingSet } from './training';

export interface Forecast {
  /** The predicted median of each objective, in its own units. */
  readonly objectives: Values;
  /** The ends of each objective's 80% interval. */
  readonly interval: { readonly best: Values; readonly worst: Values };
  /** The chance of being valid. Null while nothing has failed. */
  readonly chance: number | null;
  /** Null if the problem has no requirements. */
  readonly requirements: RequirementForecast | null;
}

/** What the run's results say about configs that it has not measured, whoever proposes them. */
export interface Surrogate {
  /**
   * The acquisition value of a site: its expected gain in hypervolume, discounted by its risks of failing and
   * of missing a requirement. If that is no more than `toBeat`, any number up to `toBeat` may be returned, which
   * saves time.
   */
  acquisition(site: Site, toBeat?: number): number;
  forecast(site: Site): Forecast;
  /** The surrogate after observing its own forecast at the site, so that the rest of a batch goes elsewhere. */
  assuming(site: Site): Surrogate;
}

const LARGEST_FRONT = 1000;
const MOST_PENDING = 64;
/** This tiny weight on uncertainty breaks ties where no gain is expected anywhere. */
const EXPLORATION_WEIGHT = 1e-30;
/** The exponent on the chance of being valid. It is above 1 because a failure says nothing about the objectives. */
const RISK_AVERSION = 1.5;
const EDGE_AVERSION = 0.3;
/** Four fifths of a normal distribution lie within this many deviations of its mean. */
const INTERVAL_DEVIATIONS = 1.2816;

/** The run must have a result to learn from, which `hasLessons` tells. */
export function fitSurrogate(state: RunState, axes: readonly Axis[], random: Random): Surrogate {
  const { objectives, reference: given } = state.problem;
  const valid = resultsToLearnFrom(state, axes);
  const having =
    (axis: number) =>
    (one: ValidCandidate): boolean =>
      !Number.isNaN(one.point[axis]);
  const scales = objectives.map((_, axis) =>
    scaleOf(valid.filter(having(axis)).map((one) => measuredPoint(state, one)[axis]!)),
  );
  const rescale = (point: Point): Point => point.map((value, axis) => scaled(scales[axis]!, value));

  const training = wholeTrainingSet(state, valid, random);
  const siteFor = (one: ValidCandidate): Site => measuredSite(state.problem.parameters, axes, one);
  const sites = training.map(siteFor);
  const whole = training.filter(({ point }) => !point.some(Number.isNaN));
  const points = whole.map((one) => rescale(measuredPoint(state, one)));
  const fitted = scales.map((scale, axis) => {
    const known = training.filter(having(axis));
    const knownSites = known.length === sites.length ? sites : known.map(siteFor);
    const objective = objectives[axis]!;
    const fit = (numbers: readonly number[], on: Scale): ObjectiveModel => {
      const values = Float64Array.from(numbers, (number) => scaled(on, number));
      const scatter = scatterIn(state, known, objective.name, on);
      return fitObjective(axes, { sites: knownSites, values, scatter }, on, random);
    };
    if (objective.goal !== 'target')
      return fit(
        known.map((one) => measuredPoint(state, one)[axis]!),
        scale,
      );
    const numbers = known.map((one) => (one.errors ? one.means : one.objectives)[objective.name]!);
    const number = scaleOf(numbers);
    return distanceModel(fit(numbers, number), objective.target ?? 0, { number, distance: scale });
  });
  const chanceAt = fitFeasibility(state, axes, sites.slice(0, LARGEST_EXACT_SET), random);
  const requirements = fitRequirements(state, axes, whole, { scales, models: fitted });

  const front = sample(state.front, LARGEST_FRONT, random).map(({ point }) => rescale(point));
  const rescaleReference = (point: Point): Point =>
    scales.map(({ best, half }, axis) => Math.min(1e3, (point[axis]! / 2 - best / 2) / half));
  const stated = toPoint(objectives, given?.point ?? {});
  // The problem's reference point is used only once a member is inside it. Until then all gains would be zero.
  const usual = state.front.some(({ point }) => isInside(point, stated))
    ? rescaleReference(stated).map((value) => value || 1)
    : referenceFor(front, points, random);
  const { aim, declined } = guidanceOf(state);
  const reference =
    aim && front.length > 0
      ? referenceForAim(rescaleReference(toPoint(objectives, aim)), usual, front)
      : usual;
  const floor = scales.map((scale, axis) =>
    objectives.length > 1 || objectives[axis]!.goal === 'target' ? scale.floor : -Infinity,
  );
  const prior = beliefPrior(state, axes);

  const build = (
    models: readonly ObjectiveModel[],
    required: RequirementModel,
    region: readonly Box[],
  ): Surrogate => {
    const gainOf = expectedImprovement(region, models);
    const pointAt = (site: Site, deviations = 0): Point =>
      models.map((model, axis) => Math.max(floor[axis]!, model.valueAt(site, deviations)));
    return {
      acquisition(site, toBeat = 0) {
        const predictions = models.map((model) => model.predictionsAt(site));
        const gain = predictions.reduce(
          (sum, [first]) => sum + EXPLORATION_WEIGHT * first!.deviation,
          gainOf(predictions),
        );
        const discounted = gain * edgeDiscount(axes, site) * (prior?.weightAt(site) ?? 1);
        if (discounted <= toBeat) return discounted;
        const eligible = discounted * required.chanceAt(site, toBeat / discounted);
        return eligible <= toBeat ? eligible : eligible * pow(chanceAt(site), RISK_AVERSION);
      },
      forecast(site) {
        const valuesAt = (deviations: number): Values =>
          fromPoint(
            objectives,
            pointAt(site, deviations).map((value, axis) => unscaled(scales[axis]!, value)),
          );
        const chance = state.failed.length > 0 ? chanceAt(site) : null;
        return {
          objectives: valuesAt(0),
          interval: { best: valuesAt(-INTERVAL_DEVIATIONS), worst: valuesAt(INTERVAL_DEVIATIONS) },
          chance,
          requirements: state.problem.requirements?.length ? required.forecast(site) : null,
        };
      },
      assuming: (site) =>
        build(
          models.map((model) => model.assuming(site)),
          required.assuming(site),
          required.expectsToMeet(site) ? subtractPoint(region, pointAt(site), random) : region,
        ),
    };
  };
  // Declined and pending candidates count as measured, so that their neighbours are not proposed too.
  return [...declined, ...[...state.unsettled].slice(-MOST_PENDING)].reduce(
    (rest, id) => rest.assuming(siteOf(axes, candidateById(state, id)?.config ?? {})),
    build(fitted, requirements, undominatedRegion(front, floor, reference, random)),
  );
}

/**
 * Discounts sites near the bounds of continuous axes. A Gaussian process is least sure there, and would otherwise spend the budget
 * in corners, where a result says least about the rest of the space. The best value of a discrete axis is often
 * at an end, and most shares of a mixture are near 0, so those are not discounted.
 */
function edgeDiscount(axes: readonly Axis[], site: Site): number {
  let nearness = 0;
  for (let index = 0; index < axes.length; index++) {
    const square = (2 * site[index]! - 1) * (2 * site[index]! - 1);
    if (!isDiscrete(axes[index]!) && !axes[index]!.polytope && !Number.isNaN(square))
      nearness += square * square;
  }
  return exp(-EDGE_AVERSION * nearness);
}
