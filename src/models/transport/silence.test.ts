import { expect, it, vi } from 'vitest';
import { scriptedModel } from '../../test-support/provider-harness';
import { DEFAULT_RETRY_POLICY } from '../call';
import { progressAfter } from '../progress';

it.each([
  ['anthropic', 'scripted', { thinking: 'Hm.', text: 'An answer.' }],
  ['google', 'scripted', { thinking: 'Hm.', text: 'An answer.' }],
  ['openai', 'gpt-5-pro', { thinking: 'Hm.', text: 'An answer.' }],
  ['compatible', 'scripted', { thinking: 'Hm.', text: 'An answer.' }],
  ['ollama', 'scripted', { text: '<think>Hm, hm.</think>An answer, at last.' }],
])('tells that %s waits, thinks and then writes', async (provider, model, answer) => {
  const { ask } = await scriptedModel(provider, [answer], { model, key: '' });
  const phases = [];
  await ask(
    {},
    { onText: (text, thinking) => phases.push(progressAfter(undefined, text, thinking, 0).phase) },
  );
  expect(phases.filter((phase, index) => phase !== phases[index - 1])).toEqual([
    'waiting',
    'thinking',
    'writing',
  ]);
});

it.each(['hang', 'stall'])(
  'sends a call again on request once it is silent (%s), and uses no retry',
  async (fault) => {
    const { ask, model, clock, requests, retries } = await scriptedModel('compatible', [{ fault }, 'ok'], {
      key: '',
    });
    let text = '';
    const reply = ask(
      {},
      { policy: { ...DEFAULT_RETRY_POLICY, retries: 0 }, onText: (soFar) => (text = soFar) },
    );
    await vi.waitUntil(() => (fault === 'hang' ? requests.length === 1 : text.endsWith('[')));
    clock.advance(9000);
    model.retrySilent();
    clock.advance(3000);
    model.retrySilent();
    expect((await reply).text).toBe('ok');
    expect(retries).toMatchObject([
      { reason: 'timeout', delayMs: 0, detail: expect.stringContaining('12 s') },
    ]);
  },
);
