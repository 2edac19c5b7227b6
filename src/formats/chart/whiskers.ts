import { indistinctPairs } from '../../analysis/indistinct';
import { spreadOf } from '../../analysis/measurements';
import { errorBarOf, noiseIn } from '../../analysis/uncertainty';
import type { RunState } from '../../run/state/state';
import { isResultAxis, resultNameOf, spanOn } from './axes';
import { isInFrame, type Coordinates, type Dot, type Frame } from './frame';
import type { Plot } from './plot';

export type Segment = readonly [from: Coordinates, to: Coordinates];

/** Lines through the dots along each result's axis: error bars in a noisy run, and otherwise the range of the repeats. */
export function whiskersOf(state: RunState, frame: Frame, dots: readonly Dot[]): Segment[] {
  const endsOf = noiseIn(state) ? errorBarOf : spreadOf;
  const along = (dot: Dot, side: 'x' | 'y'): Segment[] => {
    const axis = frame[side];
    const ends = isResultAxis(axis) && endsOf(state, dot.candidate, resultNameOf(axis));
    // A logarithmic axis has no place for an end at or below zero, so such an end is drawn at the border.
    const scale = side === 'x' ? frame.xScale : frame.yScale;
    const at = (value: number): Coordinates => ({
      ...dot,
      [side]: Number.isFinite(scale.share(value)) ? value : scale.share.invert(0),
    });
    if (!ends) return [];
    const [low, high] = spanOn(axis, ends);
    return [[at(low), at(high)]];
  };
  return dots.flatMap((dot) => [...along(dot, 'x'), ...along(dot, 'y')]);
}

/** The whiskers with a cap at each end, as an SVG path. */
export function whiskersPath(whiskers: readonly Segment[], plot: Plot): string {
  const lines = whiskers.map(([from, to]) => {
    const cap = from.x === to.x ? 'm-3,0h6m-3,0' : 'm0,-3v6m0,-3';
    return `M${plot.pixelOf(from).join()}${cap}L${plot.pixelOf(to).join()}${cap}`;
  });
  return lines.join('');
}

/** Lines between the members of the front that can't be told apart. */
export function linksOf(state: RunState, frame: Frame, front: readonly Dot[]): Segment[] {
  const dots = new Map(front.filter((dot) => isInFrame(frame, dot)).map((dot) => [dot.candidate, dot]));
  return indistinctPairs(state, [...dots.keys()]).flatMap(([one, other]): Segment[] => {
    const [from, to] = [dots.get(one), dots.get(other)];
    return from && to ? [[from, to]] : [];
  });
}

export function linksPath(links: readonly Segment[], plot: Plot): string {
  return links.map(([from, to]) => `M${plot.pixelOf(from).join()}L${plot.pixelOf(to).join()}`).join('');
}
