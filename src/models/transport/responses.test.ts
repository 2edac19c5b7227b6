import { expect, it } from 'vitest';
import {
  closedObject,
  KEY,
  refusal,
  REQUEST,
  scriptedModel,
  stream,
} from '../../test-support/provider-harness';
import { createModel } from '../create-model';
import { DEFAULT_RETRY_POLICY } from '../call';
import { tidyConnection } from '../connection';
import { testConnection } from '../test-connection';

const CODEX = { model: 'gpt-5.1-codex' };
const pathsOf = (requests) => requests.map(({ path }) => path);

it.each(['gpt-5-pro', 'o3-pro-2025-06-10', 'gpt-5.1-codex-max'])(
  'calls %s through the Responses API',
  async (model) => {
    const answer = { text: '{"a": 1}', thinking: 'Let me see.', usage: { input: 30, output: 12 } };
    const { ask, requests } = await scriptedModel('openai', [answer], { model });
    const schema = closedObject({ a: { type: 'integer' } });
    const reply = await ask({ schema });
    expect(reply).toMatchObject({
      text: '{"a": 1}',
      cutOff: false,
      thought: true,
      usage: { inputTokens: 30, outputTokens: 12 },
    });
    expect(requests).toMatchObject([
      { path: '/v1/responses', system: REQUEST.system, prompt: REQUEST.prompt },
    ]);
    expect(requests[0].body).toEqual({
      model,
      input: expect.any(Array),
      max_output_tokens: 8000,
      text: { format: { type: 'json_schema', name: 'reply', strict: true, schema } },
      stream: true,
      store: false,
    });
  },
);

it.each([
  ['openai', 404, 'This model is only supported in v1/responses and not in v1/chat/completions.'],
  ['compatible', 404, 'This is not a chat model and thus not supported in the v1/chat/completions endpoint.'],
  ['azure', 400, 'The chatCompletion operation does not work with the specified model, gpt-5-codex.'],
])('changes to the Responses API for good when %s says so', async (provider, status, message) => {
  const { ask, requests, retries } = await scriptedModel(provider, [refusal(status, message), 'ok']);
  expect([(await ask()).text, (await ask()).text, retries]).toEqual(['ok', 'ok', []]);
  expect(pathsOf(requests)).toEqual(['/v1/chat/completions', '/v1/responses', '/v1/responses']);
});

it('tries each API once at a gateway that has neither for the model', async () => {
  const { fail, requests } = await scriptedModel('openai', [refusal(404, 'Use v1/responses.')], CODEX);
  expect((await fail()).reason).toBe('badRequest');
  expect(pathsOf(requests)).toEqual(['/v1/responses', '/v1/chat/completions']);
});

it('reads a whole response from a model that does not stream, and sees that it was cut off', async () => {
  const script = [refusal(400, "Unsupported value: 'stream'."), { text: 'half', cutOff: true }];
  const { ask, requests } = await scriptedModel('openai', script, { model: 'o1-pro' });
  expect(await ask()).toMatchObject({ text: 'half', cutOff: true });
  expect(requests[1].body.stream).toBeUndefined();
});

it("leaves a model's commentary out of its answer", async () => {
  const message = (phase, delta) => [
    { type: 'response.output_item.added', item: { type: 'message', phase } },
    { type: 'response.output_text.delta', delta },
  ];
  const end = { type: 'response.completed', response: { status: 'completed' } };
  const script = [stream(...message('commentary', 'I will add.'), ...message('final_answer', '4'), end)];
  expect((await (await scriptedModel('openai', script, CODEX)).ask()).text).toBe('4');
});

const ending = (status, rest) => stream({ type: `response.${status}`, response: { status, ...rest } });

it.each([
  ['streamInterrupted', { fault: 'cut-stream' }],
  ['serverError', { fault: 'error-in-stream' }],
  ['creditSpent', stream({ type: 'error', error: { code: 'insufficient_quota', message: 'No.' } })],
  ['rateLimit', ending('failed', { error: { code: 'rate_limit_exceeded', message: 'No.' } })],
  ['serverError', ending('failed', { error: null })],
  ['contentRefused', ending('incomplete', { incomplete_details: { reason: 'content_filter' } })],
  [
    'contentRefused',
    ending('completed', { output: [{ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }] }),
  ],
])('classes a response that fails as %s (%#)', async (reason, answer) => {
  const { fail } = await scriptedModel('openai', [answer], CODEX);
  expect((await fail()).reason).toBe(reason);
});

const AZURE = 'https://r.openai.azure.com';

it.each([
  ['azure', '/', '/openai/v1'],
  ['openai', '/openai', '/openai/v1'],
  ['compatible', '/openai/v1/responses', '/openai/v1'],
  ['azure', '/openai/responses?api-version=2025-04-01-preview', '/openai/v1'],
  ['azure', '/models/chat/completions?api-version=2024-05-01-preview', '/openai/v1'],
  ['azure', '/openai/deployments/d', '/openai/deployments/d?api-version=2024-10-21'],
  [
    'openai',
    '/openai/deployments/d/chat/completions?api-version=2025-01-01-preview',
    '/openai/deployments/d?api-version=2025-01-01-preview',
  ],
])("reads Azure's address for %s that ends in %s", (provider, given, tidy) => {
  const connection = tidyConnection({ provider, baseUrl: AZURE + given, key: '', model: 'm' });
  expect(connection.baseUrl).toBe(AZURE + tidy);
  expect(tidyConnection(connection)).toEqual(connection);
});

it("calls a deployment at its address with Azure's header, and its resource for the Responses API", async () => {
  const { server, requests } = await scriptedModel('azure', [
    refusal(400, 'The requested operation is unsupported.'),
    'ok',
  ]);
  const path = '/openai/deployments/prod/chat/completions?api-version=2025-01-01-preview';
  const connection = { provider: 'compatible', baseUrl: new URL(path, server.url).href, key: KEY, model: '' };
  expect((await testConnection(connection, new AbortController().signal)).outcome.ok).toBe(true);
  expect(pathsOf(requests)).toEqual([path, '/openai/v1/responses']);
  expect(requests[1]).toMatchObject({ body: { model: 'prod' }, headers: { 'api-key': KEY } });
  expect(requests[1].headers.authorization).toBeUndefined();
});

it('sends Azure a Microsoft Entra token as a bearer token', async () => {
  const { connection, requests } = await scriptedModel('azure', ['ok']);
  const options = { signal: new AbortController().signal, policy: DEFAULT_RETRY_POLICY };
  await createModel({ ...connection, key: 'eyJ0.eyJh.c2ln' }).ask(REQUEST, options);
  expect(requests[0].headers.authorization).toBe('Bearer eyJ0.eyJh.c2ln');
});
