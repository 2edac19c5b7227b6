import { counted } from '../../base/wording';
import { isPending } from '../../run/candidate';
import { budgetSpent, tooManyCandidates } from '../../run/limits/budget';
import { generationsFinished, targetReached } from '../../run/limits/goals';
import { RunStop, type StopReason } from '../../run/limits/stop';
import type { RunState } from '../../run/state/state';
import type { LoopContext } from './context';
import { isSpaceUsedUp } from './exhaustion';
import { writeProvisionalInsights } from './insights';
import { allMissRequirements, leadingCandidates } from './margins';
import { confirmChoice, heldBack } from './noise/confirm';
import { updateEstimates } from './noise/update';
import { guidanceOf, paretoStateOf } from './state/state';

/** A run that stops for one of these reasons presents its answer, so a noisy one confirms it first. */
const ENDS_OF_SEARCH: readonly (StopReason | undefined)[] = [
  'budget',
  'generations',
  'target',
  'patience',
  'exhausted',
  'stalled',
];

/** Stops the run if there is a reason. The reason is asked for again once all results are in, since they may change it. */
export async function stopIf(
  context: LoopContext,
  reason: () => Promise<RunStop | null> | RunStop | null,
): Promise<void> {
  if (!(await reason())) return;
  await context.pacing.finish();
  await updateEstimates(context);
  if (ENDS_OF_SEARCH.includes((await reason())?.stop.reason)) await confirmChoice(context);
  const stop = await reason();
  if (!stop) return;
  await writeProvisionalInsights(context);
  throw stop;
}

/** Stops the run if it is to take on no further candidate. */
export async function stopIfSpent(context: LoopContext): Promise<void> {
  const { state } = context;
  const full = tooManyCandidates(state);
  if (full) throw full;
  await stopIf(context, () => goalReached(state) ?? budgetSpent(state, heldBack(state)));
}

/** The stop that keeps another generation from beginning, or null. */
export async function endOfSearch(context: LoopContext): Promise<RunStop | null> {
  const { state } = context;
  return (
    goalReached(state) ??
    (await spaceUsedUp(context)) ??
    generationsFinished(state, 'generation') ??
    stalled(state)
  );
}

/** The stop for a target that is met or for patience that has run out, or null. */
export function goalReached(state: RunState): RunStop | null {
  return targetReached(state) ?? patienceSpent(state);
}

/** While no candidate meets the requirements, coming nearer to them is progress. Changing them starts the count again. */
function patienceSpent(state: RunState): RunStop | null {
  const {
    settings: { patience },
    problem,
    front,
    candidates,
  } = state;
  if (patience === null) return null;
  // The last candidate to join the front is still on it, since only a later one could have beaten it.
  const latest = front.at(-1) ?? leadingCandidates(state)[0];
  const since = candidates
    .slice(Math.max(latest?.id ?? 0, paretoStateOf(state).candidatesAtRequirements))
    .filter((one) => one.author !== 'import' && one.measurements.length > 0 && !isPending(one));
  const spent = since.length * (problem.evaluator.repeats ?? 1);
  if (spent < patience) return null;
  const lack = allMissRequirements(state)
    ? 'No candidate came nearer to the requirements'
    : 'The front gained no member';
  return new RunStop('patience', `${lack} in the last ${counted(spent, 'evaluation')}.`);
}

async function spaceUsedUp(context: LoopContext): Promise<RunStop | null> {
  const { state } = context;
  if (!(await isSpaceUsedUp(context))) return null;
  if (Object.keys(guidanceOf(state).narrowings).length > 0)
    return new RunStop(
      'stalled',
      'Every config within the narrowed parameters has been tried. Widen them to go on.',
    );
  const cause =
    state.candidates.length > 0
      ? 'Every possible config has been tried.'
      : 'No config keeps the constraints.';
  return new RunStop('exhausted', `The space is used up. ${cause}`);
}

/** Refused and repeated proposals spend no budget, so without this stop a run could go on for ever. */
function stalled(state: RunState): RunStop | null {
  const { idleGenerations } = paretoStateOf(state);
  if (idleGenerations < (state.settings.generations === null ? 2 : 5)) return null;
  return new RunStop(
    'stalled',
    `${counted(idleGenerations, 'generation')} in a row gave nothing new to measure. Read the failures, then loosen the constraints or try another proposer or model.`,
  );
}
