import { describe, expect, it } from 'vitest';
import { inParallel } from '../base/parallel';
import { DEFAULT_RETRY_POLICY } from '../models/call';
import { ModelError, type Model } from '../models/model';
import { RunStop } from '../run/limits/stop';
import { memoryLog } from '../run/log/journal';
import type { Settings } from '../run/settings/settings';
import { asInterrupted } from '../run/state/fold';
import { describeUsage } from '../run/usage';
import { fold } from '../searches/fold';
import { paretoSearch } from '../searches/pareto/search';
import { Run } from '../searches/run';
import { KEY, refusal } from '../test-support/provider-harness';
import { at, connect, finished, NO_INSIGHTS, prepare, PROBLEM, proposing } from '../test-support/runs';
import { LoggedCalls } from './calls';
import type { Context } from './context';
import { Engine } from './engine';
import { RunRefused } from './refusal';

const ONE = { ...NO_INSIGHTS, population: 1 };
const text = proposing(at(1));
const NO_CREDIT = refusal(429, 'You exceeded your current quota.', { code: 'insufficient_quota' });

describe('a call that fails', () => {
  it('is retried, and each retry is an event', async () => {
    const { events, result } = await finished({
      settings: ONE,
      proposals: [refusal(503, 'busy'), refusal(500, 'broken'), text],
    });
    expect(events.filter(({ type }) => type === 'call-retried')).toMatchObject([
      {
        attempt: 1,
        maxRetries: 2,
        delayMs: 500,
        reason: 'serverError',
        detail: expect.stringContaining('busy'),
      },
      { attempt: 2, maxRetries: 2, delayMs: 1000, reason: 'serverError' },
    ]);
    expect(result).toMatchObject({ status: 'completed', usage: { calls: 1 } });
  });

  it('follows the policy of its kind', async () => {
    const requestsWith = async (seeds) => {
      const settings = { retryByKind: { initial: { retries: 0 } } };
      const { requests } = await finished({
        problem: { seeds },
        settings,
        respond: () => refusal(500, 'broken'),
      });
      return requests.length;
    };
    expect([await requestsWith([]), await requestsWith([at(1)])]).toEqual([1, 3]);
  });

  it('records its timeout, though no retry follows', async () => {
    const { events, stop } = await finished({
      settings: { retry: { ...DEFAULT_RETRY_POLICY, retries: 0, timeoutMs: 50 } },
      proposals: [{ fault: 'hang' }],
    });
    expect(events.filter(({ type }) => type === 'call-timed-out')).toMatchObject([
      { limitMs: 50, attempt: 1 },
    ]);
    expect(stop.reason).toBe('provider');
  });

  it('pauses the run if it is a proposal, and the run resumes with another provider', async () => {
    const { stop, run, parts, state, events } = await finished({
      settings: ONE,
      proposals: [refusal(401, `The key ${KEY} is wrong`)],
    });
    expect(stop).toMatchObject({
      status: 'paused',
      reason: 'provider',
      message: expect.stringContaining('key'),
    });
    const { model } = await connect(PROBLEM, { provider: 'anthropic', proposals: [text] });
    expect(await run.start({ ...parts, model })).toMatchObject({ status: 'completed' });
    expect(state.calls.map(({ provider, status }) => `${provider} ${status}`)).toEqual([
      'compatible failed',
      'anthropic answered',
    ]);
    expect(state.generations[0]?.rounds).toHaveLength(1);
    expect(JSON.stringify(events)).not.toContain(KEY);
  });

  it.each([[[]], [[at(1)]], [[at(1), at(-1)]]])(
    'for spent credit is one request, then a pause that says so (seeds %j)',
    async (seeds) => {
      const { stop, requests } = await finished({
        problem: { seeds },
        provider: 'openai',
        respond: () => NO_CREDIT,
      });
      expect(requests).toHaveLength(1);
      expect(stop).toMatchObject({ status: 'paused', message: expect.stringMatching(/credit/i) });
    },
  );
});

