import { counted } from '../../base/wording';
import { costOf } from '../../run/limits/ceilings';
import { RunStop } from '../../run/limits/stop';
import type { View } from './context';
import { idsOf, SEED, unscored } from './state/state';

/** Rows cost more as prompts grow, and a test that does not fit leaves the run without a verdict. */
const MARGIN = 1.5;

/** The seed on the test rows, unless it has been, and a best that may yet be found. */
function testReserve({ evolution }: View): number {
  const rows = idsOf(evolution.problem, 'test');
  return rows.length + (evolution.prompts.length > 0 ? unscored(evolution, SEED, rows) : rows).length;
}

export function roomInBudget({ state }: View): number {
  return (state.settings.budget ?? Infinity) - state.evaluations;
}

/** Metric calls that the search may still make. */
export function roomToSearch(view: View): number {
  return roomInBudget(view) - testReserve(view);
}

export function budgetStop({ state }: View): RunStop {
  return new RunStop(
    'budget',
    `The budget of ${counted(state.settings.budget ?? 0, 'metric call')} has no room for another iteration.`,
  );
}

/** The stop for a ceiling that has no room for so many metric calls and then the test, going by the run so far. */
export function lackOfRoom(view: View, calls: number): RunStop | null {
  if (roomToSearch(view) < calls) return budgetStop(view);
  const { settings, charged, elapsedMs, evaluations, calls: made } = view.state;
  const growth = 1 + (MARGIN * (calls + testReserve(view))) / Math.max(1, evaluations);
  const { reserved = { inputTokens: 0, outputTokens: 0 }, price = null } = made.at(-1) ?? {};
  const forecasts = [
    [
      'tokens',
      'token',
      settings.maxTokens,
      charged.tokens * growth + reserved.inputTokens + reserved.outputTokens,
    ],
    ['cost', 'cost', settings.maxCostUsd, charged.costUsd * growth + costOf(reserved, price)],
    ['time', 'time', settings.maxSeconds, (elapsedMs / 1000) * growth],
  ] as const;
  const [reason, name] = forecasts.find(([, , ceiling, needed]) => needed > (ceiling ?? Infinity)) ?? [];
  return reason
    ? new RunStop(reason, `The ${name} limit has no room for another iteration and the test.`)
    : null;
}
