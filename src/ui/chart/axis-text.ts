import { rounded } from '../../base/wording';
import { axisName, type ChartAxis } from '../../formats/chart/axes';
import { formatTick } from '../../formats/chart/scale';
import { formatNumber } from '../controls/format';

export function textOn({ labels, goal }: ChartAxis, value: number): string {
  if (Number.isNaN(value)) return '–';
  return labels?.[Math.round(value)] ?? (goal ? formatNumber(value) : formatTick(rounded(value)));
}

/** "latency (ms) · ← better". A vertical title is turned a quarter left, so its arrows read the same way. */
export function axisTitle(axis: ChartAxis): string {
  const [title, { goal }] = [axisName(axis), axis];
  if (!goal) return title;
  return goal === 'min' ? `← better   ·   ${title}` : `${title}   ·   better →`;
}
