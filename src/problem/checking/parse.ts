import { isRecord, nestsDeeperThan } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { factsOf } from '../evaluators/kinds';
import { unreachableConstraints } from '../linear/warnings';
import { problemSchema, type Problem } from '../schema';
import { crossChecks, sizeChecks } from './checks';
import { contestedFiles, unprotectedScripts } from './code';
import { coerceProblem } from './coerce';
import { describeIssue, faultsOf, type Fault } from './faults';
import { doubtfulRequirements } from './requirements';
import { invalidConfigs, strayDefaults, unknownKeys } from './warnings';

/** `problem` is null exactly when there are errors. */
export interface Parsed<Finding = Fault> {
  readonly problem: Problem | null;
  readonly errors: readonly Finding[];
  readonly warnings: readonly Finding[];
}

/** Checks a problem as it was read from JSON or YAML, and finds every error in one go. */
export function parseProblem(raw: unknown): Parsed {
  if (!isRecord(raw)) {
    return refused([
      { path: [], message: 'A problem is a mapping with a name, parameters, objectives and an evaluator.' },
    ]);
  }
  if (nestsDeeperThan(raw, LIMITS.nesting)) return refused([TOO_DEEP]);
  const oversized = sizeChecks(raw);
  if (oversized.length > 0) return refused(oversized);

  const given = coerceProblem(raw);
  const checked = problemSchema.safeParse(given, { error: describeIssue });
  const errors = [...faultsOf(checked.error), ...crossChecks(given)];
  const warnings = unknownKeys(given);
  if (!checked.success || errors.length > 0) return { problem: null, errors, warnings };
  const contested = contestedFiles(checked.data);
  if (contested.length > 0) return { problem: null, errors: contested, warnings };
  // An example keeps its `simulated` when a person puts their own command in place of its formula.
  const { simulated, ...real } = checked.data;
  const isReal = simulated === true && factsOf(real.evaluator).costly;
  return {
    problem: isReal ? real : checked.data,
    errors,
    warnings: [
      ...warnings,
      ...(isReal ? [NOT_SIMULATED] : []),
      ...invalidConfigs(checked.data),
      ...unprotectedScripts(checked.data),
      ...strayDefaults(checked.data),
      ...unreachableConstraints(checked.data),
      ...doubtfulRequirements(checked.data),
    ],
  };
}

export const TOO_DEEP: Fault = {
  path: [],
  message: `The problem nests deeper than the limit of ${LIMITS.nesting} levels.`,
};

const NOT_SIMULATED: Fault = {
  path: ['simulated'],
  message: 'is ignored, since only an evaluator in JavaScript or Python counts as a simulation',
};

function refused(errors: readonly Fault[]): Parsed {
  return { problem: null, errors, warnings: [] };
}
