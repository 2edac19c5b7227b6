import { own } from '../../../base/json';
import { rounded } from '../../../base/wording';
import { hasCode } from '../../../problem/code/files';
import type { Objective } from '../../../problem/schema';
import { hasNumbers, type Candidate } from '../../../run/candidate';
import { candidateById } from '../../../run/state/candidates';
import type { RunState } from '../../../run/state/state';

/** An edit that makes an objective this many times better is more often a trick than a discovery. */
const LEAP = 10;
const ANCESTORS_READ = 50;

/** Why a version's result may be too good to be true, as a computed sentence. Null if nothing points to that. */
export function whySuspect(state: RunState, candidate: Candidate): string | null {
  const { parameters, objectives } = state.problem;
  if (!hasCode(parameters) || candidate.author === 'seed') return null;
  return objectives.map((objective) => doubtAbout(state, candidate, objective)).find(Boolean) ?? null;
}

function doubtAbout(
  state: RunState,
  candidate: Candidate,
  { name, goal, bestKnown }: Objective,
): string | null {
  const valueOf = (one: Candidate | undefined): number =>
    (one && hasNumbers(one) ? own(one.means, name) : undefined) ?? NaN;
  const value = valueOf(candidate);
  if (goal === 'target' || Number.isNaN(value)) return null;
  if (bestKnown !== undefined) {
    const beats = goal === 'min' ? value < bestKnown : value > bestKnown;
    return beats ? `Its ${name} of ${rounded(value, 7)} beats the best known value, ${bestKnown}.` : null;
  }
  const leaps = (from: number, to: number): boolean =>
    from > 0 && (goal === 'min' ? to * LEAP <= from : to >= from * LEAP);
  // A descendant that keeps the gain of a leap is as doubtful as the candidate that made it.
  let child: Candidate | undefined = candidate;
  for (let depth = 0; child && depth < ANCESTORS_READ; depth++) {
    const parent: Candidate | undefined = candidateById(state, child.parents[0] ?? 0);
    const before = valueOf(parent);
    if (child.author !== 'builtin' && leaps(before, valueOf(child)) && leaps(before, value)) {
      const step = child === candidate ? 'in one step' : `since the step to candidate ${child.id}`;
      return `Its ${name} of ${rounded(value, 3)} is at least ${LEAP} times better than the ${rounded(before, 3)} of candidate ${parent?.id}, ${step}.`;
    }
    child = parent;
  }
  return null;
}
