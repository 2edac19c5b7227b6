import { own } from '../../../../base/json';
import { rounded } from '../../../../base/wording';
import { comparedValue } from '../../../../problem/objectives';
import type { Objective } from '../../../../problem/schema';
import type { RequirementForecast } from './surrogate/requirements';
import type { Forecast } from './surrogate/surrogate';

export const OPENING_REASON =
  'Part of the opening spread, which samples the space before the surrogate is fitted.';
export const NOTHING_VALID_REASON =
  'Nothing has been valid yet, so this is far from the configs that failed.';
export const COMMON_FAILURE_REASON =
  'Nothing has been valid yet, so this is where the most common failure seems less likely.';
export const FALLBACK_REASON = 'Drawn at random, since the search found no other new config that is allowed.';

export function reasonFor(objectives: readonly Objective[], forecast: Forecast): string {
  const values = objectives.map((objective) => {
    const { name, goal, unit } = objective;
    const value = rounded(comparedValue(objective, own(forecast.objectives, name) ?? NaN), 3);
    const amount = `${value}${unit ? ` ${unit}` : ''}`;
    return goal === 'target' ? `${name} about ${amount} from its target` : `${name} near ${amount}`;
  });
  const { chance, requirements } = forecast;
  return [
    `The surrogate expects ${values.join(', ')}.`,
    ...(chance === null ? [] : [`It puts the chance of being valid at ${percentOf(chance)}%.`]),
    ...(requirements ? [describeRisk(requirements)] : []),
  ].join(' ');
}

function describeRisk({ chance, riskiest }: RequirementForecast): string {
  const percent = percentOf(chance);
  const risk = riskiest !== null && percent < 99 ? `, with ${riskiest} the likeliest to miss` : '';
  return `It puts the chance of meeting the requirements at ${percent}%${risk}.`;
}

/** A chance is never shown as 0% or 100%, since the surrogate has too few results to be certain. */
export function percentOf(chance: number): number {
  return Math.min(99, Math.max(1, Math.round(100 * chance)));
}
