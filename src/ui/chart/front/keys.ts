import { own } from '../../../base/json';
import { clamped, type Extent } from '../../../formats/chart/extent';
import type { Dot } from '../../../formats/chart/frame';
import type { Plot } from '../../../formats/chart/plot';
import type { ChartScale } from '../../../formats/chart/scale';
import { select, zoomTo } from '../../run/view';

const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const ZOOMS = { '+': 0.5, '=': 0.5, '-': 2 };

/** The arrows walk along the front, + and - zoom about the current member, and 0 shows everything. Says if it acted. */
export function actOnKey(key: string, front: readonly Dot[], plot: Plot, current?: number): boolean {
  const step = own(STEPS, key);
  const factor = own(ZOOMS, key);
  if (step) {
    const ids = front.toSorted((a, b) => a.x - b.x).map(({ candidate }) => candidate.id);
    select(ids[clamped(ids.indexOf(current ?? -1) + step, 0, ids.length - 1)] ?? null);
  } else if (factor) {
    const centre = front.find(({ candidate }) => candidate.id === current);
    const extents = [zoomed(plot.xScale, centre?.x, factor), zoomed(plot.yScale, centre?.y, factor)] as const;
    if (extents.every(canBeDrawn)) zoomTo(...extents);
  } else if (key === '0') {
    zoomTo(null, null);
  }
  return Boolean(step ?? factor) || key === '0';
}

function zoomed({ share }: ChartScale, centre: number | undefined, factor: number): Extent {
  const middle = centre === undefined ? 0.5 : share(centre);
  return [share.invert(middle - factor / 2), share.invert(middle + factor / 2)];
}

function canBeDrawn([low, high]: Extent): boolean {
  return low === 0 || (Number.isFinite(high / low) && high - low > 1e-9 * Math.abs(high));
}
