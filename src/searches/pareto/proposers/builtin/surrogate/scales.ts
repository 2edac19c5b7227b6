import type { Random } from '../../../../../numeric/random';
import { median } from '../../../../../numeric/statistics';
import { boundsOf, type Point } from '../../../../../pareto/dominance';

/** Maps an objective onto 0 (the best value so far) to 1 (the worst that is no outlier). */
export interface Scale {
  readonly best: number;
  /** Half the range, since the whole of it can overflow. */
  readonly half: number;
  /** The scaled value that the objective is taken never to pass. */
  readonly floor: number;
}

/** A value is an outlier when it is this many times further from the best than the upper quartile is. */
const OUTLIER_FACTOR = 100;
const FAR_REFERENCE_SHARE = 0.5;
const FURTHEST_REFERENCE = 2;

export function scaleOf(values: readonly number[]): Scale {
  const sorted = Float64Array.from(values).sort();
  const best = sorted[0]!;
  const whole = sorted.at(-1)! / 2 - best / 2;
  const quartile = sorted[Math.floor(0.75 * (sorted.length - 1))]! / 2 - best / 2;
  const rounding = Math.abs(best) * 1e-13;
  if (whole <= rounding) return { best, half: Infinity, floor: -Infinity };
  const half =
    quartile > Math.max(rounding, whole * 1e-15) ? Math.min(whole, OUTLIER_FACTOR * quartile) : whole;
  // Errors, costs and times end at zero, so an objective that was never negative gets a floor there. Without it the
  // surrogate keeps looking for less. The floor goes as soon as a negative value is measured.
  return { best, half, floor: best >= 0 ? Math.min(-1e-9, -best / 2 / half) : -Infinity };
}

export function scaled({ best, half }: Scale, value: number): number {
  return Math.min(1, (value / 2 - best / 2) / half);
}

export function unscaled({ best, half, floor }: Scale, value: number): number {
  if (half === Infinity) return best;
  return value <= floor ? 0 : 2 * (best / 2 + value * half);
}

/** How far past the nearest member of the front a reference lies while the aim is out of reach. */
const AIM_MARGIN = 0.05;

/**
 * The scaled reference point for an aim, which is NaN in the objectives that it leaves open. Only gains inside
 * the point count. While no member of the front is inside, the point is moved to just past the nearest member, so
 * that some gain is within reach.
 */
export function referenceForAim(aim: Point, usual: Point, front: readonly Point[]): Point {
  const excess = Math.min(
    ...front.map((point) =>
      Math.max(...point.map((value, axis) => (Number.isNaN(aim[axis]) ? -Infinity : value - aim[axis]!))),
    ),
  );
  return aim.map((limit, axis) =>
    Number.isNaN(limit) ? usual[axis]! : limit + (excess >= 0 ? excess + AIM_MARGIN : 0),
  );
}

/**
 * A scaled reference point for a problem that has none. It lies past the front's worst values by a share of the
 * front's extent, or of the median value if the front is small. A near reference fills gaps in the front and a
 * far one extends it, so each round picks one at random. With an empty front it is as far as it can be, so that
 * every config gains about as much, and the chance of meeting the requirements decides.
 */
export function referenceFor(front: readonly Point[], points: readonly Point[], random: Random): Point {
  if (front.length === 0) return points[0]!.map(() => FURTHEST_REFERENCE);
  const stretch = random() < FAR_REFERENCE_SHARE ? 3 : 1;
  return boundsOf(front).high.map((worst, axis) => {
    const typical = median(points.map((point) => point[axis]!)) || 1;
    return Math.min(FURTHEST_REFERENCE, stretch * (worst + Math.max(worst / 5, typical / front.length)));
  });
}
