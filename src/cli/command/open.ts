import { EvaluatorUnavailable, type Closable, type Task } from '../../evaluators/evaluator';
import type { SpecOf } from '../../problem/evaluator';

export function openCommand(spec: SpecOf<'command'>, task: Task): Promise<Closable> {
  return Promise.reject(
    new EvaluatorUnavailable(`${task.name}: ${Object.keys(spec).join()} is not built yet.`),
  );
}
