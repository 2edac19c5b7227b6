import { isList, isRecord, own, type Raw } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { messageOf, nearest, quote } from '../../base/wording';
import { CONSTRAINT_GLOBALS, namesIn, referenceTo } from '../constraints';
import { checkEvaluator } from '../evaluators/kinds';
import { PARAMETER_TYPES } from '../parameters/table';
import { beliefChecks } from './beliefs';
import { checkCondition } from './conditions';
import type { Fault } from './faults';
import { requirementChecks } from './requirements';

/**
 * Finds the errors that involve more than one field. It reads the unchecked input, so that the user gets these
 * errors together with the schema's, and not only after mending those.
 */
export function crossChecks(raw: Raw): Fault[] {
  const parameters = isRecord(raw.parameters) ? raw.parameters : {};
  const objectives = isList(raw.objectives) ? raw.objectives : [];
  const objectiveNames = objectives.map((objective) => (isRecord(objective) ? objective.name : undefined));
  const empty = isRecord(raw.parameters) && Object.keys(parameters).length === 0;
  return [
    ...(empty ? [{ path: ['parameters'], message: 'must name at least one parameter' }] : []),
    ...Object.entries(parameters).flatMap(([name, parameter]) =>
      isRecord(parameter) ? within(['parameters', name], checkParameter(name, parameter, parameters)) : [],
    ),
    ...(isList(raw.constraints) ? raw.constraints : []).flatMap((constraint, index) =>
      within(['constraints', index], checkConstraint(constraint, Object.keys(parameters))),
    ),
    ...objectiveNames.flatMap((name, index) =>
      within(['objectives', index, 'name'], checkObjectiveName(name, objectiveNames.slice(0, index))),
    ),
    ...objectives.flatMap((objective, index) =>
      within(['objectives', index, 'target'], checkTarget(objective)),
    ),
    ...requirementChecks(raw.requirements),
    ...beliefChecks(raw),
    ...within(['evaluator'], checkEvaluator(raw.evaluator, Object.keys(parameters))),
    ...within(['reference', 'point'], checkReference(raw.reference, objectiveNames)),
  ];
}

/** Checks the size limits. This runs first, since an oversized problem would make the other checks slow. */
export function sizeChecks({ parameters, objectives, requirements, beliefs, seeds }: Raw): Fault[] {
  const sizes = [
    ['parameters', isRecord(parameters) ? Object.keys(parameters).length : 0, LIMITS.parameters],
    ['objectives', isList(objectives) ? objectives.length : 0, LIMITS.objectives],
    ['requirements', isList(requirements) ? requirements.length : 0, LIMITS.requirements],
    ['beliefs', isList(beliefs) ? beliefs.length : 0, LIMITS.beliefs],
    ['seeds', isList(seeds) ? seeds.length : 0, LIMITS.candidates],
  ] as const;
  return sizes
    .filter(([, size, limit]) => size > limit)
    .map(([key, size, limit]) => ({
      path: [key],
      message: `has ${size} entries, and the limit is ${limit} ${key}`,
    }));
}

function within(prefix: Fault['path'], faults: Iterable<Fault>): Fault[] {
  return Array.from(faults, ({ path, message }) => ({ path: [...prefix, ...path], message }));
}

function* checkParameter(name: string, parameter: Raw, all: Raw): Iterable<Fault> {
  const { type, when } = parameter;
  if (name.trim() === '' || name === '__proto__') yield { path: [], message: 'is not allowed as a name' };
  // In YAML, `{ high: 1,000 }` is a high of 1 and a key without a value.
  if (Object.entries(parameter).some(([key, value]) => value === null && /^\d/.test(key))) {
    yield { path: [], message: 'has a number with a comma in it: write 1000 or 0.5' };
  }
  // A misspelt type gets the checks of all types, so that its other errors are reported with it.
  const known = typeof type === 'string' && own(PARAMETER_TYPES, type);
  const types = known ? [known] : Object.values(PARAMETER_TYPES);
  for (const check of new Set(types.map((entry) => entry.check))) yield* check?.(parameter) ?? [];
  for (const [other, condition] of Object.entries(isRecord(when) ? when : {})) {
    yield* within(['when', other], checkCondition(name, other, condition, all));
  }
}

function checkConstraint(constraint: unknown, names: readonly string[]): Fault[] {
  if (typeof constraint !== 'string' || constraint === '') return [];
  try {
    return namesIn(constraint)
      .reads.filter((name) => !names.includes(name) && !CONSTRAINT_GLOBALS.includes(name) && names.length > 0)
      .map((name) => {
        const hint = Object.hasOwn(Math, name) ? `Math.${name}` : referenceTo(nearest(name, names) ?? '');
        return { path: [], message: `uses ${quote(name)}, which is not a parameter. Did you mean ${hint}?` };
      });
  } catch (error) {
    return [{ path: [], message: `can't be read as a JavaScript condition: ${messageOf(error)}` }];
  }
}

function checkObjectiveName(name: unknown, earlier: readonly unknown[]): Fault[] {
  if (typeof name !== 'string') return [];
  if (earlier.includes(name)) return [{ path: [], message: `repeats the name ${quote(name)}` }];
  const reserved = ['error', 'feedback', 'metrics', '__proto__'].includes(name);
  return reserved
    ? [
        {
          path: [],
          message: `can't be ${quote(name)}, which has its own meaning in a result. Give it another name, also in what the evaluator returns`,
        },
      ]
    : [];
}

function checkTarget(objective: unknown): Fault[] {
  return isRecord(objective) && objective.goal === 'target' && objective.target === undefined
    ? [{ path: [], message: 'is missing: give the value to come near to' }]
    : [];
}

function* checkReference(reference: unknown, objectiveNames: readonly unknown[]): Iterable<Fault> {
  const names = objectiveNames.filter((name) => typeof name === 'string');
  if (!isRecord(reference) || !isRecord(reference.point) || names.length === 0) return;
  for (const name of names) {
    if (!Object.hasOwn(reference.point, name)) yield { path: [name], message: 'is missing: give a number' };
  }
  for (const name of Object.keys(reference.point).filter((key) => !names.includes(key))) {
    yield { path: [name], message: `names no objective. Did you mean ${quote(nearest(name, names))}?` };
  }
}
