import { isRecord, nestsDeeperThan } from '../../base/json';
import { LIMITS } from '../../base/limits';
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
  return {
    problem: checked.data,
    errors,
    warnings: [
      ...warnings,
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

function refused(errors: readonly Fault[]): Parsed {
  return { problem: null, errors, warnings: [] };
}
