import { expect, it } from 'vitest';
import { CONFIG_SCHEMA, proposalSchema, refusal, scriptedModel } from '../../test-support/provider-harness';

const REQUEST = { schema: proposalSchema(CONFIG_SCHEMA), temperature: 0.5 };
const cap = ({ body }) =>
  body.max_tokens ?? body.max_completion_tokens ?? body.generationConfig.maxOutputTokens;

it.each([
  ['openai', 400, "'temperature' does not support 0.5 with this model", (r) => 'temperature' in r.body],
  ['openai', 400, 'Your organization must be verified to stream this model.', (r) => r.body.stream],
  ['openai', 400, 'Unrecognized request argument: max_completion_tokens', (r) => !r.body.max_tokens],
  [
    'compatible',
    400,
    "Unsupported: 'max_tokens'. Use 'max_completion_tokens'.",
    (r) => !r.body.max_completion_tokens,
  ],
  ['compatible', 422, 'Extra inputs are not permitted: stream_options', (r) => r.body.stream_options],
  ['compatible', 501, 'Streaming is not supported', (r) => r.body.stream],
  ['compatible', 500, 'JSON schema conversion failed', (r) => r.schema],
  ['compatible', 500, 'Failed to parse input at pos 22: Here are', (r) => r.schema],
  ['compatible', 400, 'Failed to initialize samplers', (r) => r.schema],
  ['compatible', 500, 'System role not supported', (r) => r.system || !r.prompt.startsWith('Be brief.')],
  ['openrouter', 404, 'No endpoints found that can handle the requested parameters.', (r) => r.body.provider],
  ['anthropic', 400, 'output_config.format.schema: too complex for "temperature"', (r) => r.schema],
  ['google', 400, 'Request contains an invalid argument.', (r) => r.schema],
  ['google', 400, 'Developer instruction is not enabled for this model', (r) => r.system],
])(
  '%s answers %i "%s", and is asked again once, which is no retry',
  async (provider, status, message, refuses) => {
    const { ask, requests, retries } = await scriptedModel(provider, (request) =>
      refuses(request) ? refusal(status, message) : 'ok',
    );
    expect([(await ask(REQUEST)).text, (await ask(REQUEST)).text]).toEqual(['ok', 'ok']);
    expect([requests.length, retries]).toEqual([3, []]);
  },
);

it('falls from the schema to JSON mode, and then to plain text', async () => {
  const { ask, requests } = await scriptedModel('compatible', ({ body }) =>
    body.response_format ? refusal(400, 'response_format is not allowed') : 'ok',
  );
  await ask(REQUEST);
  expect(requests.map(({ body }) => body.response_format?.type)).toEqual([
    'json_schema',
    'json_object',
    undefined,
  ]);
});

it.each([
  ['openai', 'max_tokens is too large: 8000. This model supports at most 4096 completion tokens.', 4096],
  ['anthropic', 'max_tokens: 8000 > 4,096, which is the maximum allowed for claude-7000-20240307', 4096],
  [
    'google',
    'maxOutputTokens is 8000 but the supported range is from 1 (inclusive) to 2049 (exclusive).',
    2048,
  ],
  ['compatible', 'max_tokens is too large', 4000],
])('%s says "%s", and the lower cap is remembered', async (provider, message, lower) => {
  const { ask, requests } = await scriptedModel(provider, [refusal(400, message), 'ok']);
  await ask();
  await ask();
  expect(requests.map(cap)).toEqual([8000, lower, lower]);
});

it('asks for the room that a prompt leaves in the context, for that call alone', async () => {
  const tooLong = (prompt) =>
    refusal(
      400,
      `The maximum context length is 4096 tokens. You asked for more (${prompt} in the messages).`,
    );
  const { ask, fail, requests } = await scriptedModel('compatible', [tooLong(1000), 'ok', tooLong(5000)]);
  await ask();
  expect((await fail()).reason).toBe('contextTooLong');
  expect(requests.map(cap)).toEqual([8000, 3096, 8000]);
});

it('sends a bad request that names no optional part once', async () => {
  const { fail, requests } = await scriptedModel('compatible', [refusal(400, 'Unknown model')]);
  expect([(await fail(REQUEST)).reason, requests.length]).toEqual(['badRequest', 1]);
});

it('remembers nothing from changes that did not help', async () => {
  const vague = refusal(400, 'Request contains an invalid argument.');
  const { ask, fail, requests } = await scriptedModel('google', [vague, vague, vague, vague, 'ok']);
  await fail(REQUEST);
  await ask(REQUEST);
  expect(requests[4].body).toEqual(requests[0].body);
});

it('takes an outage that mentions the stream for an outage', async () => {
  const { ask, requests, retries } = await scriptedModel('compatible', [refusal(502, 'stream closed'), 'ok']);
  await ask(REQUEST);
  expect(retries).toHaveLength(1);
  expect(requests[1].body).toEqual(requests[0].body);
});

it.each([
  [500, 7000],
  [3000, 4000],
  [7000, 500],
])(
  "fits the cap to vLLM's context when its refusals give only a bound on a prompt of %i tokens",
  async (tokens, least) => {
    const { ask, requests } = await scriptedModel('compatible', (request) => {
      const asked = cap(request);
      if (asked > 8192) return refusal(400, `max_tokens=${asked} cannot be greater than max_model_len=8192.`);
      if (asked + tokens <= 8192) return 'ok';
      const bound = `your prompt contains at least ${8193 - asked} input tokens, for a total of at least 8193 tokens`;
      return refusal(
        400,
        `This model's maximum context length is 8192 tokens. However, you requested ${asked} output tokens and ${bound}.`,
      );
    });
    expect(await ask({ prompt: 'word'.repeat(tokens), maxOutputTokens: 30_000 })).toMatchObject({
      text: 'ok',
      capLowered: true,
    });
    expect(cap(requests.at(-1))).toBeGreaterThan(least);
    expect(requests.length).toBeLessThanOrEqual(5);
  },
);
