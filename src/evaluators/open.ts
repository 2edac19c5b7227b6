import type { Problem } from '../problem/schema';
import { constraintCheck } from './constraints';
import type { ConstraintCheck, Evaluator } from './evaluator';
import { javascriptEvaluator } from './javascript/evaluator';
import { Pool } from './sandbox/pool';
import type { SpawnSandbox } from './sandbox/protocol';

export type { SpawnSandbox };

const DEFAULT_SECONDS = 10;
const DEFAULT_MEGABYTES = 256;

export interface OpenEvaluator {
  readonly evaluator: Evaluator;
  readonly checkConstraints: ConstraintCheck;
  /** Ends every thread. Work that is still in flight rejects with EvaluatorUnavailable. */
  readonly close: () => Promise<void>;
}

/** The problem's evaluator and its constraints. Nothing starts until one of them is first used. */
export function openEvaluator(problem: Problem, spawn: SpawnSandbox): OpenEvaluator {
  const { timeout = DEFAULT_SECONDS, memory = DEFAULT_MEGABYTES } = problem.evaluator;
  const pool = new Pool(spawn, memory);
  return {
    evaluator: javascriptEvaluator(problem, pool, timeout),
    checkConstraints: constraintCheck(problem, pool, timeout),
    close: () => pool.close(),
  };
}
