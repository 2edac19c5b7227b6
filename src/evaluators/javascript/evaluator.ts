import { codeParameters } from '../../problem/code/files';
import type { SpecOf } from '../../problem/evaluators/kinds';
import type { Evaluator, Task } from '../evaluator';
import { codeEvaluator } from '../sandbox/evaluator';
import type { Pool } from '../sandbox/pool';
import { toModule, toScript } from './script';

/** Runs the problem's JavaScript in QuickJS, on the threads that also check the constraints. */
export function javascriptEvaluator(spec: SpecOf<'javascript'>, task: Task, pool: Pool): Evaluator {
  const files = codeParameters(task.parameters).map(({ file }) => file);
  return codeEvaluator(spec, task, pool, toScript(spec.source, files), (version) => toModule(version, files));
}
