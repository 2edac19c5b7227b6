import type { Problem, StoredProblem } from './schema';

/** A problem as its log holds it. */
export function toStored(problem: Problem): StoredProblem {
  return problem.original ?? problem;
}
