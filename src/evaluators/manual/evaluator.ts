import { EvaluatorUnavailable, type Evaluator } from '../evaluator';

/** A person may take days to measure, so the run stops before it gets here, and their results are entered later. */
export const manualEvaluator: Evaluator = {
  evaluate: () => Promise.reject(new EvaluatorUnavailable('This problem is measured by a person.')),
};
