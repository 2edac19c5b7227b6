import { log } from '../../../../../numeric/elementary';
import { cumulative } from '../../../../../numeric/gaussian';
import { median } from '../../../../../numeric/statistics';
import type { ValidCandidate } from '../../../../../run/candidate';
import type { RunState } from '../../../../../run/state/state';
import type { Axis, Site } from './encoding';
import { measuredSite } from './objective/lessons';
import type { ObjectiveModel } from './objective/model';
import type { Ranking } from './objective/ranking';
import { fitRegression, type Regression } from './regression';
import { requiredNumbers, type RequiredNumber } from './required-numbers';
import { scaled, scaleOf, type Scale } from './scales';
import { scatterIn } from './scatter';
import { warped } from './objective/warp';

export interface RequirementForecast {
  /** The chance of meeting all the requirements. */
  readonly chance: number;
  /** The required number that is likeliest to miss, or null if none can be named. */
  readonly riskiest: string | null;
}

/** What the run's results say about whether a config meets the requirements. */
export interface RequirementModel {
  /** The chance of meeting all. If it is no more than `toBeat`, any number up to `toBeat` may be returned. */
  chanceAt(site: Site, toBeat?: number): number;
  forecast(site: Site): RequirementForecast;
  /** Whether the predicted median of every required number is within its limits. */
  expectsToMeet(site: Site): boolean;
  /** The model after observing its own forecast at the site. */
  assuming(site: Site): RequirementModel;
}

/** The regression of one required number, and its limits in the units of the posterior. */
interface LimitedRegression extends Pick<Regression, 'posterior'> {
  readonly name: string | null;
  readonly low: number;
  readonly high: number;
}

/** Past this many deviations, the chance of a value falls off more slowly than the normal distribution says. */
const HEAVY_TAIL = 3;
/** A positive number is modelled by its logarithm once a value is this many times its median or its upper limit. */
const LONG_TAIL = 5;

/** `fitted` has the scale and the model of each objective, which a requirement on that objective reuses. */
export function fitRequirements(
  state: RunState,
  axes: readonly Axis[],
  training: readonly ValidCandidate[],
  fitted: { readonly scales: readonly Scale[]; readonly models: readonly ObjectiveModel[] },
): RequirementModel {
  const { objectives, requirements = [] } = state.problem;
  const sites = training.map((one) => measuredSite(state.problem.parameters, axes, one));
  return modelOf(
    requiredNumbers(requirements, training).map((given) => {
      const axis = objectives.findIndex(({ name }) => name === given.name);
      const higherIsBetter = axis >= 0 ? objectives[axis]!.goal === 'max' : given.max === Infinity;
      const oriented = higherIsBetter ? negated : (number: RequiredNumber) => number;
      const own = fitted.scales[axis];
      const model = fitted.models[axis];
      if (own && model?.regression && own.half < Infinity)
        return limited(oriented(given), own, model.regression, model.ranking);
      const isLogged = hasLongTail(given);
      const number = oriented(isLogged ? logarithmic(given) : given);
      const scale = scaleFor(number);
      const values = Float64Array.from(number.values, (value) => scaled(scale, value));
      // A scatter is in the number's own units. Without one, the kernel's noise term stands for the noise.
      const scatter =
        isLogged || number.name === null ? undefined : scatterIn(state, training, number.name, scale);
      return limited(number, scale, fitRegression(axes, sites, values, scatter));
    }),
  );
}

/**
 * A latency can be a thousand times its limit. The regression's own warp is too weak to resolve the small values
 * then, although they are the ones that decide.
 */
function hasLongTail({ values, max }: RequiredNumber): boolean {
  const least = Math.min(...values);
  return (
    least > 0 && max > 0 && Math.max(...values) > LONG_TAIL * Math.max(least, Math.min(median(values), max))
  );
}

function logarithmic({ name, min, max, values }: RequiredNumber): RequiredNumber {
  return { name, min: log(Math.max(0, min)), max: log(max), values: values.map((value) => log(value)) };
}

function negated({ name, min, max, values }: RequiredNumber): RequiredNumber {
  return { name, min: -max, max: -min, values: values.map((value) => -value) };
}

/** A scale that caps no value below the upper limit. A number that has never changed is scaled by its miss. */
function scaleFor({ min, max, values }: RequiredNumber): Scale {
  const scale = scaleOf(values);
  const { best } = scale;
  if (scale.half === Infinity) return { ...scale, half: Math.max(min - best, best - max, 0) / 2 || 1 };
  const whole = Math.max(...values) / 2 - best / 2;
  return { ...scale, half: Math.max(scale.half, Math.min(whole, max - best)) };
}

function limited(
  { name, min, max }: RequiredNumber,
  { best, half }: Scale,
  { posterior, bend, centre }: Regression,
  ranking?: Ranking,
): LimitedRegression {
  // A warp has a bound just past the values seen, and a limit may lie beyond it. So it is continued in a straight line.
  const levelOf = (limit: number): number => {
    const value = (limit / 2 - best / 2) / half;
    const y = ranking ? ranking.ranked(value) : value;
    return (y < 0 ? y : y > 1 ? warped(1, bend) + (y - 1) / (1 + bend) : warped(y, bend)) - centre;
  };
  return { name, posterior, low: levelOf(min), high: levelOf(max) };
}

function modelOf(regressions: readonly LimitedRegression[]): RequirementModel {
  return {
    chanceAt(site, toBeat = 0) {
      let chance = 1;
      for (const regression of regressions) if (chance > toBeat) chance *= chanceWithin(regression, site);
      return chance;
    },
    forecast(site) {
      const chances = regressions.map((regression) => chanceWithin(regression, site));
      return {
        chance: chances.reduce((product, chance) => product * chance, 1),
        riskiest: regressions[chances.indexOf(Math.min(...chances))]?.name ?? null,
      };
    },
    expectsToMeet: (site) =>
      regressions.every(({ posterior, low, high }) => {
        const { mean } = posterior.at(site);
        return mean >= low && mean <= high;
      }),
    assuming: (site) =>
      modelOf(regressions.map((each) => ({ ...each, posterior: each.posterior.assuming(site) }))),
  };
}

/** Limits that leave no room, as in "x = 3", are widened a little, so that the search is still drawn to them. */
function chanceWithin({ posterior, low, high }: LimitedRegression, site: Site): number {
  const { mean, deviation } = posterior.at(site);
  const [aboveLow, belowHigh] = [(mean - low) / deviation, (high - mean) / deviation];
  const nearer = Math.min(aboveLow, belowHigh);
  const further = Math.max(aboveLow, belowHigh, 1e-3 - nearer);
  return Math.max(0, chanceBelow(nearer) - chanceBelow(-further));
}

/** The heavy tail keeps the chances apart, and above zero, where every config is far from meeting a limit. */
function chanceBelow(z: number): number {
  if (z === -Infinity) return 0;
  return z > 8 ? 1 : cumulative(z < -HEAVY_TAIL ? -HEAVY_TAIL - log(1 - z - HEAVY_TAIL) : z);
}
