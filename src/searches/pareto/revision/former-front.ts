import { lacksObjective } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';

/** The ids of the members of earlier fronts that have no value for an objective which was added since. */
export function frontLackingObjective(state: RunState): number[] {
  const ids = new Set(state.revisions.flatMap(({ before }) => before.front.map(({ id }) => id)));
  return [...ids]
    .flatMap((id) => candidateById(state, id) ?? [])
    .filter(lacksObjective)
    .map(({ id }) => id);
}
