import { lacksObjective } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';

/** The ids of those members of the front from before an objective was added that still have no value for it. */
export function frontLackingObjective(state: RunState): number[] {
  const hadAll = ({ problem }: RunState): boolean =>
    state.problem.objectives.every(({ name }) => problem.objectives.some((old) => old.name === name));
  const { before } =
    state.revisions.findLast((one) => one.before.front.length > 0 && !hadAll(one.before)) ?? {};
  return (before?.front ?? [])
    .flatMap(({ id }) => candidateById(state, id) ?? [])
    .filter(lacksObjective)
    .map(({ id }) => id);
}
