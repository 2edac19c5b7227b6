import { shorten } from '../../base/wording';
import type { ChartAxis } from '../../formats/chart/axes';
import { clamped } from '../../formats/chart/plot';
import {
  bulkOf,
  extentOf,
  formatTick,
  isOnScale,
  scaleFor,
  shareOf,
  valueAtShare,
  wantsLog,
  type Scale,
} from '../../formats/chart/scale';
import { thinned } from '../../numeric/thinned';
import { hasResult, isValid } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { withRange, type BrushRange } from '../chart/brush';
import { useView } from '../run/view';

/** An axis with every candidate's place on it, worked out once for all the small charts. */
export interface ScaledAxis {
  readonly axis: ChartAxis;
  readonly scale: Scale;
  readonly canBeLog: boolean;
  /** From 0 to 1, at the candidate's id. NaN where it has no value. An outlier is put at the end. */
  readonly shares: Float32Array;
  /** Some result has no value on it. */
  readonly hasMissing: boolean;
}

/** The candidates that have a result, from the bottom layer of a chart to the top. */
export type IdsByStatus = Readonly<Record<'dominated' | 'failed' | 'front', readonly number[]>>;

export const COLOURS = { dominated: '--dominated', failed: '--warm', front: '--accent' };
export const STATUSES = ['dominated', 'failed', 'front'] as const;

/** Candidates that are drawn in one colour, or in a share of it. */
export interface Layer {
  readonly ids: readonly number[];
  readonly token: string;
  readonly strength: number;
}

export function layersOf(cast: IdsByStatus): Layer[] {
  return STATUSES.map((role) => ({ ids: cast[role], token: COLOURS[role], strength: 1 }));
}

/** The valid candidates from the best in an objective to the worst. */
export function rankedBy({ candidates }: RunState, { valueOf, goal }: ChartAxis): number[] {
  const sign = goal === 'max' ? -1 : 1;
  return candidates
    .filter(isValid)
    .map((candidate) => [sign * valueOf(candidate), candidate.id] as const)
    .sort(([a], [b]) => a - b)
    .map(([, id]) => id);
}

export function idsByStatus({ candidates, front, failed }: RunState): IdsByStatus {
  const members = new Set(front.map(({ id }) => id));
  const dominated = candidates.filter((one) => isValid(one) && !members.has(one.id)).map(({ id }) => id);
  return { dominated, failed, front: [...members] };
}

/** Without `log`, the parameter's declaration or the data decide. */
export function scaledAxisOf(state: RunState, axis: ChartAxis, log?: boolean): ScaledAxis {
  const values = state.candidates.filter(hasResult).map(axis.valueOf);
  const { possible, advised } = wantsLog(axis.goal ? values : [], values);
  const scale = scaleOver(axis, values, possible && (log ?? axis.log ?? advised));
  const shares = new Float32Array(state.candidates.length + 1);
  for (const candidate of state.candidates) {
    const value = axis.valueOf(candidate);
    shares[candidate.id] = Number.isNaN(value) ? NaN : clamped(shareOf(scale, value), 0, 1);
  }
  return { axis, scale, canBeLog: possible, shares, hasMissing: values.some(Number.isNaN) };
}

export function scaleOver({ labels, levels }: ChartAxis, values: readonly number[], log: boolean): Scale {
  if (labels)
    return { log: false, domain: [-0.5, labels.length - 0.5], ticks: thinned([...labels.keys()], 12) };
  const scale = scaleFor(extentOf(bulkOf(values, log)), log, 4);
  if (levels && levels.length <= 8)
    return { ...scale, ticks: levels.filter((level) => isOnScale(scale, level)) };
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
    low: from <= 0 ? -Infinity : valueAtShare(scale, from),
    high: to >= 1 ? Infinity : to < 0 ? -Infinity : valueAtShare(scale, to),
    missing: hasMissing && from < MISSING.high,
  };
}

/** The inverse of `stretchBetween`. Without a stretch, all is wanted. */
export function sharesOf(
  { scale, hasMissing }: ScaledAxis,
  stretch: BrushRange | undefined,
): [number, number] {
  const { low, high, missing } = stretch ?? { low: -Infinity, high: Infinity, missing: hasMissing };
  const at = (value: number): number => clamped(shareOf(scale, value), 0, 1);
  return [missing ? MISSING.low : at(low), high === -Infinity ? MISSING.high : at(high)];
}

export function brushOn({ axis }: ScaledAxis, stretch: BrushRange | null): void {
  useView.setState(({ brush }) => ({ brush: withRange(brush, axis.key, stretch) }));
}
