import { isList, isRecord, mapValues, own, type Raw } from '../../base/json';
import { nearest, quote } from '../../base/wording';
import { beliefSchema, isInRegion, type Belief, type Region } from '../beliefs';
import { faultIn } from '../config';
import { domainOf, parameterSchema, type Parameter } from '../parameters/table';
import { combined, requirementSchema, type Requirement } from '../requirements';
import type { Parameters, Problem } from '../schema';
import type { Fault } from './faults';

/** The parts of a problem that a belief speaks of. */
interface Subjects {
  readonly parameters: Parameters;
  readonly objectives: readonly { readonly name: string; readonly goal?: unknown }[];
  readonly requirements?: readonly Requirement[];
}

/** Why the belief can't be checked against this problem's results. The paths start inside the belief. */
export function faultsInBelief(belief: Belief, subjects: Subjects): Fault[] {
  const { parameters } = subjects;
  if (belief.type === 'fails') {
    return belief.conditions.flatMap((region, index) =>
      faultsInRegion(region, parameters).map((one) => ({ ...one, path: ['conditions', index, ...one.path] })),
    );
  }
  const { objective } = belief;
  return [
    ...(belief.type === 'promising'
      ? faultsInRegion(belief, parameters)
      : faultsInDirection(belief.parameter, parameters)),
    ...(objective === undefined ? [] : faultsInNumber(objective, subjects)),
  ];
}

/** The numbers that a belief may speak of: the objectives and required numbers that have a better side. */
export function believableNumbers({ objectives, requirements = [] }: Subjects): string[] {
  const oneSided = combined(requirements).filter(({ min, max }) => min === undefined || max === undefined);
  const targets = new Set(objectives.flatMap(({ name, goal }) => (goal === 'target' ? name : [])));
  return [...new Set([...objectives, ...oneSided].map(({ name }) => name))].filter(
    (name) => !targets.has(name),
  );
}

/** Whether more of one of those numbers is better. A required number is better further inside its limit. */
export function isHigherBetter(
  name: string | undefined,
  { objectives, requirements = [] }: Problem,
): boolean {
  const objective = objectives.find((one) => one.name === name);
  if (objective) return objective.goal === 'max';
  return requirements.some((one) => one.name === name && one.min !== undefined);
}

function faultsInNumber(name: string, subjects: Subjects): Fault[] {
  const names = believableNumbers(subjects);
  if (names.includes(name)) return [];
  const why = subjects.objectives.some((one) => one.name === name)
    ? 'has a target'
    : 'is required to lie between two limits';
  const message = [...subjects.objectives, ...(subjects.requirements ?? [])].some((one) => one.name === name)
    ? `is ${quote(name)}, which ${why}, so neither more nor less of it is better`
    : `is ${quote(name)}, which is no objective or required number. Did you mean ${quote(nearest(name, names))}?`;
  return [{ path: ['objective'], message }];
}

/** The errors in a problem file's beliefs that their schema can't see. It reads the unchecked input. */
export function beliefChecks(raw: Raw): Fault[] {
  if (!isList(raw.beliefs) || !isRecord(raw.parameters) || !isList(raw.objectives)) return [];
  const parameters = mapValues(raw.parameters, (given) => parameterSchema.safeParse(given).data);
  // A faulty parameter has an error of its own, and would seem to be missing here.
  if (Object.keys(parameters).length < Object.keys(raw.parameters).length) return [];
  const objectives = raw.objectives
    .filter(isRecord)
    .flatMap(({ name }) => (typeof name === 'string' ? { name } : []));
  const requirements = (isList(raw.requirements) ? raw.requirements : []).flatMap(
    (given) => requirementSchema.safeParse(given).data ?? [],
  );
  return raw.beliefs.flatMap((given, index) => {
    const { data: belief } = beliefSchema.safeParse(given);
    const faults = belief ? faultsInBelief(belief, { parameters, objectives, requirements }) : [];
    return faults.map(({ path, message }) => ({ path: ['beliefs', index, ...path], message }));
  });
}

/** Whether a parameter can be raised: numbers can, and so can false, to true. */
export function hasOrder(parameter: Parameter): boolean {
  const { range, choices } = domainOf(parameter);
  if (!choices) return range !== undefined;
  return choices.numeric || choices.listed.every((choice) => typeof choice === 'boolean');
}

function faultsInDirection(name: string, parameters: Parameters): Fault[] {
  const parameter = own(parameters, name);
  if (!parameter) return [unknownParameter(name, parameters)];
  const message = `is ${quote(name)}, whose values have no order. State which choices are promising instead`;
  return hasOrder(parameter) ? [] : [{ path: ['parameter'], message }];
}

function faultsInRegion(region: Region, parameters: Parameters): Fault[] {
  const { parameter: name, min, max, choices: named } = region;
  const parameter = own(parameters, name);
  if (!parameter) return [unknownParameter(name, parameters)];
  const { range, choices, describe } = domainOf(parameter);
  const fault = (message: string, ...path: string[]): Fault[] => [{ path, message }];
  const isBounded = min !== undefined || max !== undefined;
  if (!range && !choices) return fault(`is ${quote(name)}, which has no range or choices`, 'parameter');
  if (isBounded && named) return fault('takes a min and a max, or choices, but not both');
  if (!isBounded && !named) return fault(`needs ${range ? 'a min, a max or both' : 'choices'}`);
  if (isBounded && choices && !choices.numeric) return fault(`needs choices, since ${name} is ${describe()}`);
  if ((min ?? -Infinity) > (max ?? Infinity)) return fault('has a min above its max');
  const unfit = (named ?? []).flatMap((choice, index) => {
    const why = faultIn(name, parameter, choice);
    return why ? { path: ['choices', index], message: `can never hold: ${why}` } : [];
  });
  if (unfit.length > 0) return unfit;

  // If any value of a range is inside the region, or outside it, then one of these is.
  const telling = range
    ? [range.low, range.high, min ?? range.low, max ?? range.high, ((min ?? 0) + (max ?? 0)) / 2].map(
        range.closest,
      )
    : (choices?.listed ?? []);
  const inside = telling.filter((value) => isInRegion(region, { [name]: value })).length;
  if (inside === 0 && !named) return fault(`covers no value of ${name}, which is ${describe()}`);
  const coversAll = inside === telling.length && !(range && named) && !parameter.when;
  return coversAll ? fault(`covers every value of ${name}, so no result could contradict it`) : [];
}

function unknownParameter(name: string, parameters: Parameters): Fault {
  const meant = quote(nearest(name, Object.keys(parameters)));
  return {
    path: ['parameter'],
    message: `is ${quote(name)}, which the problem does not have. Did you mean ${meant}?`,
  };
}
