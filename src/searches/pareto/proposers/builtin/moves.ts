import { normal, type Random } from '../../../../numeric/random';
import { settled, snapped, type Axis, type Site } from './surrogate/encoding';

/** A site near another. A few axes change, the ordered ones by about `reach`, and bounds are easy to hit. */
export function moved(axes: readonly Axis[], from: Site, reach: number, random: Random): Site {
  const free = axes.flatMap((axis, index) => (axis.levels > 1 && !Number.isNaN(from[index]) ? index : []));
  const surely = free[Math.floor(random() * free.length)];
  const share = random() < 0.5 ? 0.5 / free.length : Math.min(0.8, 8 / free.length);
  const site = [...from];
  for (const index of free) {
    const axis = axes[index]!;
    const forced = index === surely;
    if (!forced && random() >= (axis.ordered ? share : share * reach)) continue;
    site[index] = axis.ordered
      ? stepped(axis, from[index]!, reach * normal(random), forced)
      : (from[index]! + 1 + Math.floor(random() * (axis.levels - 1))) % axis.levels;
  }
  return settled(axes, site, random);
}

/** A forced step grows until it reaches another value, and turns round at a bound. */
function stepped(axis: Axis, from: number, step: number, forced: boolean): number {
  let to = snapped(axis, from + step);
  if (!forced) return to;
  let stride = (from <= 0 && step < 0) || (from >= 1 && step > 0) ? -step : step;
  for (let tries = 0; to === from && tries < 16; tries++, stride *= 2) to = snapped(axis, from + stride);
  return to;
}

/** A site between two others, or a little past one. Good configs tend to lie along lines. */
export function blended(axes: readonly Axis[], a: Site, b: Site, random: Random): Site {
  const share = 1.5 * random() - 0.25;
  const site = axes.map((axis, index) => {
    const between = a[index]! + share * (b[index]! - a[index]!);
    if (axis.ordered && !Number.isNaN(between)) return snapped(axis, between);
    return random() < share ? b[index]! : a[index]!;
  });
  return settled(axes, site, random);
}
