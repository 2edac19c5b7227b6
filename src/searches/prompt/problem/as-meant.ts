import { isList, isRecord, mapValues, type Raw } from '../../../base/json';
import {
  coerceKeys,
  eachValue,
  goal,
  language,
  mapping,
  number,
  text,
} from '../../../problem/checking/coerce';
import { datasetSchema, examplesSchema, promptFileSchema, scorerSchemas, stepSchema } from './schema';

/** Repairs what a person plainly meant, such as a number in quotes, in the keys that only a prompt problem has. */
export function promptAsMeant(raw: Raw): Raw {
  const lower = (value: unknown): unknown => (typeof value === 'string' ? value.trim().toLowerCase() : value);
  const step = mapping(Object.keys(stepSchema.shape), { maxTokens: number });
  return coerceKeys(raw, Object.keys(promptFileSchema.shape), {
    ...{ kind: lower, goal, perfect: number, worst: number, maxLength: number, maxCostPerRow: number },
    components: eachValue((value) => value ?? ''),
    examples: examplesAsMeant,
    steps: (value) => (isList(value) ? value.map(step) : value),
    dataset: mapping(Object.keys(datasetSchema.shape), {
      ...{ id: text, limit: number, seed: number, headerLine: number },
      split: eachValue(number),
    }),
    metric: mapping(
      Object.values(scorerSchemas).flatMap(({ shape }) => Object.keys(shape)),
      { type: lower, goal, language, expected: text, tolerance: number, timeout: number },
    ),
  });
}

/** A number alone is the most examples, and an empty text stands for the default. */
function examplesAsMeant(value: unknown): unknown {
  if (typeof number(value) === 'number') return { max: number(value) };
  const given = isRecord(value) ? mapValues(value, (one) => (one === '' ? undefined : one)) : value;
  return mapping(Object.keys(examplesSchema.shape), { max: number })(given);
}
