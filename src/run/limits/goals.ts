import { describeLimits, meetsLimits } from '../../problem/objectives';
import type { RunState } from '../state/state';
import { RunStop } from './stop';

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
