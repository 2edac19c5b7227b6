import type { RunState } from '../../../../run/state/state';
import { siteOf, type Axis } from './surrogate/encoding';

const MOST_CHOICES = 8;
const MOST_CANDIDATES = 100;

/**
 * For each axis, the unordered choices that no candidate has had. No other choice says anything about such a one, so
 * the opening tries each. Long lists, conditional parameters and long runs are left out.
 */
export function untriedChoices({ candidates }: RunState, axes: readonly Axis[]): number[][] {
  if (candidates.length > MOST_CANDIDATES) return axes.map(() => []);
  const sites = candidates
    .filter(({ status }) => status !== 'dropped' && status !== 'excluded')
    .map(({ config }) => siteOf(axes, config));
  return axes.map(({ ordered, levels, conditions, allowed }, index) => {
    if (ordered || levels > MOST_CHOICES || conditions.length > 0) return [];
    const choices =
      allowed && !('low' in allowed) ? allowed : Array.from({ length: levels }, (_, level) => level);
    return choices.filter((choice) => !sites.some((site) => site[index] === choice));
  });
}
