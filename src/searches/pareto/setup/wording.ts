import { counted, rounded } from '../../../base/wording';
import { isOutdated } from '../../../run/candidate';
import { roomInBudget } from '../../../run/limits/budget';
import type { RunState } from '../../../run/state/state';
import { measurementsToCompare } from './choose';

/** Results that grow or shrink by this factor have probably changed their unit. */
const OTHER_UNIT = 5;

/** What the latest change of set-up means for the results, or null if there was none. */
export function describeSetupChange(state: RunState): string | null {
  const change = state.setupChanges.at(-1);
  if (!change) return null;
  const count = state.candidates.filter(isOutdated).length;
  const outdated =
    count > 0 &&
    `${counted(count, 'outdated candidate')} ${count === 1 ? 'only guides the search, and stays' : 'only guide the search, and stay'} off the front until measured again.`;
  if (change.verdict) {
    const stay = change.verdict.candidates.length > 0 && !change.verdict.moved && 'The earlier results stay.';
    return [change.verdict.text, stay, outdated, ...doubtsAboutUnits(state)].filter(Boolean).join(' ');
  }
  const lacking = measurementsToCompare(state, change).length;
  if (lacking === 0 || roomInBudget(state) > 0 || state.remeasurements.length + state.requeued.size > 0)
    return 'The front is measured again, to see whether the results have moved.';
  const raise = `The budget has no room to measure the front again: raise it to ${state.reservedEvaluations + lacking}.`;
  return `${raise} ${outdated || 'The results are those of the earlier set-up.'}`;
}

/** A run keeps the units that it began with, whatever its evaluator reports later. */
function doubtsAboutUnits({ problem, conversions }: RunState): string[] {
  return problem.objectives.flatMap(({ name, unit }) => {
    const [first] = conversions.filter((one) => one.name === name).sort((a, b) => a.setup - b.setup);
    const scale = Math.abs(first?.scale ?? 1);
    if (!unit || Math.max(scale, 1 / scale) < OTHER_UNIT) return [];
    return `The objective ${name} is about ${rounded(scale, 2)} times what it first was, but is still shown in ${unit}: if its unit has changed, that label is wrong.`;
  });
}
