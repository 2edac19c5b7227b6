import { EvaluatorUnavailable, type Evaluator } from '../evaluator';

/** A person may take days, so nothing waits for them: the run pauses, and their results are entered at rest. */
export const manualEvaluator: Evaluator = {
  start: () => Promise.resolve(),
  inspect: () => Promise.resolve({}),
  evaluate: () => Promise.reject(new EvaluatorUnavailable('This problem is measured by a person.')),
};
