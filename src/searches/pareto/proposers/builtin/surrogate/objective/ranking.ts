import { quantile } from '../../../../../../numeric/statistics';

/**
 * A rising map, made of straight pieces, that moves an objective's scaled values towards their ranks. It closes the
 * gap at a cliff and opens up a plateau, so that small differences among the best results are not lost beside the
 * large ones. It keeps 0 and 1 where they are.
 */
export interface Ranking {
  /** The values at which the slope may change. */
  readonly knots: readonly number[];
  ranked(value: number): number;
  unranked(rank: number): number;
}

const MOST_PIECES = 6;
const FEWEST_IN_A_PIECE = 3;
const NARROWEST_PIECE = 1e-6;
/** Beyond the best value, the map has the mean slope of this many of its first pieces. */
const PIECES_FOR_TAIL = 2;

/** A `share` of 0 leaves the values as they are, and one of 1 replaces them by their ranks. */
export function rankingOf(values: Float64Array, share: number): Ranking {
  const pieces = share > 0 ? Math.min(MOST_PIECES, Math.floor(values.length / FEWEST_IN_A_PIECE)) : 1;
  const [knots, ranks] = [[0], [0]];
  for (let piece = 1; piece < pieces; piece++) {
    const value = quantile(values, piece / pieces);
    if (value < knots.at(-1)! + NARROWEST_PIECE || value > 1 - NARROWEST_PIECE) continue;
    knots.push(value);
    ranks.push((share * piece) / pieces + (1 - share) * value);
  }
  knots.push(1);
  ranks.push(1);
  return { knots, ranked: interpolation(knots, ranks), unranked: interpolation(ranks, knots) };
}

function interpolation(from: readonly number[], to: readonly number[]): (x: number) => number {
  const tail = Math.min(from.length - 1, PIECES_FOR_TAIL);
  return (x) => {
    if (x < 0) return (x * to[tail]!) / from[tail]!;
    let at = 0;
    while (at < from.length - 2 && x > from[at + 1]!) at++;
    return to[at]! + ((x - from[at]!) * (to[at + 1]! - to[at]!)) / (from[at + 1]! - from[at]!);
  };
}
