import type { Evaluator, Task } from '../../evaluators/evaluator';
import { functionEvaluator, type MeasureFunction } from '../function-evaluator';

/** It gets a candidate's components, or else the task model's output. */
export type RowFunction = (subject: never, row: never, job: never) => unknown;

/** The caller's `evaluate` or `score` as an evaluator. */
export function rowEvaluator(given: RowFunction, task: Task, version?: string): Evaluator {
  const measure = given as (...values: unknown[]) => unknown;
  return {
    fingerprint: functionEvaluator(measure, task, version).fingerprint,
    evaluate(job, signal) {
      const onRow: MeasureFunction = (components, about) =>
        measure(job.output ?? components, structuredClone(job.row), {
          ...about,
          examples: structuredClone(job.examples ?? []),
        });
      return functionEvaluator(onRow, task).evaluate(job, signal);
    },
  };
}