describe('usage', () => {
  it('is zero without calls', async () => {
    const { result } = await finished({ settings: { proposer: 'random' } });
    expect(result.usage).toMatchObject({ calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 });
  });

  it('is estimated from the text and labelled, where the provider reports none', async () => {
    const { result, state, requests } = await finished({
      settings: { ...ONE, price: { input: 1, output: 1 } },
      proposals: [{ text, usage: null }],
    });
    const tokens =
      Math.ceil((requests[0].system + requests[0].prompt).length / 3) + Math.ceil(text.length / 3);
    expect(result.usage).toMatchObject({ inputTokens: null, outputTokens: null, costEstimated: true });
    expect(Math.abs(result.usage.estimatedTokens / tokens - 1)).toBeLessThan(0.02);
    expect(state.charged.tokens).toBe(result.usage.estimatedTokens);
    expect(describeUsage(result.usage)[1]).toMatch(/^about \d+ tokens \(estimated from the text\)$/);
  });

  it.each([
    ['anthropic', null, 100, 200 + 125 + 70 + 500],
    ['openai', null, 0, 300 + 350 + 500],
    ['google', null, 0, 300 + 175 + 500],
    ['compatible', 0.2, 100, 200 + 125 + 140 + 500],
  ] as const)(
    'from %s counts thinking, and prices cached tokens as such',
    async (provider, cachedShare, written, cost) => {
      const { result, state } = await finished({
        provider,
        settings: { ...ONE, price: { input: 1, output: 1 }, cachedShare },
        proposals: [{ text, usage: { input: 1000, cached: 700, written, output: 500, thinking: 400 } }],
      });
      expect(describeUsage(result.usage)[1]).toBe('1000 tokens in (700 cached) and 500 out (400 thinking)');
      expect(result.usage.costUsd * 1e6).toBeCloseTo(cost);
      expect(state.charged.costUsd * 1e6).toBeCloseTo(cost);
    },
  );

  it.each([
    ['compatible', null, { costUsd: null, costEstimated: false }],
    ['compatible', { input: 1000, output: 5000 }, { costUsd: 0.2, costEstimated: true }],
    ['openrouter', { input: 1000, output: 5000 }, { costUsd: 0, costEstimated: false }],
  ] as const)('from %s with the price %j has %j', async (provider, price, cost) => {
    const { result, state } = await finished({
      provider,
      settings: { ...ONE, price },
      proposals: [{ text, usage: { input: 100, output: 20, cost: 0 } }],
    });
    expect(result.usage).toMatchObject({ inputTokens: 100, outputTokens: 20, ...cost });
    expect(state.charged.tokens).toBe(120);
  });
});

describe('a ceiling', () => {
  it.each([
    ['tokens', { maxTokens: 500 }, { maxTokens: 5000 }],
    ['cost', { maxCostUsd: 0.5, price: { input: 1000, output: 1000 } }, { maxCostUsd: 5 }],
  ])('on %s stops a call before it is sent, until it is raised', async (reason, low, high) => {
    const { stop, requests, run, parts } = await finished({
      settings: { ...ONE, ...low },
      proposals: [text],
    });
    expect(stop).toMatchObject({ status: 'paused', reason });
    expect(requests).toEqual([]);
    await run.change(high);
    expect(await run.start(parts)).toMatchObject({ status: 'completed' });
  });

  it('in dollars is refused without a price', async () => {
    await expect(prepare({ settings: { maxCostUsd: 1 } })).rejects.toThrow(RunRefused);
  });

  it('stops the retry of an attempt that may have been billed', async () => {
    const { stop, requests } = await finished({
      settings: { ...ONE, maxTokens: 15_000, maxOutputTokens: 10_000 },
      proposals: [{ fault: 'cut-stream' }],
    });
    expect([stop.reason, requests.length]).toEqual(['tokens', 1]);
  });
});

