import type { Random } from '../../../../numeric/random';
import { beliefPrior } from '../../beliefs/prior';
import type { ProposalRequest } from '../proposer';
import { isInformative } from './round-size';
import { withinConstraints, keyOf } from './constraints';
import { randomSite, repairSite } from './repair';
import { isDiscrete, siteOf, type Axis, type Site } from './surrogate/encoding';
import { untriedChoices } from './untried';

const DRAWS = 40;
/** With many axes, any two random sites are about as far apart, so fewer are drawn to choose from. */
const MOST_COORDINATES = 1600;
const MOST_NEIGHBOURS = 100;
const CHANCE_OF_AN_END = 0.5;
/** A site with an untried choice counts as this many times less crowded. */
const UNTRIED_BONUS = 10;

/** Up to `count` new sites that meet the constraints, are likely to be valid, and are far from all others. */
export async function spreadOut(
  request: ProposalRequest,
  axes: readonly Axis[],
  count: number,
  chanceAt: (site: Site) => number,
): Promise<Site[]> {
  const { state, random } = request;
  const drawsForEach = Math.max(4, Math.min(DRAWS, Math.floor(MOST_COORDINATES / axes.length)));
  const draws = Array.from({ length: drawsForEach * count }, () => ({ site: openingSite(axes, random) }));
  const prior = beliefPrior(state, axes);
  if (prior) draws.push(...prior.draw(DRAWS, random).map((site) => ({ site })));
  const fresh = new Map(draws.map((draw) => [keyOf(request, axes, draw.site), draw]));
  const unseen = [...fresh].flatMap(([key, draw]) => (state.seen.has(key) ? [] : draw));
  const tried = state.candidates
    .slice(-MOST_NEIGHBOURS)
    .filter((candidate) => isInformative(state, candidate))
    .map(({ config }) => siteOf(axes, config));
  const untried = untriedChoices(state, axes);
  const weightAt = (site: Site): number =>
    chanceAt(site) * (untried.some((choices, index) => choices.includes(site[index]!)) ? UNTRIED_BONUS : 1);
  let options = (await withinConstraints(request, axes, unseen)).map(({ site }) => ({
    site,
    weight: weightAt(site),
    crowding: tried.reduce((sum, other) => sum + closeness(axes, site, other), 0),
  }));
  const chosen: Site[] = [];
  while (chosen.length < count && options.length > 0) {
    const best = options
      .map(({ site, crowding, weight }) => ({
        site,
        crowding: crowding || 1,
        weight: weight * (prior?.openingWeightAt(site, chosen.length) ?? 1),
      }))
      .reduce((least, option) =>
        option.crowding * least.weight < least.crowding * option.weight ? option : least,
      );
    chosen.push(best.site);
    options = options
      .filter((option) => option.site !== best.site)
      .map((option) => ({ ...option, crowding: option.crowding + closeness(axes, option.site, best.site) }));
  }
  return chosen;
}

/** A random site. It favours the ends of discrete scales, which show an effect most clearly and are often the best. */
function openingSite(axes: readonly Axis[], random: Random): Site {
  const site = randomSite(axes, random).map((coordinate, index) =>
    hasOwnEnds(axes[index]!) && random() < CHANCE_OF_AN_END ? Math.round(coordinate) : coordinate,
  );
  return repairSite(axes, site, random);
}

/** An axis that is tied to others, as the places in an order are, can't go to an end by itself. */
function hasOwnEnds(axis: Axis): boolean {
  return isDiscrete(axis) && !axis.encoding.whole && !axis.polytope;
}

/** Two sites count as close if they are close overall, or on any one axis. */
function closeness(axes: readonly Axis[], a: Site, b: Site): number {
  let squares = 0;
  let alike = 0;
  axes.forEach((axis, index) => {
    const apart = Math.abs(a[index]! - b[index]!);
    // Distances wrap round on a continuous axis. Otherwise the site furthest from all others would be a corner.
    const around = isDiscrete(axis) ? apart / 2 : Math.min(apart * axis.span, 1 - apart * axis.span);
    const gap = Number.isNaN(apart) ? 0.25 : axis.ordered ? around : Math.min(0.5, apart);
    squares += gap * gap;
    alike += 1 / (gap * gap + 0.01);
  });
  return 1 / (squares / axes.length + 0.001) + alike / axes.length;
}
