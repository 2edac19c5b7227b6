import { expect, it, onTestFinished, vi } from 'vitest';
import { KEY, refusal, scriptedModel } from '../test-support/provider-harness';
import { PROVIDER_NAMES } from './connection';
import { listModels, testConnection } from './test-connection';

const { signal } = new AbortController();
const LISTED = [{ id: 'scripted' }, { id: 'scripted-large' }];

async function listed(provider, ...pages) {
  const models = ({ index }) => ({ status: 200, body: pages[Math.min(index, pages.length - 1)] });
  const { connection, server } = await scriptedModel(provider, [], { models });
  return { models: await listModels(connection, signal), paths: server.listings.map(({ path }) => path) };
}

it.each(PROVIDER_NAMES.filter((name) => name !== 'azure'))(
  'lists the models of %s, and makes one small call',
  async (provider) => {
    const { connection, requests } = await scriptedModel(provider, ['OK']);
    const report = await testConnection(connection, signal);
    expect(report).toEqual({ models: LISTED, outcome: { ok: true, ms: expect.any(Number) } });
    expect(requests).toHaveLength(1);
  },
);

it('only lists when no model is chosen', async () => {
  const { connection, requests } = await scriptedModel('compatible', ['OK'], { model: '' });
  expect([await testConnection(connection, signal), requests]).toEqual([
    { models: LISTED, outcome: null },
    [],
  ]);
});

it('passes a server without a list once a model is named', async () => {
  const { connection } = await scriptedModel('compatible', ['OK'], { models: () => ({ status: 404 }) });
  expect(await testConnection(connection, signal)).toMatchObject({ models: [], outcome: { ok: true } });
  const { outcome } = await testConnection({ ...connection, model: '' }, signal);
  expect(outcome).toEqual({ ok: false, message: expect.stringContaining("type the model's name") });
});

it.each(['', 'scripted'])('reports a refused key without the key, with the model %j', async (model) => {
  const refuse = () => refusal(401, `Wrong: ${KEY}`);
  const { connection } = await scriptedModel('openai', refuse, { models: refuse, model });
  const { outcome } = await testConnection(connection, signal);
  expect(outcome).toEqual({
    ok: false,
    message: expect.stringContaining('refused the key (HTTP 401: Wrong: [key])'),
  });
});

it('keeps the list when the call fails, and does not retry', async () => {
  const { connection, requests } = await scriptedModel('compatible', [refusal(503, 'Loading model')]);
  const outcome = { ok: false, message: expect.stringContaining('when the model has loaded') };
  expect(await testConnection(connection, signal)).toEqual({ models: LISTED, outcome });
  expect(requests).toHaveLength(1);
});

it('reports a bad address and a cancelled test as outcomes', async () => {
  const { connection } = await scriptedModel('compatible', ['OK']);
  const bad = await testConnection({ ...connection, baseUrl: 'nowhere' }, signal);
  expect(bad.outcome.message).toContain('http://');
  expect((await testConnection(connection, AbortSignal.abort())).outcome.message).toContain('cancelled');
});

it("gives OpenRouter's prices for a million tokens, where they are fixed", async () => {
  const data = [
    { id: 'a', pricing: { prompt: '0.00000015', completion: '0' } },
    { id: 'auto', pricing: { prompt: '-1', completion: '-1' } },
    { id: 'painter', architecture: { output_modalities: ['image'] } },
  ];
  const { models } = await listed('openrouter', { data });
  expect(models).toEqual([{ id: 'a', price: { input: 0.15, output: 0 } }, { id: 'auto' }]);
});

it("leaves out OpenAI's models that cannot chat", async () => {
  const data = ['whisper-1', 'gpt-4o', 'text-embedding-3-small', 'ft:gpt-4o:images'].map((id) => ({ id }));
  expect((await listed('openai', { data })).models).toEqual([{ id: 'ft:gpt-4o:images' }, { id: 'gpt-4o' }]);
});

it("follows Gemini's pages", async () => {
  const model = (name, method) => ({ name: `models/${name}`, supportedGenerationMethods: [method] });
  const first = { models: [model('b', 'generateContent'), model('e', 'embedContent')], nextPageToken: 'n+1' };
  expect(await listed('google', first, { models: [model('a', 'generateContent')] })).toEqual({
    models: [{ id: 'a' }, { id: 'b' }],
    paths: ['/v1/models', '/v1/models?pageToken=n%2B1'],
  });
});

it("follows Anthropic's pages, and stops if one repeats", async () => {
  expect(await listed('anthropic', { data: [{ id: 'a' }], has_more: true, last_id: 'a' })).toEqual({
    models: [{ id: 'a' }],
    paths: ['/v1/models', '/v1/models?after_id=a'],
  });
});

it('lists nothing for an Ollama without models', async () => {
  expect((await listed('ollama', { object: 'list', data: null })).models).toEqual([]);
});

it('reports a lost connection while offline, and does not wait for the network', async () => {
  vi.stubGlobal('navigator', { onLine: false });
  onTestFinished(() => vi.unstubAllGlobals());
  const reset = () => ({ fault: 'reset' });
  const { connection } = await scriptedModel('compatible', reset, { models: reset });
  expect((await testConnection(connection, signal)).outcome.message).toContain('could not be reached');
});
