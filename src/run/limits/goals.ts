import { counted } from '../../base/wording';
import { describeLimits, meetsLimits } from '../../problem/objectives';
import { isPending } from '../candidate';
import type { RunState } from '../state/state';
import { RunStop } from './stop';

/** The stop for a target that is met or for patience that has run out. To be asked between rounds. */
export function goalReached(state: RunState): RunStop | null {
  return targetReached(state) ?? patienceSpent(state);
}

/** Whatever meets a target is on the front, or is beaten by a member that meets it too. */
export function targetReached({ settings: { targets }, problem, front }: RunState): RunStop | null {
  if (!targets) return null;
  const winner = front.find(({ objectives }) => meetsLimits(problem.objectives, objectives, targets));
  return winner
    ? new RunStop(
        'target',
        `Candidate ${winner.id} reached the target: ${describeLimits(problem.objectives, targets)}.`,
      )
    : null;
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
