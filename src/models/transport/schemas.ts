import { isJsonList, isJsonObject, mapValues, type Json, type JsonObject } from '../../base/json';

/** The reply holds candidates, and each holds a config. Any deeper object is a parameter's own value. */
const CONFIG_DEPTH = 3;
const SHAPE = ['type', 'enum', 'anyOf', 'properties', 'required', 'additionalProperties', 'items'];
const ANNOTATIONS = ['description', 'title', 'default', 'examples', '$schema', '$comment'];
const LIMITS = [
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  ...['minItems', 'maxItems', 'uniqueItems', 'minLength', 'maxLength', 'pattern', 'format'],
];
/** llama.cpp writes a grammar rule for each repetition, and refuses to write thousands. */
const GRAMMAR_REPETITIONS = 1000;

/** Changes each schema in a schema, from the leaves up. */
function rewrite(schema: JsonObject, change: (schema: JsonObject) => JsonObject): JsonObject {
  const inner = (value: Json): Json => (isJsonObject(value) ? rewrite(value, change) : value);
  return change(
    mapValues(schema, (value, keyword) => {
      if (keyword === 'properties' && isJsonObject(value)) return mapValues(value, inner);
      if (keyword === 'anyOf' && isJsonList(value)) return value.map(inner);
      return keyword === 'items' ? inner(value) : value;
    }),
  );
}

function without(schema: JsonObject, keywords: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)));
}

/** Moves limits that the provider cannot enforce into the description, where the model still reads them. */
function withLimitsDescribed(schema: JsonObject, keywords: readonly string[]): JsonObject {
  const limits = keywords.filter((keyword) => keyword in schema);
  if (limits.length === 0) return schema;
  const stated = limits.map((keyword) => `${keyword}: ${JSON.stringify(schema[keyword])}`).join(', ');
  const description = typeof schema.description === 'string' ? `${schema.description} (${stated})` : stated;
  return { ...without(schema, limits), description };
}

function limitsExcept(...kept: string[]): string[] {
  return LIMITS.filter((keyword) => !kept.includes(keyword));
}

/** Hosted providers want a type on every schema, so mixed choices become one branch for each type. */
function typedChoices(schema: JsonObject): JsonObject {
  const choices = schema.enum;
  if ('type' in schema || !isJsonList(choices)) return schema;
  const typeOf = (choice: Json): string => (choice === null ? 'null' : typeof choice);
  const types = [...new Set(choices.map(typeOf))];
  if (types.includes('object')) return schema;
  const anyOf = types.map((type): JsonObject =>
    type === 'null' ? { type } : { type, enum: choices.filter((choice) => typeOf(choice) === type) },
  );
  return { ...without(schema, ['enum']), ...(anyOf.length === 1 ? anyOf[0] : { anyOf }) };
}

function optionalIn({ properties, required }: JsonObject): string[] {
  const names = isJsonObject(properties) ? Object.keys(properties) : [];
  return names.filter((name) => !(isJsonList(required) && required.includes(name)));
}

/** Whether every value has a type and every object a fixed set of keys, as constrained decoders demand. */
export function isClosed(schema: Json | undefined, depth = 1): boolean {
  if (!isJsonObject(schema)) return false;
  if (Object.keys(without(schema, [...SHAPE, ...ANNOTATIONS, ...LIMITS])).length > 0) return false;
  if (isJsonList(schema.anyOf)) return schema.anyOf.every((branch) => isClosed(branch, depth));
  const types = [typedChoices(schema).type].flat();
  if (types.includes('array') && !isClosed(schema.items, depth)) return false;
  if (!types.includes('object')) return 'type' in schema || 'enum' in schema;
  // A null for an absent key is dropped from a config, but would spoil a parameter's own value.
  if (depth > CONFIG_DEPTH && optionalIn(schema).length > 0) return false;
  return (
    schema.additionalProperties === false &&
    isJsonObject(schema.properties) &&
    Object.values(schema.properties).every((property) => isClosed(property, depth + 1))
  );
}

/** A closed schema for OpenAI's strict mode, in which every key is required: an optional one may be null. */
export function strictSchema(closed: JsonObject): JsonObject {
  const unenforced = limitsExcept('minimum', 'maximum', 'minItems', 'maxItems');
  return rewrite(closed, (original) => {
    const schema = withLimitsDescribed(typedChoices(without(original, ANNOTATIONS.slice(1))), unenforced);
    if (!isJsonObject(schema.properties)) return schema;
    const optional = optionalIn(schema);
    const properties = mapValues(schema.properties, (property, name) =>
      optional.includes(name) ? { anyOf: [property, { type: 'null' }] } : property,
    );
    return { ...schema, properties, required: Object.keys(properties) };
  });
}

/** The SDK itself moves the bounds, which Anthropic does not take, into descriptions. */
export function anthropicSchema(schema: JsonObject): JsonObject {
  return rewrite(schema, typedChoices);
}

/** Gemini takes choices of strings or numbers only, and bounded arrays overrun its budget for a schema. */
export function geminiSchema(schema: JsonObject): JsonObject {
  const bounded = rewrite(schema, (item) =>
    withLimitsDescribed(typedChoices(item), limitsExcept('minimum', 'maximum')),
  );
  return rewrite(bounded, (item) => (item.type === 'boolean' ? withLimitsDescribed(item, ['enum']) : item));
}

/** For servers that compile the schema to a grammar. The bounds stay, since they help small models. */
export function grammarSchema(schema: JsonObject): JsonObject {
  return rewrite(schema, (item) => {
    // llama.cpp takes an empty schema to mean an object.
    if (Object.keys(item).length === 0) return { description: 'Any JSON value.' };
    const tooLong = ['minLength', 'maxLength', 'minItems', 'maxItems'].filter((keyword) => {
      const limit = item[keyword];
      return typeof limit === 'number' && limit > GRAMMAR_REPETITIONS;
    });
    return withLimitsDescribed(item, tooLong);
  });
}
