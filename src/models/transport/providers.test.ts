import { expect, it } from 'vitest';
import {
  closedObject,
  delta,
  rawBody,
  refusal,
  scriptedModel,
  stream,
} from '../../test-support/provider-harness';
import { DEFAULT_RETRY_POLICY } from '../call';
import { listModels } from '../test-connection';

// The forms in this file come from the sources that docs/providers.md names.

const anthropic = (status, type, message, details) => ({
  status,
  body: { type: 'error', error: { type, message, details } },
});
const openai = (status, type, code) => refusal(status, 'No.', { type, code, param: null });
const gemini = (code, status, message) => refusal(code, message, { code, status });
const openrouter = (code, metadata) => refusal(code, 'No.', { code, metadata });
const llamaCpp = (code, type) => refusal(code, 'No.', { code, type });
const midStream = (code, error_type) =>
  stream(delta('So far'), {
    ...delta('', 'error'),
    error: { code, message: 'No.', metadata: { error_type } },
  });
const claudeSays = (text, stop_reason) =>
  stream(
    {
      type: 'message_start',
      message: { usage: { input_tokens: 5, cache_read_input_tokens: 20, output_tokens: 1 } },
    },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage: { input_tokens: null, output_tokens: 9 } },
    { type: 'message_stop' },
  );
const LM_STUDIO_OVERFLOW =
  'The number of tokens to keep from the initial prompt is greater than the context length';

