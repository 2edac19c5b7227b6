import type { Candidate } from '../run/candidate';
import { candidateById, type CandidateState } from '../run/state/candidates';

/** A command does not suit the problem or the state of the run. Nothing was recorded. */
export class RunRefused extends Error {}

/** Throws a `RunRefused` if there is an objection. */
export function refuseIf(objection: string | null | false | undefined): void {
  if (objection) throw new RunRefused(objection.replace(/(?<![.?])$/, '.'));
}

/** The candidate that a command names. Throws a `RunRefused` if the run has none with this id. */
export function namedCandidate(state: CandidateState, id: number): Candidate {
  const candidate = candidateById(state, id);
  if (!candidate) throw new RunRefused(`There is no candidate ${id}.`);
  return candidate;
}
