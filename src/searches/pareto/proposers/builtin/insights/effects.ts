import { dot } from '../../../../../numeric/cholesky';
import { sum } from '../../../../../numeric/paired';
import { centredRanks, correlationP, median } from '../../../../../numeric/statistics';
import type { Config } from '../../../../../problem/schema';
import { subjectOf, type Feature } from './features';

/** Some of the configs, by their positions, and the least and greatest value of a feature among them. */
export interface Group {
  readonly members: readonly number[];
  readonly from: number;
  readonly to: number;
}

/** A way in which an objective might depend on a feature. */
export interface Term {
  readonly feature: Feature;
  /** A `trend` compares high values with low ones. A `curve` compares middle values with both. */
  readonly shape: 'trend' | 'curve';
  /** In the order of the feature's values: two for a trend, and three for a curve. */
  readonly groups: readonly Group[];
  readonly column: Float64Array;
}

export interface Effect extends Term {
  /** The objective's median in each group. */
  readonly medians: readonly number[];
}

const SMALLEST_GROUP = 3;
/** A term must explain this share of the variance in ranks, since a long run makes tiny effects significant. */
const SMALLEST_SHARE = 0.03;
const MOST_TERMS = 8;

export function termsOf(features: readonly Feature[], configs: readonly Config[]): Term[] {
  return features.flatMap((feature) => {
    const values = configs.map(feature.of);
    const ranks = centredRanks(values);
    const active = values.flatMap((value, index) => (Number.isNaN(value) ? [] : index));
    const group = (belongs: (rank: number) => boolean): Group => {
      const members = active.filter((index) => belongs(ranks[index]!));
      const own = members.map((index) => values[index]!);
      return { members, from: Math.min(...own), to: Math.max(...own) };
    };
    const third = active.length / 6;
    const thirds = [
      group((rank) => rank < -third),
      group((rank) => Math.abs(rank) <= third),
      group((rank) => rank > third),
    ];
    const halves = [group((rank) => rank < 0), group((rank) => rank >= 0)];
    const squares = ranks.map((rank) => rank * rank);
    const meanSquare = sum(squares) / active.length;
    const curve = squares.map((square, index) => (Number.isNaN(values[index]) ? 0 : meanSquare - square));
    const terms: Term[] = [
      { feature, shape: 'trend', groups: halves, column: ranks },
      { feature, shape: 'curve', groups: thirds, column: curve },
    ];
    return terms.filter(({ groups }) => groups.every(({ members }) => members.length >= SMALLEST_GROUP));
  });
}

/**
 * Forward selection of the terms that explain the values' ranks, the strongest first and one for each parameter.
 * A search moves many parameters together, so a term must explain what the earlier terms leave unexplained, and
 * must be significant after a correction for the number of terms. The reader is shown plain medians, so a term is
 * reported only if they agree with it.
 */
export function effectsOn(
  values: readonly number[],
  terms: readonly Term[],
  falsePositiveRate: number,
): Effect[] {
  let residual = centredRanks(values);
  const total = dot(residual, residual);
  let open = terms.map((term) => ({ term, column: term.column }));
  const effects = new Map<string, Effect>();
  for (let chosen = 0; chosen < MOST_TERMS; chosen++) {
    open = open.filter(({ term, column }) => dot(column, column) > 1e-6 * dot(term.column, term.column));
    const gains = open.map(({ column }) => dot(column, residual) / Math.sqrt(dot(column, column)));
    const best = gains.reduce((most, gain, at) => (Math.abs(gain) > Math.abs(gains[most]!) ? at : most), 0);
    const gain = gains[best] ?? 0;
    const chance = correlationP(gain / Math.sqrt(dot(residual, residual)), values.length - 2 - chosen);
    if (!(gain * gain > SMALLEST_SHARE * total && chance * terms.length < falsePositiveRate)) break;

    const { term, column } = open[best]!;
    const medians = term.groups.map(({ members }) => median(members.map((index) => values[index]!)));
    const agrees = medians.every((other, at) => at === 1 || (medians[1]! - other) * Math.sign(gain) > 0);
    const name = subjectOf(term.feature);
    if (agrees && (term.shape === 'curve' || !effects.has(name))) effects.set(name, { ...term, medians });
    residual = orthogonalTo(residual, column);
    open = open.map((other) => ({ term: other.term, column: orthogonalTo(other.column, column) }));
  }
  return [...effects.values()];
}

function orthogonalTo(vector: Float64Array, direction: Float64Array): Float64Array {
  const share = dot(vector, direction) / dot(direction, direction);
  return vector.map((value, index) => value - share * direction[index]!);
}
