import { z } from 'zod';
import { isList, isRecord, mapValues, own, type Raw } from '../../base/json';
import { asNumber } from '../../numeric/as-number';
import { regionSchema } from '../beliefs';
import { EVALUATOR_KINDS } from '../evaluators/kinds';
import { PARAMETER_TYPES } from '../parameters/table';
import { requirementSchema } from '../requirements';
import { objectiveSchema, problemSchema, referenceSchema } from '../schema';

type Readers = Readonly<Record<string, (value: unknown) => unknown>>;

export const number = (value: unknown): unknown => asNumber(value) ?? value;
export const text = (value: unknown): unknown => (typeof value === 'number' ? String(value) : value);
const word = (value: unknown): unknown => (typeof value === 'boolean' ? String(value) : text(value));
const words = (value: unknown): unknown => (isList(value) ? value.map(word) : value);
const flag = oneOf({ true: true, yes: true, on: true, false: false, no: false, off: false });
const type = oneOf(mapValues(PARAMETER_TYPES, (_, name) => name));
export const language = oneOf({ javascript: 'javascript', js: 'javascript', python: 'python', py: 'python' });
export const goal = oneOf({
  ...{ min: 'min', minimise: 'min', minimize: 'min' },
  ...{ max: 'max', maximise: 'max', maximize: 'max' },
  target: 'target',
});

const when = eachValue(mapping(['min', 'max'], { min: number, max: number }));
const parameterKeys = Object.values(PARAMETER_TYPES).flatMap(({ schema }) =>
  Object.entries<z.ZodType>(schema.shape),
);
const parameter = mapping(
  // A default of null is a value, since a choice may be null.
  parameterKeys.map(([key]) => key).filter((key) => key !== 'default'),
  { ...Object.fromEntries(parameterKeys.map(([key, schema]) => [key, readerFor(schema)])), type, when },
);
const objective = mapping(Object.keys(objectiveSchema.shape), { goal, target: number, bestKnown: number });
const requirement = mapping(Object.keys(requirementSchema.shape), { name: text, min: number, max: number });
const REGION_KEYS = Object.keys(regionSchema.shape);
const REGION: Readers = { parameter: text, min: number, max: number };
const belief = mapping([...REGION_KEYS, 'objective', 'reason'], {
  ...REGION,
  conditions: (value) => (isList(value) ? value.map(mapping(REGION_KEYS, REGION)) : value),
});

const PROBLEM: Readers = {
  name: text,
  simulated: flag,
  parameters: eachValue(parameter),
  objectives: (value) => (isList(value) ? value.map(objective) : value),
  requirements: (value) => (isList(value) ? value.map(requirement) : value),
  beliefs: (value) => (isList(value) ? value.map(belief) : value),
  evaluator: mapping(
    Object.values(EVALUATOR_KINDS).flatMap(({ schema }) => Object.keys(schema.shape)),
    {
      ...{ language, timeout: number, memory: number, repeats: number, concurrency: number },
      ...{ manual: flag, command: words, prepare: words, key: words, materialize: words, check: words },
    },
  ),
  reference: mapping(Object.keys(referenceSchema.shape), { point: eachValue(number), hypervolume: number }),
};

/**
 * Corrects what can mean only one thing: it takes numbers out of their quotes, puts keywords in lower case, and
 * drops known keys that have no value. Choices and configs are left alone, since their types matter.
 */
export function coerceProblem(raw: Raw): Raw {
  return coerceKeys(raw, Object.keys(problemSchema.shape), PROBLEM);
}

export function coerceKeys(raw: Raw, known: readonly string[], readers: Readers): Raw {
  const entries = Object.entries(raw).filter(([key, value]) => value !== null || !known.includes(key));
  return Object.fromEntries(entries.map(([key, value]) => [key, own(readers, key)?.(value) ?? value]));
}

export function mapping(known: readonly string[], readers: Readers): Readers[string] {
  return (value) => (isRecord(value) ? coerceKeys(value, known, readers) : value);
}

export function eachValue(read: Readers[string]): Readers[string] {
  return (value) => (isRecord(value) ? mapValues(value, read) : value);
}

function readerFor(schema: unknown): Readers[string] {
  if (schema instanceof z.ZodOptional) return readerFor(schema.unwrap());
  if (schema instanceof z.ZodNumber) return number;
  return schema instanceof z.ZodBoolean ? flag : (value) => value;
}

function oneOf(words: Raw): Readers[string] {
  return (value) => (typeof value === 'string' ? (own(words, value.trim().toLowerCase()) ?? value) : value);
}
