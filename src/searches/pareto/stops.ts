import { counted } from '../../base/wording';
import { isPending } from '../../run/candidate';
import { targetReached } from '../../run/limits/goals';
import { RunStop } from '../../run/limits/stop';
import type { RunState } from '../../run/state/state';
import type { LoopContext } from './context';
import { isSpaceUsedUp } from './exhaustion';
import { paretoStateOf } from './state/state';

/** The stop for a target that is met or for patience that has run out. To be asked between rounds. */
export function goalReached(state: RunState): RunStop | null {
  return targetReached(state) ?? patienceSpent(state);
}

/** The last candidate to join the front is still on it, since only a later one could have taken its place. */
function patienceSpent({ settings: { patience }, problem, front, candidates }: RunState): RunStop | null {
  if (patience === null) return null;
  const since = candidates
    .slice(front.at(-1)?.id ?? 0)
    .filter(
      (candidate) =>
        candidate.author !== 'import' && candidate.measurements.length > 0 && !isPending(candidate),
    );
  const evaluations = since.length * (problem.evaluator.repeats ?? 1);
  if (evaluations < patience) return null;
  return new RunStop(
    'patience',
    `The front gained no member in the last ${counted(evaluations, 'evaluation')}.`,
  );
}

export async function endOfSearch(context: LoopContext, next: number): Promise<RunStop | null> {
  const { settings, candidates } = context.state;
  const { idleGenerations, guidance } = paretoStateOf(context.state);
  const goal = goalReached(context.state);
  if (goal) return goal;
  if (await isSpaceUsedUp(context)) {
    if (Object.keys(guidance.narrowings).length > 0)
      return new RunStop(
        'stalled',
        'Every config within the narrowed parameters has been tried. Widen them to go on.',
      );
    const message =
      candidates.length > 0 ? 'Every possible config has been tried.' : 'No config keeps the constraints.';
    return new RunStop('exhausted', `The space is used up. ${message}`);
  }
  if (settings.generations !== null && next > settings.generations)
    return new RunStop('generations', `Finished ${counted(settings.generations, 'generation')}.`);
  // Free failures and duplicates never spend the budget, so without this a run could go on for ever.
  if (idleGenerations < (settings.generations === null ? 2 : 5)) return null;
  return new RunStop(
    'stalled',
    `${counted(idleGenerations, 'generation')} in a row gave nothing new to measure. Read the failures, then loosen the constraints or try another proposer or model.`,
  );
}
