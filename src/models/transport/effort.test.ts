import { describe, expect, it } from 'vitest';
import { refusal, scriptedModel } from '../../test-support/provider-harness';

describe('an effort', () => {
  it.each([
    ['compatible', 'local', { reasoning_effort: 'medium' }],
    ['ollama', 'local', { reasoning_effort: 'medium' }],
    ['openai', 'gpt-5', { reasoning_effort: 'medium' }],
    ['openrouter', 'openai/gpt-5', { reasoning: { effort: 'medium' } }],
    ['anthropic', 'claude-opus-4-6', { thinking: { type: 'adaptive' }, output_config: { effort: 'medium' } }],
    [
      'anthropic',
      'claude-haiku-4-5',
      { thinking: { type: 'enabled', budget_tokens: 8192 }, max_tokens: 20_000 },
    ],
    ['google', 'gemini-3-flash', { generationConfig: { thinkingConfig: { thinkingLevel: 'medium' } } }],
    ['google', 'gemini-2.5-pro', { generationConfig: { thinkingConfig: { thinkingBudget: 8192 } } }],
  ] as const)('reaches %s for %s in its own terms, and only if it is set', async (provider, model, body) => {
    const { ask, requests } = await scriptedModel(provider, ['ok'], { model });
    expect((await ask({ effort: 'medium', maxOutputTokens: 20_000 })).dropped).toBeUndefined();
    await ask();
    expect(requests[0].body).toMatchObject(body);
    expect(JSON.stringify(requests[1].body)).not.toMatch(/effort|thinking|reasoning/);
  });

  it.each([
    ['anthropic', 'adaptive thinking is not supported on this model', '"budget_tokens":1024'],
    ['google', 'Thinking level is not supported for this model.', '"thinkingBudget":1024'],
  ] as const)('becomes a budget if %s refuses it as a level', async (provider, message, budget) => {
    const { ask, requests } = await scriptedModel(provider, [refusal(400, message), 'ok']);
    await ask({ effort: 'low' });
    expect(JSON.stringify(requests[1].body)).toContain(budget);
  });
});

describe('a reply names the settings that were dropped', () => {
  it('after the server has refused them, also in later calls', async () => {
    const refused = ['reasoning_effort', 'temperature'].map((name) =>
      refusal(400, `Unsupported parameter: '${name}'`),
    );
    const { ask, requests } = await scriptedModel('compatible', [...refused, 'ok']);
    for (const count of [3, 4]) {
      expect((await ask({ effort: 'low', temperature: 0 })).dropped).toEqual(['temperature', 'effort']);
      expect(requests).toHaveLength(count);
    }
  });

  it.each([
    ['openai', 'o3'],
    ['anthropic', 'claude-opus-4-7'],
  ] as const)('because the SDK knows that %s refuses them for %s', async (provider, model) => {
    const { ask } = await scriptedModel(provider, ['ok'], { model });
    expect((await ask({ temperature: 0.5 })).dropped).toEqual(['temperature']);
  });
});

describe('the unchanging start of a call', () => {
  const start = 'The same. '.repeat(300);
  const request = { system: 'Be brief.', prompt: `${start}News.`, stableLength: 9 + start.length };
  const mark = { cache_control: { type: 'ephemeral' } };

  it.each([
    ['anthropic', 'claude-opus-4-6'],
    ['openrouter', 'anthropic/claude-opus-4.6'],
  ] as const)('is marked for the cache at %s', async (provider, model) => {
    const { ask, requests } = await scriptedModel(provider, ['ok'], { model });
    await ask(request);
    expect(requests[0].body.messages.at(-1).content).toEqual([
      { type: 'text', text: start, ...mark },
      { type: 'text', text: 'News.' },
    ]);
  });

  it('may be the system text alone', async () => {
    const { ask, requests } = await scriptedModel('anthropic', ['ok']);
    await ask({ ...request, stableLength: 9 });
    expect(requests[0].body.system).toMatchObject([mark]);
  });

  it('is not marked where caching is automatic', async () => {
    const { ask, requests } = await scriptedModel('compatible', ['ok']);
    await ask(request);
    expect(requests[0].body.messages.at(-1).content).toBe(request.prompt);
  });
});
