import { isJson, isList, isRecord, mapValues, own, type Raw } from '../../../base/json';
import { shorten } from '../../../base/wording';
import { asNumber } from '../../../numeric/as-number';
import { beliefSchema, LONGEST_BELIEF_REASON, type Belief } from '../../../problem/beliefs';
import { believableNumbers, faultsInBelief } from '../../../problem/checking/beliefs';
import { describeIssue, faultsOf, formatPath, type Fault } from '../../../problem/checking/faults';
import { onlyMatch } from '../../../problem/parameters/choices';
import { domainOf } from '../../../problem/parameters/table';
import type { Problem } from '../../../problem/schema';

/** Other words that writers use for a belief's type. */
const TYPES: Readonly<Record<string, Belief['type']>> = {
  range: 'promising',
  increases: 'raises',
  decreases: 'lowers',
  reduces: 'lowers',
  failure: 'fails',
  fail: 'fails',
};

/**
 * The belief as its writer meant it, or else why it can't be used. Numbers come out of their quotes,
 * names get the problem's letter case, and empty keys are dropped. Nothing is invented.
 */
export function readBelief(given: unknown, problem: Problem): { belief: Belief } | { fault: Fault } {
  const { data: belief, error } = beliefSchema.safeParse(isRecord(given) ? asMeant(given, problem) : given, {
    error: describeIssue,
  });
  const [fault] = belief ? faultsInBelief(belief, problem) : faultsOf(error);
  return belief && !fault ? { belief } : { fault: fault ?? { path: [], message: 'is not a belief' } };
}

/** A fault in a belief, as the words that follow "The belief". */
export function describeBeliefFault({ path, message }: Fault): string {
  return path.length > 0 ? `has a fault: ${formatPath(path)} ${message}` : message;
}

function asMeant(given: Raw, problem: Problem): Raw {
  const type = given.type ?? given.kind;
  const word = typeof type === 'string' ? type.trim().toLowerCase() : undefined;
  const { objective, reason } = given;
  const numbers = believableNumbers(problem);
  return withoutEmpty({
    ...regionAsMeant(given, problem),
    type: own(TYPES, word ?? '') ?? word,
    objective: typeof objective === 'string' ? (onlyMatch(numbers, objective) ?? objective) : objective,
    conditions: conditionsIn(given).map((one) => (isRecord(one) ? regionAsMeant(one, problem) : one)),
    reason: typeof reason === 'string' ? shorten(reason.trim(), LONGEST_BELIEF_REASON) : undefined,
  });
}

/** A rule's conditions may also be one region in the belief itself, or a mapping from parameters to values. */
function conditionsIn(given: Raw): readonly unknown[] {
  const conditions = given.conditions ?? given.when;
  if (isList(conditions) && conditions.length > 0) return conditions;
  if (!isRecord(conditions)) return given.parameter ? [given] : [];
  if (typeof conditions.parameter === 'string') return [conditions];
  return Object.entries(conditions).map(([parameter, values]) =>
    isRecord(values) ? { ...values, parameter } : { parameter, choices: values },
  );
}

function regionAsMeant(given: Raw, { parameters }: Problem): Raw {
  const written = given.parameter ?? given.name;
  const name =
    typeof written === 'string' ? (onlyMatch(Object.keys(parameters), written) ?? written) : written;
  const parameter = typeof name === 'string' ? own(parameters, name) : undefined;
  const number = (value: unknown): unknown => asNumber(value) ?? value;
  return withoutEmpty({
    parameter: name,
    min: number(given.min ?? given.low),
    max: number(given.max ?? given.high),
    choices: [given.choices ?? given.values ?? given.value ?? []]
      .flat()
      .map((choice: unknown) => (parameter && isJson(choice) ? domainOf(parameter).read(choice) : choice)),
  });
}

function withoutEmpty(record: Raw): Raw {
  return mapValues(record, (value) =>
    value === null || value === '' || (isList(value) && value.length === 0) ? undefined : value,
  );
}
