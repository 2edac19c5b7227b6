import { Validator } from '@cfworker/json-schema';
import { z } from 'zod';
import { isList, isRecord, type Json, type JsonObject } from '../../base/json';
import { memoise } from '../../base/memoise';
import { parseJson } from '../../base/parse-json';
import { listOf, messageOf, quote, shorten } from '../../base/wording';
import type { Fault, Path } from '../checking/faults';
import { configSchema } from '../json-values';
import { commonKeys, type ParameterType } from './contract';

const declaration = z.object({ type: z.literal('json'), schema: configSchema.optional(), ...commonKeys });

export const json: ParameterType<typeof declaration> = {
  schema: declaration,
  check: ({ schema }) => schemaFlaws(schema, ['schema']),
  domain: ({ schema }) => ({
    describe: () => (schema ? 'a JSON value that fits its schema' : 'a JSON value'),
    read(value) {
      const inner = typeof value === 'string' && /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
      return inner === undefined || (schema && schemaFault(schema, value) === null) ? value : inner;
    },
    fault: (value) => (schema ? schemaFault(schema, value) : null),
    forModel: () => ({
      // A reference would point into the reply's schema once it is nested there.
      schema: schema && !JSON.stringify(schema).includes('"$ref"') ? schema : {},
      tokens: 2000,
      note: schema && ` Schema: ${shorten(JSON.stringify(schema), 6000)}`,
    }),
  }),
};

// The validator writes on the schema that it is given, so it gets a copy.
const validatorFor = memoise((schema: JsonObject) => new Validator(structuredClone(schema), '2020-12'));

/** The innermost place where the value breaks the schema, and how. Null if it fits. */
function schemaFault(schema: JsonObject, value: Json): string | null {
  try {
    const { errors, valid } = validatorFor(schema).validate(value);
    if (valid) return null;
    const error = errors.findLast(({ keyword }) => keyword !== 'false');
    const place = decodeURI(error?.instanceLocation.slice(1) ?? '')
      .replace(/\/(\d+)(?=\/|$)/g, '[$1]')
      .replaceAll('/', '.');
    return `${place} does not fit the schema: ${error?.error ?? 'it allows no value'}`;
  } catch (error) {
    return ` can't be checked against the schema: ${messageOf(error).split('\n')[0] ?? ''}`;
  }
}

const TYPES: readonly unknown[] = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null'];
const SCHEMA_MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];
const SCHEMA_LISTS = ['items', 'prefixItems', 'anyOf', 'oneOf', 'allOf', 'not', 'additionalProperties'];

/** The common slips in a schema that would otherwise fail every candidate. */
function* schemaFlaws(schema: unknown, path: Path): Iterable<Fault> {
  if (!isRecord(schema)) return;
  const { type, pattern, $ref: reference } = schema;
  for (const name of type === undefined ? [] : [type].flat()) {
    if (!TYPES.includes(name)) {
      yield { path: [...path, 'type'], message: `must be one of ${listOf(TYPES)}, not ${quote(name)}` };
    }
  }
  for (const key of ['required', 'enum']) {
    if (key in schema && !isList(schema[key])) yield { path: [...path, key], message: 'must be a list' };
  }
  if (typeof reference === 'string' && !reference.startsWith('#')) {
    yield { path: [...path, '$ref'], message: 'must point inside this schema, starting with "#"' };
  }
  try {
    if (typeof pattern === 'string') RegExp(pattern, 'u');
  } catch (error) {
    yield { path: [...path, 'pattern'], message: messageOf(error) };
  }
  for (const [key, inner] of Object.entries(schema)) {
    if (SCHEMA_MAPS.includes(key) && isRecord(inner)) {
      for (const [name, item] of Object.entries(inner)) yield* schemaFlaws(item, [...path, key, name]);
    } else if (SCHEMA_LISTS.includes(key) && isList(inner)) {
      for (const [index, item] of inner.entries()) yield* schemaFlaws(item, [...path, key, index]);
    } else if (SCHEMA_LISTS.includes(key)) {
      yield* schemaFlaws(inner, [...path, key]);
    }
  }
}
