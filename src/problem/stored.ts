import type { StoredProblem } from '../searches/prompt/problem/problem';
import type { Problem } from './schema';

export function toStored(problem: Problem): StoredProblem {
  return problem.prompt ?? problem;
}
