import { counted } from '../../base/wording';
import { describeLimits, meetsLimits } from '../../problem/objectives';
import type { RunState } from '../state/state';
import { RunStop } from './stop';

/** The stop for a target that is met, or null. Only the front is read, since what beats a winner wins too. */
export function targetReached({ settings: { targets }, problem, front }: RunState): RunStop | null {
  if (!targets) return null;
  const winner = front.find(({ objectives }) => meetsLimits(problem.objectives, objectives, targets));
  if (!winner) return null;
  const target = describeLimits(problem.objectives, targets);
  return new RunStop('target', `Candidate ${winner.id} reached the target: ${target}.`);
}

/** The stop for a run that has all its generations, or null. Generation 0 holds the seeds, and does not count. */
export function generationsFinished({ settings, generations }: RunState, word: string): RunStop | null {
  const last = generations.at(-1)?.index ?? 0;
  if (settings.generations === null || last < settings.generations) return null;
  return new RunStop('generations', `Finished ${counted(settings.generations, word)}.`);
}
