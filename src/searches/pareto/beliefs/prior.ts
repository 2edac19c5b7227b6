import type { Json } from '../../../base/json';
import { exp } from '../../../numeric/elementary';
import type { Random } from '../../../numeric/random';
import { isInRegion, type EffectBelief, type Region } from '../../../problem/beliefs';
import type { Problem } from '../../../problem/schema';
import { authorGroupOf } from '../../../run/candidate';
import type { RunState } from '../../../run/state/state';
import {
  randomSite,
  repairSite,
  siteOf,
  type Axis,
  type Site,
} from '../proposers/builtin/surrogate/encoding';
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

/** From 0 to 1: how far a site goes against a belief. */
type Breach = (site: Site) => number;

/** A site that goes against a belief of full weight keeps e to the minus this of its acquisition value. */
const STRENGTH = 3;
/**
 * The strength for each of a run's first candidates. The first follows all beliefs, and the next ones fewer and fewer.
 * The rest of the opening keeps away from these, which puts the beliefs to the test.
 */
const OPENING_STRENGTHS = [16, 8, 3];
/** A rule for what fails counts for more, since a failure says nothing about the objectives. */
const RULE_FACTOR = 2;
/** An effect often levels off or turns before the end of a range, so this share of the range counts as equally good. */
const FREE_SHARE = 1 / 3;
const DRAWING_MOVES = 3;

/** It is null if no belief has weight, and the search then runs as if none had been stated. */
export function beliefPrior(state: RunState, axes: readonly Axis[]): BeliefPrior | null {
  const terms = checkedBeliefs(state)
    .filter(({ weight }) => weight > 0)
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
  return {
    weightAt: (site) => exp(-STRENGTH * penaltyAt(site)),
    openingWeightAt: (site, chosen) =>
      exp(-(OPENING_STRENGTHS[earlier + chosen] ?? 0) * penaltyAt(site) - STRENGTH * penaltyAt(site, rules)),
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

/** An inactive parameter neither follows a belief nor goes against it. */
function breachOf(belief: EffectBelief, { objectives }: Problem, axes: readonly Axis[]): Breach {
  const index = axes.findIndex(({ name }) => name === belief.parameter);
  if (belief.type === 'promising') {
    const isInside = regionTest(belief, axes);
    return (site) => (Number.isNaN(site[index]) ? 0.5 : Number(!isInside(site)));
  }
  const goal = objectives.find(({ name }) => name === belief.objective)?.goal;
  const higherIsBetter = (belief.type === 'raises') === (goal === 'max');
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
