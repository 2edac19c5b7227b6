import { logFisherP } from '../../../../../numeric/statistics';
import type { Config } from '../../../../../problem/schema';
import { withUnit, type Feature } from './features';

/** A condition that holds where the feature is at the limit, or on the given side of it. */
export interface Bound {
  readonly feature: Feature;
  readonly side: 'above' | 'below';
  readonly limit: number;
}

/** Configs with some property, and configs without it. */
export interface Contrast {
  readonly marked: readonly Config[];
  readonly unmarked: readonly Config[];
}

export interface Cut {
  readonly bound: Bound;
  /** The log of the chance that as many configs, drawn at random, would include as many marked ones. */
  readonly logChance: number;
  /** The number of limits that were compared, which is used to correct for multiple tests. */
  readonly tries: number;
}

export function holds({ feature, side, limit }: Bound, config: Config): boolean {
  return side === 'above' ? feature.of(config) >= limit : feature.of(config) <= limit;
}

export function describeBound({ feature, side, limit }: Bound): string {
  if (feature.opposite) return side === 'above' ? feature.label : feature.opposite;
  return `${feature.label} is at ${side === 'above' ? 'least' : 'most'} ${withUnit(limit, feature.unit)}`;
}

/** The bound on the feature that best picks out the marked configs, from among those `within` another. */
export function bestCut(feature: Feature, { marked, unmarked }: Contrast, within?: Bound): Cut | null {
  const read = (configs: readonly Config[], hit: number): { value: number; hit: number }[] =>
    configs
      .filter((config) => !within || holds(within, config))
      .map((config) => ({ value: feature.of(config), hit }))
      .filter(({ value }) => Number.isFinite(value));
  const ascending = [...read(marked, 1), ...read(unmarked, 0)].sort((a, b) => a.value - b.value);
  const levels = new Set(ascending.map(({ value }) => value)).size;
  const tries = 2 * Math.max(1, Math.min(levels - 1, marked.length, unmarked.length));

  let best: Cut | null = null;
  for (const side of ['below', 'above'] as const) {
    const rows = side === 'below' ? ascending : ascending.toReversed();
    let hits = 0;
    for (let index = 0; index + 1 < rows.length; index++) {
      const { value, hit } = rows[index]!;
      const next = rows[index + 1]!.value;
      hits += hit;
      const falseHits = index + 1 - hits;
      if (next === value || 2 * hits <= marked.length || hits * unmarked.length <= falseHits * marked.length)
        continue;
      const logChance = logFisherP(hits, marked.length, falseHits, unmarked.length);
      if (best && logChance >= best.logChance) continue;
      best = { bound: { feature, side, limit: roundest(value, next) }, logChance, tries };
    }
  }
  return best;
}

/** The number with the fewest digits from `inside` up to, but not at, `outside`. */
function roundest(inside: number, outside: number): number {
  const middle = inside / 2 + outside / 2;
  const fits = (value: number): boolean =>
    inside < outside ? value >= inside && value < outside : value <= inside && value > outside;
  for (let digits = 1; digits <= 17; digits++) {
    const fit = [inside, middle].map((value) => Number(value.toPrecision(digits))).find(fits);
    if (fit !== undefined) return fit;
  }
  return inside;
}
