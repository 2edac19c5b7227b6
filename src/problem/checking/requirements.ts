import { distance } from 'fastest-levenshtein';
import { isList, isRecord } from '../../base/json';
import { nearest, quote } from '../../base/wording';
import { combined, requiredMetrics, requirementSchema, type Requirement } from '../requirements';
import type { Problem } from '../schema';
import type { Fault } from './faults';

/** A result has keys with these names, and none of them holds a number. */
export const RESERVED_REQUIREMENT_NAMES = ['feedback', 'metrics', '__proto__'];

/** The errors in a list of requirements that the schema of a single one can't see. It reads the unchecked input. */
export function requirementChecks(given: unknown): Fault[] {
  const faults: Fault[] = [];
  const earlier: Requirement[] = [];
  for (const [index, item] of (isList(given) ? given : []).entries()) {
    const path = ['requirements', index];
    // In YAML, `{ max: 1,000 }` is a max of 1 and a key without a value.
    if (isRecord(item) && Object.entries(item).some(([key, value]) => value === null && /^\d/.test(key)))
      faults.push({ path, message: 'has a number with a comma in it: write 1000 or 0.5' });
    const { data: requirement } = requirementSchema.safeParse(item);
    if (!requirement) continue;
    const { name } = requirement;
    if (RESERVED_REQUIREMENT_NAMES.includes(name)) {
      const message = `can't be ${quote(name)}, which has its own meaning in a result`;
      faults.push({ path: [...path, 'name'], message });
    }
    const [together] = combined([...earlier.filter((other) => other.name === name), requirement]);
    if (requirementSchema.safeParse(together).success) earlier.push(requirement);
    else faults.push({ path, message: `can never be met together with an earlier limit on ${quote(name)}` });
  }
  return faults;
}

/** Warnings for required names that the evaluator is unlikely to report. */
export function doubtfulRequirements(problem: Problem): Fault[] {
  const metrics = requiredMetrics(problem);
  return (problem.requirements ?? []).flatMap(({ name }, index) => {
    const message = metrics.includes(name) && doubtAbout(name, problem);
    return message ? { path: ['requirements', index, 'name'], message } : [];
  });
}

function doubtAbout(name: string, { parameters, objectives }: Problem): string | null {
  if (Object.hasOwn(parameters, name))
    return 'is a parameter, but a requirement limits a number in the result. To limit a parameter, change its range or add a constraint';
  const meant = nearest(
    name,
    objectives.map((objective) => objective.name),
  );
  return meant !== undefined && isMisspelling(name, meant)
    ? `is no objective, so the result must hold a number of that name. Did you mean ${quote(meant)}?`
    : null;
}

/** Names that differ in their digits, such as p50 and p99, are different numbers. */
function isMisspelling(name: string, meant: string): boolean {
  const digitsOf = (text: string): string => text.replace(/\D/g, '');
  const edits = distance(name.slice(0, 200).toLowerCase(), meant.toLowerCase());
  return digitsOf(name) === digitsOf(meant) && edits <= Math.min(2, meant.length / 3);
}
