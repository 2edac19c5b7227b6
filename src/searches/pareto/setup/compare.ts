import { evaluateRemeasurements } from '../../../engine/evaluate';
import { roomInBudget } from '../../../run/limits/budget';
import { uncomparedChange } from '../../../run/setup/state';
import type { RunState } from '../../../run/state/state';
import type { LoopContext, ParetoContext } from '../context';
import { paretoStateOf } from '../state/state';
import { candidatesToBringBack, measurementsToCompare } from './choose';
import { fitConversions } from './conversions';
import { verdictOnSetups } from './verdict';

/**
 * After a change of set-up, measures the front again as far as the budget goes, and says whether the results have
 * moved. With no room at all, the change waits until the budget is raised.
 */
export async function compareSetups(context: ParetoContext): Promise<void> {
  const { state, record } = context;
  if (!uncomparedChange(state)) return;
  const candidates = affordableComparison(state);
  if (candidates.length > 0)
    await record({ type: 'remeasurements-planned', purpose: 'setup-check', candidates });
  await evaluateRemeasurements(context);
  const change = uncomparedChange(state);
  const verdict = change && verdictOnSetups(state, change);
  if (!verdict) return;
  if (verdict.moved) await record({ type: 'results-converted', conversions: fitConversions(state) });
  await record({ type: 'setups-compared', verdict });
}

function affordableComparison(state: RunState): number[] {
  const change = uncomparedChange(state);
  return change ? measurementsToCompare(state, change).slice(0, Math.max(0, roomInBudget(state))) : [];
}

/** What the loop has to do about a change of set-up, or null. `heldBack` is the part of the budget that it must leave. */
export function setupStepFor(
  context: LoopContext,
  heldBack: (state: RunState) => number,
): (() => Promise<void>) | null {
  const { state, record, pacing } = context;
  const change = uncomparedChange(state);
  if (change) {
    if (affordableComparison(state).length === 0 && !verdictOnSetups(state, change)) return null;
    return () => pacing.finish().then(() => compareSetups(context));
  }

  if ((state.generations.at(-1)?.index ?? 0) <= paretoStateOf(state).broughtBackIn) return null;
  const hopeful = candidatesToBringBack(state);
  if (hopeful.length === 0) return null;
  // Each generation leaves half of the room to the search, so that a very large front can't take all of it.
  const { repeats = 1 } = state.problem.evaluator;
  const affordable = Math.floor((roomInBudget(state) - heldBack(state)) / repeats);
  const candidates = hopeful
    .slice(0, Math.max(0, Math.ceil(affordable / 2)))
    .flatMap((id) => new Array<number>(repeats).fill(id));
  if (candidates.length === 0) return null;
  return async () => {
    await pacing.finish();
    await record({ type: 'remeasurements-planned', purpose: 'outdated', candidates });
    await evaluateRemeasurements(context);
    await record({ type: 'results-converted', conversions: fitConversions(state) });
  };
}
