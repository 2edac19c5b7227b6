import { shorten } from '../../base/wording';
import type { ChartAxis } from '../../formats/chart/axes';
import { allowsLog, bulkOf, clamped, extentOf, suitsLog } from '../../formats/chart/extent';
import { chartScale, formatTick, scaleFor, type ChartScale } from '../../formats/chart/scale';
import { thinned } from '../../numeric/thinned';
import { hasResult, isDrawnAsUnmet, isValid, type Candidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { withRange } from '../chart/brush';
import { useView, type BrushRange } from '../run/view';

/** An axis with every candidate's place on it, worked out once for all the small charts. */
export interface ScaledAxis {
  readonly axis: ChartAxis;
  readonly scale: ChartScale;
  readonly canBeLog: boolean;
  /** From 0 to 1, at the candidate's id. NaN where it has no value. An outlier is put at the end. */
  readonly shares: Float32Array;
  /** Some result has no value on it. */
  readonly hasMissing: boolean;
}

/** The ids of the candidates that have a result. */
export type IdsByStatus = Readonly<Record<'unmet' | 'dominated' | 'failed' | 'front', readonly number[]>>;

export const STATUS_COLOURS = {
  unmet: '--warm',
  dominated: '--dominated',
  failed: '--warm',
  front: '--accent',
};
/** From the bottom layer of a chart to the top. */
export const STATUSES = ['unmet', 'dominated', 'failed', 'front'] as const;

/** Candidates that are drawn in one colour, or in a share of it. */
export interface DotLayer {
  readonly ids: readonly number[];
  readonly token: string;
  readonly strength: number;
  readonly hollow?: boolean;
}

/** What the scatter plots of the Understand tab draw from. */
export interface ScatterData {
  readonly state: RunState;
  readonly parameters: readonly ScaledAxis[];
  readonly objectives: readonly ScaledAxis[];
  readonly layers: readonly DotLayer[];
}

export function layersOf(byStatus: IdsByStatus): DotLayer[] {
  return STATUSES.map((status) => ({
    ids: byStatus[status],
    token: STATUS_COLOURS[status],
    strength: 1,
    hollow: status === 'unmet',
  }));
}

/** The candidates that pass a test, from the best in an objective to the worst. */
export function rankedBy(
  { candidates }: RunState,
  { valueOf, goal }: ChartAxis,
  counts: (candidate: Candidate) => boolean,
): number[] {
  const sign = goal === 'max' ? -1 : 1;
  return candidates
    .filter(counts)
    .map((candidate) => [sign * valueOf(candidate), candidate.id] as const)
    .sort(([a], [b]) => a - b)
    .map(([, id]) => id);
}

export function idsByStatus({ candidates, front, failed }: RunState): IdsByStatus {
  const members = new Set(front.map(({ id }) => id));
  const dominated = candidates
    .filter((one) => isValid(one) && !isDrawnAsUnmet(one) && !members.has(one.id))
    .map(({ id }) => id);
  const unmet = candidates.filter(isDrawnAsUnmet).map(({ id }) => id);
  return { unmet, dominated, failed, front: [...members] };
}

/** Without `log`, the parameter's declaration or the data decide. */
export function scaledAxisOf(state: RunState, axis: ChartAxis, log?: boolean): ScaledAxis {
  const values = state.candidates.filter(hasResult).map(axis.valueOf);
  const canBeLog = allowsLog(values);
  const scale = scaleOver(axis, values, canBeLog && (log ?? axis.log ?? suitsLog(axis.goal ? values : [])));
  const shares = new Float32Array(state.candidates.length + 1);
  for (const candidate of state.candidates) {
    const value = axis.valueOf(candidate);
    shares[candidate.id] = Number.isNaN(value) ? NaN : clamped(scale.share(value), 0, 1);
  }
  return { axis, scale, canBeLog, shares, hasMissing: values.some(Number.isNaN) };
}

/** A small chart's scale for these values, with ticks at the choices or levels where the axis has few. */
export function scaleOver(
  { labels, levels }: ChartAxis,
  values: readonly number[],
  log: boolean,
): ChartScale {
  if (labels) return chartScale([-0.5, labels.length - 0.5], false, thinned([...labels.keys()], 12));
  const scale = scaleFor(extentOf(bulkOf(values, log)), log, 4);
  if (levels && levels.length <= 8) return { ...scale, ticks: levels.filter(scale.includes) };
  const whole = values.some(Number.isInteger) && values.every((value) => !(value % 1));
  return whole ? { ...scale, ticks: scale.ticks.filter(Number.isInteger) } : scale;
}

export function tickText({ labels }: ChartAxis, tick: number): string {
  return labels ? shorten(labels[tick] ?? '', 12) : formatTick(tick);
}

/** Where a chart puts candidates without a value, and the shares that a brush over that place spans. */
export const MISSING = { low: -0.14, at: -0.1, high: -0.05 };

/** The values between two shares. Reaching an end of the axis takes in all that lies beyond it. */
export function rangeBetween({ scale, hasMissing }: ScaledAxis, one: number, other: number): BrushRange {
  const [from, to] = [Math.min(one, other), Math.max(one, other)];
  return {
    low: from <= 0 ? -Infinity : scale.share.invert(from),
    high: to >= 1 ? Infinity : to < 0 ? -Infinity : scale.share.invert(to),
    missing: hasMissing && from < MISSING.high,
  };
}

/** The inverse of `rangeBetween`. Without a range, all is wanted. */
export function sharesOf({ scale, hasMissing }: ScaledAxis, range: BrushRange | undefined): [number, number] {
  const { low, high, missing } = range ?? { low: -Infinity, high: Infinity, missing: hasMissing };
  const at = (value: number): number => clamped(scale.share(value), 0, 1);
  return [missing ? MISSING.low : at(low), high === -Infinity ? MISSING.high : at(high)];
}

/** Sets the brush's range on this axis, or with null removes it. */
export function brushOn({ axis }: ScaledAxis, range: BrushRange | null): void {
  useView.setState(({ brush }) => ({ brush: withRange(brush, axis.key, range) }));
}
