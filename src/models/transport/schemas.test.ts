import { expect, it } from 'vitest';
import {
  closedObject,
  CONFIG_SCHEMA,
  proposalSchema,
  scriptedModel,
} from '../../test-support/provider-harness';

async function sent(provider, config = CONFIG_SCHEMA, model = 'scripted') {
  const { ask, requests } = await scriptedModel(provider, ['{"candidates": []}'], { model });
  expect((await ask({ schema: proposalSchema(config) })).text).toBe('{"candidates": []}');
  const [{ body, schema }] = requests;
  const list = schema.properties.candidates;
  return { body, list, config: list.items.properties.config };
}
const NOTE = { type: 'string', description: 'maxLength: 5000' };
const MODES = [
  { type: 'string', enum: ['auto'] },
  { type: 'number', enum: [2] },
];

it.each(['openai', 'openrouter'])(
  '%s gets a strict schema, in which optional means null',
  async (provider) => {
    const { body, config } = await sent(provider);
    expect(body.response_format.json_schema.strict).toBe(true);
    expect(config).toEqual(
      closedObject({
        batch: CONFIG_SCHEMA.properties.batch,
        mode: { anyOf: [...MODES, { type: 'boolean', enum: [true] }] },
        note: NOTE,
        draft: { anyOf: [CONFIG_SCHEMA.properties.draft, { type: 'null' }] },
      }),
    );
  },
);

it.each([
  ['any value', { description: 'A schedule.' }],
  ['an open object', { type: 'object', properties: { a: { type: 'number' } }, required: ['a'] }],
  ['an optional key', { ...closedObject({ a: { type: 'number' } }), required: [] }],
  ['a list of anything', { type: 'array' }],
  ['a condition', { type: 'number', not: { const: 0 } }],
])(
  "a parameter that allows %s keeps its own schema, outside the provider's strict mode",
  async (_, layers) => {
    const openai = await sent('openai', closedObject({ layers }));
    expect([openai.body.response_format.json_schema.strict, openai.config.properties]).toEqual([
      false,
      { layers },
    ]);
    const anthropic = await sent('anthropic', closedObject({ layers }), 'claude-sonnet-4-5');
    expect([anthropic.body.output_config, anthropic.config.properties]).toEqual([undefined, { layers }]);
  },
);

it('Anthropic gets the bounds as words', async () => {
  const { body, config } = await sent('anthropic', CONFIG_SCHEMA, 'claude-sonnet-4-5');
  expect(body.output_config.format.type).toBe('json_schema');
  expect(config.properties.batch).toEqual({ type: 'integer', description: 'minimum: 1; maximum: 256.' });
});

it('Gemini gets numeric bounds, but no bounds on lists and no boolean choices', async () => {
  const { body, list, config } = await sent('google');
  expect(body.generationConfig.responseMimeType).toBe('application/json');
  expect([list.maxItems, list.description]).toEqual([undefined, 'minItems: 2, maxItems: 2']);
  expect(config.properties).toEqual({
    ...CONFIG_SCHEMA.properties,
    mode: { anyOf: [...MODES, { type: 'boolean', description: 'enum: [true]' }] },
    note: NOTE,
  });
});

it.each(['ollama', 'compatible'])(
  '%s gets the whole schema, but for very long repetitions',
  async (provider) => {
    const { list, config } = await sent(provider);
    expect(list).toMatchObject({ minItems: 2, maxItems: 2 });
    expect(config).toEqual({ ...CONFIG_SCHEMA, properties: { ...CONFIG_SCHEMA.properties, note: NOTE } });
  },
);

it('a free-form parameter is not sent as the empty schema, which llama.cpp holds to objects', async () => {
  const { config } = await sent('compatible', closedObject({ layers: {} }));
  expect(config.properties.layers).toEqual({ description: 'Any JSON value.' });
});

it('a parameter may have the name of a keyword', async () => {
  const config = closedObject({
    title: { type: 'number' },
    format: { type: 'string' },
    enum: { type: 'boolean' },
  });
  for (const provider of ['openai', 'google']) expect((await sent(provider, config)).config).toEqual(config);
});
