import { expect, it } from 'vitest';
import { measure, PROBLEM } from '../test-support/runs';
import { scriptedModel } from '../test-support/scripted-model';
import type { Chat, Options, Problem } from './api';
import { optimize } from './index';

const problem = PROBLEM as Problem;
const replyTo = (prompt: string) => `Here you are:\n${scriptedModel(PROBLEM)({ prompt })}`;
const withChat = (ask: Chat['ask'], more: Partial<Options> = {}) =>
  optimize(problem, {
    evaluate: measure as Options['evaluate'],
    budget: 20,
    seed: 1,
    model: { provider: 'chat', ask },
    ...more,
  });

it('asks the caller, follows up on a reply that is of no use, and skips a question for null', async () => {
  const asked: { text: string; fault: string | null }[] = [];
  const result = await withChat((text, { fault }) => {
    asked.push({ text, fault });
    return ['Sorry.', replyTo(asked[0]!.text)][asked.length - 1] ?? null;
  });
  expect(asked.slice(0, 3).map(({ fault }) => fault)).toEqual([
    null,
    expect.stringContaining('no JSON'),
    null,
  ]);
  expect(asked[1]?.text).toContain('Answer again');
  expect(result).toMatchObject({ stopReason: 'budget', usage: { calls: 0, pasted: 1 } });
});

it('resolves if it is aborted while it waits, and asks the same question when it is resumed', async () => {
  const controller = new AbortController();
  const asked: string[] = [];
  let resume = '';
  const first = await withChat(
    (text) => {
      asked.push(text);
      controller.abort();
      return new Promise(() => undefined);
    },
    { signal: controller.signal, save: (line) => (resume += line) },
  );
  expect(first).toMatchObject({ status: 'paused', stopReason: 'reply' });
  const second = await withChat((text) => (asked.push(text), replyTo(text)), { resume });
  expect([asked[1], second.stopReason]).toEqual([asked[0], 'budget']);
});

it('stops at the question after three useless replies', async () => {
  let tries = 0;
  const result = await withChat(() => `Sorry ${++tries}.`);
  expect([result.stopReason, tries]).toEqual(['reply', 3]);
});