describe('calls that overlap', () => {
  const turn = () => new Promise(setImmediate);
  const lost = { attempt: 1, maxRetries: 2, delayMs: 0, reason: 'streamInterrupted', detail: '' } as const;
  const TWO_AT_ONCE = { maxTokens: 25_000, maxOutputTokens: 10_000 };

  /**
   * A search that asks three questions at once. The first is answered alone, and then the others overlap. Its model
   * does something before each reply, and is not behind HTTP, so the order is certain.
   */
  async function askingThree(
    settings: Partial<Settings>,
    first: (prompt: string, retry: () => Promise<void> | undefined, run: { pause(): unknown }) => unknown,
  ) {
    const model: Model = {
      ...{ provider: 'compatible', name: 'scripted', retryNow() {} },
      async ask({ prompt }, { onRetry }) {
        await first(prompt, () => onRetry?.(lost), run);
        const usage = { inputTokens: 100, outputTokens: 100, costUsd: null };
        return { text: 'Yes.', cutOff: false, thought: false, usage };
      },
    };
    async function loop(context: Context): Promise<never> {
      const calls = new LoggedCalls(context);
      const asking = (prompt: string) => async () => {
        const question = { kind: 'initial', system: '', prompt, answerTokens: 100 };
        const request = { key: prompt, generation: 1, round: 0, question, model, price: null };
        await calls.ask({ ...request, keeps: 'text', goesOnAfter: () => false });
      };
      await inParallel(['first', 'second', 'third'].map(asking), 3);
      throw new RunStop('generations', 'All are answered.');
    }
    const { events: created, parts } = await prepare({ settings });
    const log = memoryLog();
    const run = new Engine({ ...paretoSearch, loop }, created, { log });
    const start = () => run.start({ ...parts, model });
    return { stop: await start(), start, state: run.state, events: log.events };
  }
  const callEvents = (events) =>
    events.flatMap((event) => ('call' in event ? `${event.type} ${event.call}` : []));

  it('wait for each other if a ceiling has room for one at a time', async () => {
    const { stop, events } = await askingThree({ ...TWO_AT_ONCE, maxTokens: 15_000 }, turn);
    expect(stop.status).toBe('completed');
    expect(callEvents(events)).toEqual(
      [1, 2, 3].flatMap((call) => [`call-started ${call}`, `call-finished ${call}`]),
    );
  });

  it('make a retry wait for the room that the others give back', async () => {
    const { stop, events } = await askingThree(TWO_AT_ONCE, async (prompt, retry) => {
      await turn();
      if (prompt === 'second') await retry();
    });
    expect(stop.status).toBe('completed');
    expect(callEvents(events).slice(2)).toEqual([
      'call-started 2',
      'call-started 3',
      'call-finished 3',
      'call-retried 2',
      'call-finished 2',
    ]);
  });

  it('pause the run when each retry could only wait for the other', async () => {
    const { stop, state } = await askingThree(
      TWO_AT_ONCE,
      (prompt, retry) => prompt !== 'first' && turn().then(retry),
    );
    expect(stop.reason).toBe('tokens');
    expect(state.calls.map(({ status }) => status)).toEqual(['answered', 'interrupted', 'interrupted']);
  });

  it('are not retried once one of them has found the credit spent', async () => {
    const { stop, state } = await askingThree({}, async (prompt, retry) => {
      await turn();
      if (prompt === 'second') throw new ModelError('creditSpent', 'No credit.');
      if (prompt === 'third') await retry();
    });
    expect(stop).toMatchObject({ reason: 'provider', message: 'No credit.' });
    expect(state.calls.map(({ retries }) => retries.length)).toEqual([0, 0, 0]);
  });

  it('log the replies that arrive as the run is paused, which are not asked for again', async () => {
    const { start, state } = await askingThree({}, async (prompt, _, run) => {
      await turn();
      if (prompt === 'second') void run.pause();
    });
    expect(await start()).toMatchObject({ status: 'completed' });
    expect(state.calls.map(({ status }) => status)).toEqual(['answered', 'answered', 'answered']);
  });
});

it('a call that a crash interrupted is charged its reservation, also against the next one', async () => {
  const settings = { ...ONE, maxTokens: 15_000, maxOutputTokens: 10_000 };
  const { events, parts, state, requests } = await finished({ settings, proposals: [text] });
  const kept = events.slice(
    0,
    events.findIndex(({ type }) => type === 'call-finished'),
  );
  const { inputTokens, outputTokens } = state.calls[0]!.reserved;
  expect(asInterrupted(fold(kept)).charged.tokens).toBe(inputTokens + outputTokens);
  expect(await new Run(kept, { log: memoryLog() }).start(parts)).toMatchObject({ reason: 'tokens' });
  expect(requests).toHaveLength(1);
});
