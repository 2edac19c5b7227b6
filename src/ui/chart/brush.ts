import { axesOf, type ChartAxis } from '../../formats/chart/axes';
import { hasResult } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { useView } from '../run/view';
import { textOn } from './axis-text';

/** The values that are wanted on one axis. An open end is infinite. */
export interface BrushRange {
  readonly low: number;
  readonly high: number;
  /** Candidates without a value are wanted too: the failed, or those in which the parameter is inactive. */
  readonly missing: boolean;
}

/** By the key of the axis. A candidate is in the brush if it is in every stretch. */
export type Brush = Readonly<Record<string, BrushRange>>;

/** Null takes the axis out of the brush. */
export function withRange(brush: Brush, key: string, stretch: BrushRange | null): Brush {
  const others = Object.entries(brush).filter(([other]) => other !== key);
  return Object.fromEntries(stretch ? [...others, [key, stretch]] : others);
}

export interface Brushed {
  readonly ids: readonly number[];
  readonly has: (id: number) => boolean;
}

const known = new WeakMap<RunState, { readonly brush: Brush; readonly brushed: Brushed }>();

/** Null while nothing is brushed. Every view asks, and they share one answer. */
export function brushedIn(state: RunState, brush: Brush): Brushed | null {
  const tests = axesOf(state.problem).flatMap(({ key, valueOf }) => {
    const stretch = brush[key];
    return stretch ? { valueOf, ...stretch } : [];
  });
  if (tests.length === 0) return null;
  const found = known.get(state);
  if (found?.brush === brush) return found.brushed;
  const marks = new Uint8Array(state.candidates.length + 1);
  const ids: number[] = [];
  for (const candidate of state.candidates) {
    const inside = tests.every(({ valueOf, low, high, missing }) => {
      const value = valueOf(candidate);
      return Number.isNaN(value) ? missing : value >= low && value <= high;
    });
    if (!inside || !hasResult(candidate)) continue;
    marks[candidate.id] = 1;
    ids.push(candidate.id);
  }
  const brushed = { ids, has: (id: number): boolean => marks[id] === 1 };
  known.set(state, { brush, brushed });
  return brushed;
}

export function describeBrushRange(axis: ChartAxis, { low, high, missing }: BrushRange): string {
  const [from, to] = [
    textOn(axis, axis.whole ? Math.ceil(low) : low),
    textOn(axis, axis.whole ? Math.floor(high) : high),
  ];
  const levels =
    axis.labels?.map((label, index) => [label, index] as const) ??
    axis.levels?.map((level) => [String(level), level] as const);
  const values = levels
    ? levels.flatMap(([label, value]) => (value >= low && value <= high ? label : []))
    : high === -Infinity
      ? []
      : [
          low === -Infinity
            ? high === Infinity
              ? 'any'
              : `≤ ${to}`
            : high === Infinity
              ? `≥ ${from}`
              : `${from} to ${to}`,
        ];
  return `${axis.name} ${[...values, ...(missing ? [missingWord(axis)] : [])].join(' or ') || 'none'}`;
}

export function missingWord({ goal }: ChartAxis): string {
  return goal ? 'failed' : 'inactive';
}

export function useBrushed(state: RunState): Brushed | null {
  return brushedIn(
    state,
    useView((view) => view.brush),
  );
}
