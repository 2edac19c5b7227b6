import { own } from '../../../../base/json';
import { rounded } from '../../../../base/wording';
import type { Objective } from '../../../../problem/schema';
import type { Forecast } from './surrogate/surrogate';

export const OPENING_REASON =
  'Part of the opening spread, which samples the space before the surrogate is fitted.';
export const NOTHING_VALID_REASON =
  'Nothing has been valid yet, so this is far from the configs that failed.';
export const COMMON_FAILURE_REASON =
  'Nothing has been valid yet, so this is where the most common failure seems less likely.';
export const FALLBACK_REASON = 'Drawn at random, since the search found no other new config that is allowed.';

export function reasonFor(objectives: readonly Objective[], forecast: Forecast): string {
  const values = objectives.map(({ name, unit }) => {
    const value = rounded(own(forecast.objectives, name) ?? NaN, 3);
    return `${name} near ${value}${unit ? ` ${unit}` : ''}`;
  });
  const expectation = `The surrogate expects ${values.join(', ')}.`;
  if (forecast.chance === null) return expectation;
  // The chance is never shown as 0% or 100%, since the surrogate has too few results to be certain.
  const percent = Math.min(99, Math.max(1, Math.round(100 * forecast.chance)));
  return `${expectation} It puts the chance of being valid at ${percent}%.`;
}
