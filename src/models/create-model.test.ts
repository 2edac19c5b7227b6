import { afterEach, describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../base/limits';
import { delta, KEY, refusal, scriptedModel, stream } from '../test-support/provider-harness';
import { DEFAULT_RETRY_POLICY } from './call';
import { PROVIDER_NAMES } from './connection';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const WIRE = {
  anthropic: ['/v1/messages', 'x-api-key', KEY],
  azure: ['/v1/chat/completions', 'api-key', KEY],
  google: ['/v1/models/scripted:streamGenerateContent?alt=sse', 'x-goog-api-key', KEY],
};

describe.each(PROVIDER_NAMES)('%s', (provider) => {
  it('streams the raw text and reports the usage', async () => {
    const text = 'not JSON { é 😀\u2028 data: x\n\n';
    const { ask, requests } = await scriptedModel(provider, [{ text, usage: { input: 11, output: 7 } }]);
    const seen = [];
    const reply = await ask({ schema: { type: 'object' } }, { onText: (soFar) => seen.push(soFar) });
    const usage = { inputTokens: 11, outputTokens: 7, costUsd: null };
    expect(reply).toEqual({ text, cutOff: false, thought: false, usage });
    expect([seen.length, seen[0], seen.at(-1)]).toEqual([5, '', text]);
    expect(requests).toMatchObject([{ system: 'Be brief.', prompt: 'Propose JSON.' }]);
  });

  it('sends the trimmed key in its header alone, and no user agent of the SDK', async () => {
    const { ask, requests } = await scriptedModel(provider, ['ok'], { key: ` ${KEY}\r\n` });
    await ask();
    const [path, header, value] = WIRE[provider] ?? [
      '/v1/chat/completions',
      'authorization',
      `Bearer ${KEY}`,
    ];
    expect(requests[0]).toMatchObject({ path, headers: { [header]: value } });
    expect(JSON.stringify(requests[0]).split(KEY)).toHaveLength(2);
    expect(requests[0].headers['user-agent']).not.toContain('ai-sdk');
  });

  it('sends a temperature only when one is set', async () => {
    const { ask, requests } = await scriptedModel(provider, ['ok']);
    await ask();
    await ask({ temperature: 0 });
    expect(requests.map(({ body }) => (body.generationConfig ?? body).temperature)).toEqual([undefined, 0]);
  });

  it('takes no key or address from the environment, and writes nothing to the console', async () => {
    const other = await scriptedModel(provider, ['other']);
    for (const name of ['OPENAI', 'ANTHROPIC', 'GOOGLE_GENERATIVE_AI']) {
      vi.stubEnv(`${name}_API_KEY`, 'from-the-environment');
      vi.stubEnv(`${name}_BASE_URL`, other.server.url);
    }
    const spies = ['log', 'info', 'warn', 'error'].map((method) => vi.spyOn(console, method));
    const { ask, requests } = await scriptedModel(provider, [{ fault: 'error-in-stream' }, 'ok'], {
      key: '',
    });
    expect((await ask({ temperature: 1.9 })).text).toBe('ok');
    expect(Object.keys(requests[0].headers).join()).not.toMatch(/authorization|key/);
    expect(spies.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });

  it('marks a reply that was cut off, and reports missing usage as null', async () => {
    const { ask } = await scriptedModel(provider, [{ text: '{"a', cutOff: true, usage: null }]);
    const usage = { inputTokens: null, outputTokens: null, costUsd: null };
    expect(await ask()).toMatchObject({ text: '{"a', cutOff: true, usage });
  });

  it.each([
    ['reset', 'connectionLost'],
    ['cut-stream', 'streamInterrupted'],
    ['reset-in-stream', 'streamInterrupted'],
    ['error-in-stream', provider === 'anthropic' ? 'overloaded' : 'serverError'],
  ])('retries after %s, and keeps none of the broken text', async (fault, reason) => {
    const { ask, retries } = await scriptedModel(provider, [{ fault }, 'whole']);
    expect((await ask()).text).toBe('whole');
    const maxRetries = retries[0].reason === 'overloaded' ? 12 : 2;
    expect(retries).toMatchObject([{ attempt: 1, maxRetries, delayMs: 500, reason }]);
  });

  it('gives up after its own retries, with none added by the SDK', async () => {
    const { fail, requests } = await scriptedModel(provider, [refusal(500, 'boom')]);
    expect(await fail()).toMatchObject({ reason: 'serverError', message: expect.stringContaining('boom') });
    expect(requests).toHaveLength(3);
  });

  it('makes one request when a 429 means that the credit is spent', async () => {
    const spent = refusal(429, 'You exceeded your current quota.', { code: 'insufficient_quota' });
    const { fail, requests } = await scriptedModel(provider, [spent]);
    expect(await fail()).toMatchObject({
      reason: 'creditSpent',
      message: expect.stringContaining('Add credit'),
    });
    expect(requests).toHaveLength(1);
  });

  it('times out in a stream that has stalled', async () => {
    const { ask, clock, retries } = await scriptedModel(provider, [{ fault: 'stall' }, 'ok']);
    const onText = (text) => text.endsWith('[') && clock.advance(DEFAULT_RETRY_POLICY.timeoutMs);
    expect((await ask({}, { onText })).text).toBe('ok');
    expect(retries).toMatchObject([{ reason: 'timeout' }]);
  });

  it("rejects with the abort's reason, and hangs up", async () => {
    const stop = new AbortController();
    let closed;
    const raw = (response) => {
      closed = new Promise((resolve) => response.on('close', resolve));
      response.write(': thinking\n\n', () => stop.abort('paused'));
    };
    const { ask } = await scriptedModel(provider, [{ raw }]);
    await expect(ask({}, { signal: stop.signal })).rejects.toBe('paused');
    await closed;
  });

  it('follows no redirect', async () => {
    const other = await scriptedModel(provider, ['stolen']);
    const { fail } = await scriptedModel(provider, ({ path }) => ({
      status: 307,
      headers: { location: new URL(path, other.server.url).href },
    }));
    expect(await fail()).toMatchObject({
      reason: 'badRequest',
      message: expect.stringContaining('redirects'),
    });
    expect(other.requests).toEqual([]);
  });

  it('removes an echoed key from errors, retries and streamed text', async () => {
    const script = [refusal(500, `Bad ${KEY}`), `Your key: ${KEY}!`, refusal(401, 'x'.repeat(475) + KEY)];
    const { ask, fail, retries } = await scriptedModel(provider, script);
    const seen = [];
    expect((await ask({}, { onText: (text) => seen.push(text) })).text).toBe('Your key: [key]!');
    expect(retries[0].detail).toBe('HTTP 500: Bad [key]');
    expect([...seen, (await fail()).message].join()).not.toContain('sk-');
  });

  it('refuses a reply over the limit without a retry', async () => {
    const { fail, requests } = await scriptedModel(provider, ['é'.repeat(LIMITS.replyBytes / 2 + 1)]);
    expect(await fail()).toMatchObject({ reason: 'replyTooLarge', message: expect.stringContaining('4 MB') });
    expect(requests).toHaveLength(1);
  });
});

it.each(['anthropic', 'google', 'ollama'])('keeps the thinking of %s out of the text', async (provider) => {
  const { ask } = await scriptedModel(provider, [{ text: 'answer', thinking: 'draft' }]);
  expect(await ask()).toMatchObject({ text: 'answer', thought: true });
});

it('notices thinking that OpenAI only counts', async () => {
  const usage = {
    prompt_tokens: 5,
    completion_tokens: 64,
    completion_tokens_details: { reasoning_tokens: 64 },
  };
  const { ask } = await scriptedModel('openai', [
    stream(delta('', 'length'), { choices: [], usage }, '[DONE]'),
  ]);
  expect(await ask()).toMatchObject({ text: '', cutOff: true, thought: true, usage: { outputTokens: 64 } });
});

it("reports OpenRouter's cost, with what the user's own provider key was charged", async () => {
  const usage = { cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 2 } };
  const { ask } = await scriptedModel('openrouter', [
    { text: 'ok', usage: { input: 1, output: 1, cost: 0.5 } },
    stream({ ...delta('ok', 'stop'), usage }),
  ]);
  expect([(await ask()).usage.costUsd, (await ask()).usage.costUsd]).toEqual([0.5, 2.25]);
});

it.each([
  ['openai', stream({ choices: [{ delta: { refusal: 'No.' }, finish_reason: 'stop' }] })],
  ['compatible', stream(delta('', 'content_filter'))],
  ['google', stream({ promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } })],
  ['google', stream({ candidates: [{ finishReason: 'SAFETY' }] })],
  [
    'anthropic',
    stream(
      { type: 'message_start', message: { usage: { input_tokens: 1 } } },
      { type: 'message_delta', delta: { stop_reason: 'refusal' }, usage: { output_tokens: 1 } },
      { type: 'message_stop' },
    ),
  ],
])('does not retry a refusal of the content by %s', async (provider, answer) => {
  const { fail, requests } = await scriptedModel(provider, [answer]);
  expect((await fail()).reason).toBe('contentRefused');
  expect(requests).toHaveLength(1);
});

