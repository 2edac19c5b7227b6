import { boundsOf, type Point } from '../../pareto/dominance';

/** Maps an objective onto 0 (the best value so far) to 1 (the worst that is no outlier). */
export interface Scale {
  readonly best: number;
  /** Half the range, since the whole of it can overflow. */
  readonly half: number;
  /** The scaled value that the objective is taken never to pass. */
  readonly floor: number;
}

/** A value is an outlier when it is this many times further from the best than the upper quartile is. */
const FENCE = 100;

export function scaleOf(values: readonly number[]): Scale {
  const sorted = Float64Array.from(values).sort();
  const best = sorted[0]!;
  const whole = sorted.at(-1)! / 2 - best / 2;
  const quartile = sorted[Math.floor(0.75 * (sorted.length - 1))]! / 2 - best / 2;
  const rounding = Math.abs(best) * 1e-13;
  if (whole <= rounding) return { best, half: Infinity, floor: -Infinity };
  const half = quartile > Math.max(rounding, whole * 1e-15) ? Math.min(whole, FENCE * quartile) : whole;
  // Errors, costs and waits end at zero, and a model that doesn't know it keeps looking for less.
  const restsOnZero = best >= 0 && sorted[1]! <= half * 1e-12;
  return { best, half, floor: restsOnZero ? -1e-9 : -Infinity };
}

export function scaled({ best, half }: Scale, value: number): number {
  return Math.min(1, (value / 2 - best / 2) / half);
}

export function unscaled({ best, half }: Scale, value: number): number {
  return half === Infinity ? best : 2 * (best / 2 + value * half);
}

/**
 * A scaled reference point for a problem that has none: past the front's worst values, by a share of the
 * front's extent. A front of few points says little about its extent, so the typical value counts too.
 */
export function referenceFor(front: readonly Point[], points: readonly Point[]): Point {
  const { high } = boundsOf(front);
  return high.map((worst, axis) => {
    const values = Float64Array.from(points, (point) => point[axis]!).sort();
    const typical = values[values.length >> 1]! || 1;
    return worst + Math.max(0.2 * worst, typical / front.length);
  });
}
