import { normal, type Random } from '../../../../numeric/random';
import { repairSite, closestCoordinate, type Axis, type Site } from './surrogate/encoding';

/** A random site near `from`. A few axes change, and an ordered one moves by about `radius`. */
export function neighbourOf(axes: readonly Axis[], from: Site, radius: number, random: Random): Site {
  const free = axes.flatMap((axis, index) => (axis.levels > 1 && !Number.isNaN(from[index]) ? index : []));
  const forcedAxis = free[Math.floor(random() * free.length)];
  const share = random() < 0.5 ? 0.5 / free.length : Math.min(0.8, 8 / free.length);
  const site = [...from];
  for (const index of free) {
    const axis = axes[index]!;
    const forced = index === forcedAxis;
    if (!forced && random() >= (axis.ordered ? share : share * radius)) continue;
    site[index] = axis.ordered
      ? perturb(axis, from[index]!, radius * normal(random), forced)
      : (from[index]! + 1 + Math.floor(random() * (axis.levels - 1))) % axis.levels;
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