it.each([
  ['anthropic', { type: 'error', error: { type: 'rate_limit_error', message: 'Slow' } }, 'rateLimit'],
  ['openai', { error: { code: 'insufficient_quota', message: 'Spent' } }, 'creditSpent'],
  [
    'openrouter',
    { choices: [{ finish_reason: 'error', error: { code: 402, message: 'No' } }] },
    'creditSpent',
  ],
  ['compatible', { object: 'error', message: 'No such model', code: 404 }, 'badRequest'],
  ['ollama', { error: 'runner has stopped' }, 'serverError'],
])('classes an error that opens a 200 from %s', async (provider, event, reason) => {
  const { fail } = await scriptedModel(provider, [stream(event)]);
  expect((await fail()).reason).toBe(reason);
});

it('tells Anthropic that the call may come from a page', async () => {
  const { ask, requests } = await scriptedModel('anthropic', ['ok']);
  await ask();
  expect(requests[0].headers['anthropic-dangerous-direct-browser-access']).toBe('true');
});

it("finds a refused key behind OpenAI's lost connection through the model list", async () => {
  const models = () => refusal(401, 'Incorrect API key provided');
  const { fail, requests } = await scriptedModel('openai', [{ fault: 'reset' }], { models });
  expect(await fail()).toMatchObject({
    reason: 'keyRefused',
    message: expect.stringContaining('OPENAI_API_KEY'),
  });
  expect(requests).toHaveLength(1);
});

