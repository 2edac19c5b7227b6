import { isList, isRecord, own, type Raw } from '../../base/json';
import { nearest, quote } from '../../base/wording';
import { BELIEF_SCHEMAS, regionSchema } from '../beliefs';
import { faultsIn, faultIn, withDefaults } from '../config';
import { definitionOf, kindsIn } from '../evaluators/kinds';
import { domainOf, PARAMETER_TYPES } from '../parameters/table';
import { requirementSchema } from '../requirements';
import { objectiveSchema, problemSchema, referenceSchema, type Problem } from '../schema';
import type { Fault, Path } from './faults';

/** Other tools' names for our keys. They are listed because their spelling is too different to be guessed. */
const SYNONYMS: Readonly<Record<string, string>> = {
  min: 'low',
  minimum: 'low',
  max: 'high',
  maximum: 'high',
  low: 'min',
  high: 'max',
  metric: 'name',
  limits: 'requirements',
  values: 'choices',
  options: 'choices',
  direction: 'goal',
  code: 'source',
  params: 'parameters',
  condition: 'when',
};

/** A warning for each key that the problem's format does not know, with the nearest that it does. */
export function unknownKeys(raw: Raw): Fault[] {
  const parameters = Object.entries(isRecord(raw.parameters) ? raw.parameters : {});
  const objectives = isList(raw.objectives) ? raw.objectives : [];
  const [kind, second] = kindsIn(raw.evaluator);
  return [
    ...unknownKeysIn(raw, { ...problemSchema.shape, $schema: true }, []),
    ...parameters.flatMap(([name, parameter]) => {
      const type = isRecord(parameter) ? parameter.type : undefined;
      const schema = typeof type === 'string' ? own(PARAMETER_TYPES, type)?.schema : undefined;
      return schema ? unknownKeysIn(parameter, schema.shape, ['parameters', name]) : [];
    }),
    ...objectives.flatMap((objective, index) =>
      unknownKeysIn(objective, objectiveSchema.shape, ['objectives', index]),
    ),
    ...(isList(raw.requirements) ? raw.requirements : []).flatMap((requirement, index) =>
      unknownKeysIn(requirement, requirementSchema.shape, ['requirements', index]),
    ),
    ...(isList(raw.beliefs) ? raw.beliefs : []).flatMap(unknownKeysInBelief),
    ...(kind && !second ? unknownKeysIn(raw.evaluator, definitionOf(kind).schema.shape, ['evaluator']) : []),
    ...unknownKeysIn(raw.reference, referenceSchema.shape, ['reference']),
  ];
}

function unknownKeysInBelief(belief: unknown, index: number): Fault[] {
  if (!isRecord(belief) || typeof belief.type !== 'string') return [];
  const schema = own<{ shape: object }>(BELIEF_SCHEMAS, belief.type);
  return [
    ...(schema ? unknownKeysIn(belief, schema.shape, ['beliefs', index]) : []),
    ...(isList(belief.conditions) ? belief.conditions : []).flatMap((region, at) =>
      unknownKeysIn(region, regionSchema.shape, ['beliefs', index, 'conditions', at]),
    ),
  ];
}

export function unknownKeysIn(value: unknown, shape: object, path: Path): Fault[] {
  const known = Object.keys(shape);
  return Object.keys(isRecord(value) ? value : {})
    .filter((key) => !known.includes(key))
    .map((key) => {
      const meant = known.find((name) => name === own(SYNONYMS, key)) ?? nearest(key, known);
      return {
        path: [...path, key],
        message: `is not a known key, and is ignored. Did you mean ${quote(meant)}?`,
      };
    });
}

/** Seeds and an example that don't fit the parameters. Such a seed becomes a failed candidate. */
export function invalidConfigs({ parameters, seeds, example }: Problem): Fault[] {
  const configs = [
    ...seeds.map((config, index) => ({ config, path: ['seeds', index] })),
    ...(example ? [{ config: example, path: ['example'] }] : []),
  ];
  return configs.flatMap(({ config, path }) =>
    faultsIn(parameters, withDefaults(parameters, config)).map((fault) => ({
      path,
      message: `is not a valid config: ${fault}`,
    })),
  );
}

/** Defaults that their parameters can't take. That is allowed, since past results may lie outside today's range. */
export function strayDefaults({ parameters }: Problem): Fault[] {
  return Object.entries(parameters).flatMap(([name, parameter]) => {
    if (parameter.default === undefined) return [];
    const fault = faultIn(name, parameter, domainOf(parameter).read(parameter.default));
    const message = `keeps the results that take it off the front, since ${fault}`;
    return fault ? { path: ['parameters', name, 'default'], message } : [];
  });
}
