import { counted } from '../../base/wording';
import { roomInBudget } from '../../run/limits/budget';
import { costOf } from '../../run/limits/ceilings';
import { RunStop } from '../../run/limits/stop';
import type { PromptRun } from './context';
import { idsOf, SEED, unscored } from './state/state';

/** Rows cost more as prompts grow, and a test that does not fit leaves the run without a verdict. */
const MARGIN = 1.5;

/** The seed on the test rows, unless it has been, and a best that may yet be found. */
function testReserve({ evolution }: PromptRun): number {
  const rows = idsOf(evolution.problem, 'test');
  return rows.length + (evolution.prompts.length > 0 ? unscored(evolution, SEED, rows) : rows).length;
}

/** Metric calls that the search may still make. */
export function roomToSearch(run: PromptRun): number {
  return roomInBudget(run.state) - testReserve(run);
}

export function budgetStop({ state }: PromptRun): RunStop {
  return new RunStop(
    'budget',
    `The budget of ${counted(state.settings.budget ?? 0, 'metric call')} has no room for another iteration.`,
  );
}

/** The stop for a ceiling that has no room for so many metric calls and then the test, going by the run so far. */
export function lackOfRoom(run: PromptRun, calls: number): RunStop | null {
  if (roomToSearch(run) < calls) return budgetStop(run);
  const { settings, charged, elapsedMs, evaluations, calls: made } = run.state;
  const growth = 1 + (MARGIN * (calls + testReserve(run))) / Math.max(1, evaluations);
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
