import type { ReactNode } from 'react';
import { own } from '../../base/json';
import { whyExcluded, type ExcludedCandidate } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import { Measures } from '../candidates/parts';

/** They are compared with nothing, since they do not apply to the problem as it stands. */
export function ExcludedResults({
  candidate,
  state,
}: {
  candidate: ExcludedCandidate;
  state: RunState;
}): ReactNode {
  const measures = state.problem.objectives.flatMap(({ name, unit }) => {
    const value = own(candidate.objectives, name);
    return value === undefined ? [] : { name, unit, value };
  });
  const note = `The search learns from this result, but it is off the front: ${whyExcluded(state.problem, candidate)}.`;
  return <Measures measures={measures} metrics={candidate.metrics} note={note} />;
}
