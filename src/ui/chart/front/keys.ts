import { own } from '../../../base/json';
import type { Dot } from '../../../formats/chart/frame';
import { clamped, type Plot } from '../../../formats/chart/plot';
import { shareOf, valueAtShare, type Extent, type Scale } from '../../../formats/chart/scale';
import { select, zoomTo } from '../../run/view';

const ZOOMS: Readonly<Record<string, number>> = { '+': 0.5, '=': 0.5, '-': 2 };

/** The arrows walk along the front, + and - zoom about the current member, and 0 shows everything. Says if it acted. */
export function actOnKey(
  key: string,
  front: readonly Dot[],
  plot: Plot,
  current: number | undefined,
): boolean {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const factor = own(ZOOMS, key);
  if (step) {
    const ids = front.toSorted((a, b) => a.x - b.x).map(({ candidate }) => candidate.id);
    select(ids[clamped(ids.indexOf(current ?? -1) + step, 0, ids.length - 1)] ?? null);
  } else if (factor) {
    const centre = front.find(({ candidate }) => candidate.id === current);
    const about = (scale: Scale, value: number | undefined): Extent => {
      const share = value === undefined ? 0.5 : shareOf(scale, value);
      return [valueAtShare(scale, share - factor / 2), valueAtShare(scale, share + factor / 2)];
    };
    const extents = [about(plot.xScale, centre?.x), about(plot.yScale, centre?.y)] as const;
    if (
      extents.every(
        ([low, high]) => (Number.isFinite(high / low) && high - low > 1e-9 * Math.abs(high)) || low === 0,
      )
    )
      zoomTo(...extents);
  } else if (key === '0') {
    zoomTo(null, null);
  }
  return Boolean(step ?? factor) || key === '0';
}