it('says what to check when the server is not running', async () => {
  const { fail } = await scriptedModel('ollama', [{ fault: 'reset' }]);
  expect((await fail()).message).toMatch(/could not be reached at http:\/\/127.*ollama serve/);
});

it('fails a call whose prompt Ollama cut in silence, and no other', async () => {
  const counts = [2050, 4096, 2600, 40];
  const { ask, fail } = await scriptedModel('ollama', ({ index }) => ({
    text: 'ok',
    usage: { input: counts[index], output: 1 },
  }));
  const request = { prompt: 'word '.repeat(3000) };
  expect((await fail(request)).message).toMatch(/only 2,050 tokens.*OLLAMA_CONTEXT_LENGTH/);
  for (let call = 0; call < 3; call += 1) expect((await ask(request)).text).toBe('ok');
});

it.each(['x', 'none', 'not-needed'])(
  'leaves a reply alone when the key is the placeholder %s',
  async (key) => {
    const text = '{"x": "none", "y": "not-needed"}';
    const { ask } = await scriptedModel('compatible', [text], { key });
    expect((await ask()).text).toBe(text);
  },
);

it.each(['sk-abc\ndef-123456', 'sk-abc…def-123456'])('sends nothing when the key is %j', async (key) => {
  const { fail, requests } = await scriptedModel('compatible', ['ok'], { key });
  const { reason, message } = await fail();
  expect([reason, requests.length]).toEqual(['keyRefused', 0]);
  expect(message).toContain('Character 7 of the key');
  expect(message).not.toContain('abc');
});
