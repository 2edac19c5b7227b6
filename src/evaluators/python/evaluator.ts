import type { SpecOf } from '../../problem/evaluators/kinds';
import type { Evaluator, Task } from '../evaluator';
import { codeEvaluator } from '../sandbox/evaluator';
import { Pool } from '../sandbox/pool';
import type { SpawnSandbox } from '../sandbox/protocol';

/** Python gets few threads, because each takes seconds to start. */
const THREADS = 2;

export function pythonEvaluator(spec: SpecOf<'python'>, task: Task, spawn: SpawnSandbox): Evaluator {
  const pool = new Pool(spawn, spec.memory, THREADS);
  return { ...codeEvaluator(spec, task, pool), close: () => pool.close() };
}
