import { normal, sample, type Random } from '../../../../numeric/random';
import { repairSite } from './repair';
import { closestCoordinate, coordinatesOf, valueAt, type Axis, type Site } from './surrogate/encoding';

/** Under a linear constraint, a move is this often a trade with one other axis. Otherwise all others make room. */
const CHANCE_OF_A_TRADE = 0.5;

/**
 * A random site near `from`. A few axes change, and an ordered one moves by about `radius`. An order or a subset
 * changes as a whole.
 */
export function neighbourOf(axes: readonly Axis[], from: Site, radius: number, random: Random): Site {
  const free = axes.flatMap((axis, index) => (axis.levels > 1 && !Number.isNaN(from[index]) ? index : []));
  const forcedAxis = free[Math.floor(random() * free.length)];
  const share = random() < 0.5 ? 0.5 / free.length : Math.min(0.8, 8 / free.length);
  const site = [...from];
  for (const index of free) {
    const axis = axes[index]!;
    const forced = index === forcedAxis;
    const { whole } = axis.encoding;
    if (!forced && random() >= (axis.ordered && !whole ? share : share * radius)) continue;
    if (whole) {
      const start = index - axis.part;
      const parts = coordinatesOf(axes, start, whole.neighbour(valueAt(axes, site, start), random));
      site.splice(start, parts.length, ...parts);
      continue;
    }
    site[index] = axis.ordered
      ? perturb(axis, from[index]!, radius * normal(random), forced)
      : (from[index]! + 1 + Math.floor(random() * (axis.levels - 1))) % axis.levels;
  }
  if (forcedAxis !== undefined && axes[forcedAxis]!.polytope && random() < CHANCE_OF_A_TRADE) {
    const partners = free.filter(
      (index) => index !== forcedAxis && axes[index]!.polytope && axes[index]!.ordered,
    );
    const move = site[forcedAxis]! - from[forcedAxis]!;
    for (const index of sample(partners, 1, random))
      site[index] = closestCoordinate(axes[index]!, site[index]! - move);
  }
  return repairSite(axes, site, random);
}

/** A forced move doubles until it reaches another value. At a bound, it goes the other way. */
function perturb(axis: Axis, from: number, move: number, forced: boolean): number {
  let to = closestCoordinate(axis, from + move);
  if (!forced) return to;
  let stride = (from <= 0 && move < 0) || (from >= 1 && move > 0) ? -move : move;
  for (let tries = 0; to === from && tries < 16; tries++, stride *= 2)
    to = closestCoordinate(axis, from + stride);
  return to;
}

/** A site between two others, or a little past one. Good configs tend to lie along lines. */
export function crossover(axes: readonly Axis[], a: Site, b: Site, random: Random): Site {
  const share = 1.5 * random() - 0.25;
  const site = axes.map((axis, index) => {
    const between = a[index]! + share * (b[index]! - a[index]!);
    if (axis.ordered && !Number.isNaN(between)) return closestCoordinate(axis, between);
    return random() < share ? b[index]! : a[index]!;
  });
  return repairSite(axes, site, random);
}
