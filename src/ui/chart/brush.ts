import { memoise } from '../../base/memoise';
import { axesOf, type ChartAxis } from '../../formats/chart/axes';
import { hasResult, type Candidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { useView, type Brush, type BrushRange } from '../run/view';
import { textOn } from './axis-text';

/** Null takes the axis out of the brush. */
export function withRange(brush: Brush, key: string, range: BrushRange | null): Brush {
  const others = Object.entries(brush).filter(([other]) => other !== key);
  return Object.fromEntries(range ? [...others, [key, range]] : others);
}

export interface Brushed {
  readonly ids: readonly number[];
  readonly has: (id: number) => boolean;
}

/** The candidates in the brush, or null while nothing is brushed. Every view asks, and they share one answer. */
export const brushedIn = memoise((state: RunState, brush: Brush): Brushed | null => {
  const tests = axesOf(state.problem).flatMap(({ key, valueOf }) =>
    brush[key] ? { valueOf, ...brush[key] } : [],
  );
  if (tests.length === 0) return null;
  const isInside = (candidate: Candidate): boolean =>
    tests.every(({ valueOf, low, high, missing }) => {
      const value = valueOf(candidate);
      return Number.isNaN(value) ? missing : value >= low && value <= high;
    });
  const ids = state.candidates.filter((one) => isInside(one) && hasResult(one)).map(({ id }) => id);
  const marks = new Uint8Array(state.candidates.length + 1);
  for (const id of ids) marks[id] = 1;
  return { ids, has: (id) => marks[id] === 1 };
});

export function describeBrushRange(axis: ChartAxis, range: BrushRange): string {
  const wanted = [...describeValuesIn(axis, range), ...(range.missing ? [missingWord(axis)] : [])];
  return `${axis.name} ${wanted.join(' or ') || 'none'}`;
}

function describeValuesIn(axis: ChartAxis, { low, high }: BrushRange): string[] {
  if (axis.labels) return axis.labels.filter((_, index) => index >= low && index <= high);
  if (axis.levels) return axis.levels.filter((level) => level >= low && level <= high).map(String);
  const from = textOn(axis, axis.whole ? Math.ceil(low) : low);
  const to = textOn(axis, axis.whole ? Math.floor(high) : high);
  if (high === -Infinity) return [];
  if (low === -Infinity) return [high === Infinity ? 'any' : `≤ ${to}`];
  return [high === Infinity ? `≥ ${from}` : `${from} to ${to}`];
}

/** What a candidate without a value on this axis is called. */
export function missingWord({ goal }: ChartAxis): string {
  return goal ? 'failed' : 'inactive';
}

export function useBrushed(state: RunState): Brushed | null {
  const brush = useView((view) => view.brush);
  return brushedIn(state, brush);
}
