import type { Json } from '../../../base/json';
import { exp } from '../../../numeric/elementary';
import type { Random } from '../../../numeric/random';
import { isInRegion, type Belief, type EffectBelief, type Region } from '../../../problem/beliefs';
import { isHigherBetter } from '../../../problem/checking/beliefs';
import type { Problem } from '../../../problem/schema';
import { authorGroupOf, hasResult } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import { randomSite, repairSite } from '../proposers/builtin/repair';
import { siteOf, type Axis, type Site } from '../proposers/builtin/surrogate/encoding';
import { checkedBeliefs } from './check';

/** How the beliefs that have weight steer the built-in search. */
export interface BeliefPrior {
  /** From 0 to 1: the share of its acquisition value that a site keeps, as in πBO. */
  weightAt(site: Site): number;
  /** The same for the site that the opening chooses after `chosen` others in this round. */
  openingWeightAt(site: Site, chosen: number): number;
  /** Random sites that mostly agree with the beliefs, which plain draws seldom do if there are many. */
  draw(count: number, random: Random): Site[];
}

type Direction = Extract<Belief, { type: 'raises' | 'lowers' }>;

/** From 0 to 1: how far a site goes against a belief. */
type Breach = (site: Site) => number;

/** A site that goes against a belief of full weight keeps e to the minus this of its acquisition value. */
const STRENGTH = 3;
/**
 * The strength for each of a run's first candidates. Two follow the beliefs, and two keep away from those, which puts
 * the beliefs to a first test. The next ones follow them as far as that test has left them any weight.
 */
const OPENING_STRENGTHS = [16, 8, 0, 0, 8, 5, 3];
const FIRST_TEST = 4;
/** A rule for what fails counts for more, since a failure says nothing about the objectives. */
const RULE_FACTOR = 2;
/** An effect often levels off or turns before the end of a range, so this share of the range counts as equally good. */
const FREE_SHARE = 1 / 3;
const DRAWING_MOVES = 3;

/** It is null if no belief has weight, and the search then runs as if none had been stated. */
export function beliefPrior(state: RunState, axes: readonly Axis[]): BeliefPrior | null {
  const weighty = checkedBeliefs(state).filter(({ weight }) => weight > 0);
  const terms = weighty
    .filter((one) => !weighty.some((other) => isTradeOff(one.belief, other.belief, state.problem)))
    .map(({ belief, weight }) => {
      if (belief.type === 'fails') {
        const tests = belief.conditions.map((region) => regionTest(region, axes));
        const breach: Breach = (site) => Number(tests.every((isInside) => isInside(site)));
        return { isRule: true, weight: RULE_FACTOR * weight, breach };
      }
      // What is good for one objective may be bad for the others.
      const scope = belief.objective === undefined ? 1 : Math.sqrt(state.problem.objectives.length);
      return { isRule: false, weight: weight / scope, breach: breachOf(belief, state.problem, axes) };
    });
  if (terms.length === 0) return null;
  const rules = terms.filter(({ isRule }) => isRule);
  const penaltyAt = (site: Site, among = terms): number =>
    among.reduce((total, { weight, breach }) => total + weight * breach(site), 0);
  // A model's candidates take up these first places too, or else a model that is wrong would choose the whole opening.
  const earlier = state.candidates.filter(({ author }) =>
    ['builtin', 'model'].includes(authorGroupOf(author)),
  ).length;
  const isTested = state.candidates.filter(hasResult).length >= FIRST_TEST;
  const strengths = isTested ? OPENING_STRENGTHS : OPENING_STRENGTHS.slice(0, FIRST_TEST);
  return {
    weightAt: (site) => exp(-STRENGTH * penaltyAt(site)),
    openingWeightAt: (site, chosen) =>
      exp(-(strengths[earlier + chosen] ?? 0) * penaltyAt(site) - STRENGTH * penaltyAt(site, rules)),
    draw: (count, random) =>
      Array.from({ length: count }, () => {
        let site = randomSite(axes, random);
        for (let move = 0; move < DRAWING_MOVES * axes.length; move++) {
          const next = repairSite(axes, site.with(move % axes.length, NaN), random);
          if (penaltyAt(next) < penaltyAt(site)) site = next;
        }
        return site;
      }),
  };
}

/** The most candidates that a round of the opening may have, so that the rest can wait for the beliefs' first test. */
export function roomBeforeFirstTest(state: RunState): number {
  const isWaiting =
    state.candidates.length < FIRST_TEST &&
    checkedBeliefs(state).some(({ belief }) => belief.type !== 'fails');
  return isWaiting ? FIRST_TEST : Infinity;
}

/** A parameter that helps one objective and harms another spans the front, so no end of its range is favoured. */
function isTradeOff(one: Belief, other: Belief, problem: Problem): boolean {
  if (!isDirection(one) || !isDirection(other) || one.parameter !== other.parameter) return false;
  return favoursHigher(one, problem) !== favoursHigher(other, problem);
}

function isDirection(belief: Belief): belief is Direction {
  return belief.type === 'raises' || belief.type === 'lowers';
}

function favoursHigher({ type, objective }: Direction, problem: Problem): boolean {
  return (type === 'raises') === isHigherBetter(objective, problem);
}

/** An inactive parameter neither follows a belief nor goes against it. */
function breachOf(belief: EffectBelief, problem: Problem, axes: readonly Axis[]): Breach {
  const index = axes.findIndex(({ name }) => name === belief.parameter);
  if (belief.type === 'promising') {
    const isInside = regionTest(belief, axes);
    return (site) => (Number.isNaN(site[index]) ? 0.5 : Number(!isInside(site)));
  }
  const higherIsBetter = favoursHigher(belief, problem);
  const { ordered, scale } = axes[index]!;
  return (site) => {
    const coordinate = site[index]!;
    if (Number.isNaN(coordinate)) return 0.5;
    const height = ordered ? coordinate : Number(scale.valueAtLevel(coordinate) === true);
    return Math.max(0, ((higherIsBetter ? 1 - height : height) - FREE_SHARE) / (1 - FREE_SHARE));
  };
}

function regionTest(region: Region, axes: readonly Axis[]): (site: Site) => boolean {
  const index = axes.findIndex(({ name }) => name === region.parameter);
  const { name, ordered, scale, first, span } = axes[index]!;
  const at = (value: Json): number => siteOf(axes, { [name]: value })[index]!;
  if (region.choices) {
    const among = region.choices.map(at);
    return (site) => among.includes(site[index]!);
  }
  return (site) => {
    const coordinate = site[index]!;
    if (Number.isNaN(coordinate)) return false;
    const value = ordered ? scale.valueAt(first + coordinate * span) : scale.valueAtLevel(coordinate);
    return isInRegion(region, { [name]: value });
  };
}