it.each([
  [
    'anthropic',
    'creditSpent',
    anthropic(429, 'rate_limit_error', 'No.', { error_code: 'enforced_spend_limit_reached' }),
  ],
  [
    'anthropic',
    'creditSpent',
    anthropic(400, 'invalid_request_error', 'You have reached your specified API usage limits.'),
  ],
  ['anthropic', 'creditSpent', anthropic(402, 'billing_error', 'No.')],
  // A missing `retry-after` proves nothing: a page never sees it, and a proxy may drop it.
  [
    'anthropic',
    'rateLimit',
    anthropic(429, 'rate_limit_error', "This request would exceed your organization's rate limit."),
  ],
  ['anthropic', 'contextTooLong', anthropic(413, 'request_too_large', 'No.')],
  ['anthropic', 'overloaded', anthropic(529, 'overloaded_error', 'No.')],
  ['openai', 'creditSpent', openai(429, 'insufficient_quota', 'credit_balance_exhausted')],
  ['openai', 'creditSpent', openai(429, undefined, 'organization_spend_limit_exceeded')],
  ['openai', 'creditSpent', openai(429, undefined, 'api_key_spend_limit_exceeded')],
  ['openai', 'rateLimit', openai(429, 'rate_limit_error', 'slow_down')],
  ['google', 'creditSpent', gemini(402, 'RESOURCE_EXHAUSTED', 'Your prepayment credits are depleted.')],
  ['google', 'creditSpent', gemini(429, 'RESOURCE_EXHAUSTED', 'Your prepayment credits are depleted.')],
  [
    'google',
    'rateLimit',
    gemini(429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted (e.g. check quota).'),
  ],
  ['google', 'contextTooLong', gemini(400, 'INVALID_ARGUMENT', 'The input token count exceeds the maximum')],
  ['google', 'contentRefused', stream({ candidates: [{ finishReason: 'LANGUAGE' }] })],
  ['google', 'contentRefused', stream({ candidates: [{ finishReason: 'RECITATION' }] })],
  ['openrouter', 'rateLimit', openrouter(402, { limit_source: 'openrouter_in_flight_budget' })],
  ['openrouter', 'creditSpent', openrouter(402, { limit_source: 'openrouter_credits' })],
  ['openrouter', 'creditSpent', openrouter(403, { limit_source: 'openrouter_workspace_budget' })],
  ['openrouter', 'creditSpent', openrouter(400, { error_type: 'token_limit_exceeded' })],
  ['openrouter', 'contextTooLong', openrouter(400, { error_type: 'string_too_long' })],
  ['openrouter', 'contentRefused', openrouter(403, { error_type: 'refusal' })],
  ['openrouter', 'contentRefused', midStream(403, 'content_policy_violation')],
  ['openrouter', 'rateLimit', midStream(429, 'rate_limit_exceeded')],
  ['openrouter', 'serverError', midStream(502, 'provider_unavailable')],
  ['ollama', 'badRequest', openai(404, 'not_found_error', null)],
  // Ollama turns an error in mid-stream into an empty chunk.
  ['ollama', 'streamInterrupted', stream(delta('So far'), delta(''))],
  ['compatible', 'contextTooLong', llamaCpp(400, 'exceed_context_size_error')],
  ['compatible', 'keyRefused', llamaCpp(401, 'authentication_error')],
  ['compatible', 'serverError', llamaCpp(503, 'unavailable_error')],
  ['compatible', 'contextTooLong', { status: 400, body: { error: LM_STUDIO_OVERFLOW } }],
  [
    'compatible',
    'contextTooLong',
    rawBody(`event: error\ndata: {"error":{"message":"${LM_STUDIO_OVERFLOW}"}}\n\n`),
  ],
])('classes an error of %s as %s (%#)', async (provider, reason, answer) => {
  const { fail } = await scriptedModel(provider, [answer]);
  expect((await fail()).reason).toBe(reason);
});

it("points to the missing /v1 at LM Studio's 200 for a wrong path, without a retry", async () => {
  const body = { error: 'Unexpected endpoint or method. (POST /chat/completions)' };
  const { fail, requests } = await scriptedModel('compatible', [{ status: 200, body }]);
  expect(await fail()).toMatchObject({
    reason: 'badRequest',
    message: expect.stringContaining('ends in /v1'),
  });
  expect(requests).toHaveLength(1);
});

it('goes on to plain text when LM Studio refuses a schema, since it has no JSON mode', async () => {
  const refused = (error) => ({ status: 400, body: { error } });
  const script = [
    refused('Invalid JSON Schema'),
    refused("'response_format.type' must be 'json_schema' or 'text'"),
    'ok',
  ];
  const { ask, requests } = await scriptedModel('compatible', script);
  await ask({ schema: closedObject({}) });
  expect(requests.map(({ body }) => body.response_format?.type)).toEqual([
    'json_schema',
    'json_object',
    undefined,
  ]);
});

it('takes plain text from a Claude model that cannot be made to use the tool', async () => {
  const script = [claudeSays('{"options": {"a": 1}}', 'end_turn')];
  const { ask, requests } = await scriptedModel('anthropic', script, { model: 'claude-opus-5-5' });
  const schema = closedObject({ options: { type: 'object' } });
  expect((await ask({ schema })).text).toBe('{"options": {"a": 1}}');
  expect(requests).toMatchObject([{ schema, body: { tool_choice: { type: 'auto' } } }]);
});

it('asks Anthropic again without a schema that is over its limits', async () => {
  const refused = anthropic(400, 'invalid_request_error', 'Schema is too complex for compilation.');
  const { ask, requests, retries } = await scriptedModel('anthropic', [refused, 'ok']);
  await ask({ schema: closedObject({}) });
  expect([requests.map(({ schema }) => schema !== undefined), retries]).toEqual([[true, false], []]);
});

it("keeps Anthropic's reply and its last counts when the context is full", async () => {
  const { ask } = await scriptedModel('anthropic', [claudeSays('{}', 'model_context_window_exceeded')]);
  expect(await ask()).toMatchObject({
    text: '{}',
    cutOff: true,
    usage: { inputTokens: 25, outputTokens: 9 },
  });
});

it.each([
  ['anthropic', claudeSays('{"a":', 'schema_enforcement_failed')],
  ['openrouter', stream(delta('{"a":', 'schema_enforcement_failed'))],
  ['compatible', refusal(400, 'No.', { code: 'schema_enforcement_failed' })],
])(
  'discards a reply of %s that missed its schema, and announces a call without it',
  async (provider, missed) => {
    const { ask, requests, retries } = await scriptedModel(provider, [missed, 'ok']);
    const policy = { ...DEFAULT_RETRY_POLICY, retries: 0 };
    expect((await ask({ schema: closedObject({}) }, { policy })).text).toBe('ok');
    expect(requests.map(({ schema }) => schema !== undefined)).toEqual([true, false]);
    expect(retries).toMatchObject([{ reason: 'schemaMismatch', delayMs: 0 }]);
  },
);

it.each([
  ['anthropic', anthropic(529, 'overloaded_error', 'Overloaded')],
  ['anthropic', { fault: 'error-in-stream' }],
  ['google', gemini(503, 'UNAVAILABLE', 'The model is overloaded. Please try again later.')],
])('waits out half a minute in which %s is overloaded (%#)', async (provider, overloaded) => {
  const { ask, clock } = await scriptedModel(provider, () => (clock.now() < 30_000 ? overloaded : 'ok'));
  expect((await ask()).text).toBe('ok');
});

it('does not blame the network for an answer that is not JSON', async () => {
  const { fail } = await scriptedModel('compatible', [rawBody("{'choices': []}", 'application/json')]);
  expect((await fail()).message).toMatch(/could not be read.*Check that the address/);
});

it('joins a reply that Gemini continues in a second request, and counts its thinking', async () => {
  const part = (text, ending) =>
    stream({
      candidates: [{ content: { role: 'model', parts: [{ text }] }, ...ending }],
      usageMetadata: { promptTokenCount: 5, candidatesTokenCount: 2, thoughtsTokenCount: 10 },
    });
  const { ask, requests } = await scriptedModel('google', [
    part('[1,', { finishReason: 'CONTINUATION', continuationToken: 'next' }),
    part('2]', { finishReason: 'STOP' }),
  ]);
  expect(await ask()).toMatchObject({ text: '[1,2]', cutOff: false, usage: { outputTokens: 24 } });
  expect(requests[1].body.continuationToken).toBe('next');
});

it.each([
  ['openai', 'max_completion_tokens'],
  ['ollama', 'max_tokens'],
  ['compatible', 'max_tokens'],
])('sends %s its output cap as %s, and asks for the usage', async (provider, name) => {
  const { ask, requests } = await scriptedModel(provider, ['ok']);
  await ask();
  const { messages, ...rest } = requests[0].body;
  expect(messages).toHaveLength(2);
  expect(rest).toEqual({
    model: 'scripted',
    [name]: 8000,
    stream: true,
    stream_options: { include_usage: true },
  });
});

it("leaves out a compatible server's models that write no text", async () => {
  const data = ['text', 'audio'].map((id) => ({ id, architecture: { output_modalities: [id] } }));
  const { connection } = await scriptedModel('compatible', [], {
    models: () => ({ status: 200, body: { data } }),
  });
  expect(await listModels(connection, new AbortController().signal)).toEqual([{ id: 'text' }]);
});
