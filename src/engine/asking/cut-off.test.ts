import { describe, expect, it } from 'vitest';
import { memoryLog } from '../../run/log/journal';
import { Run } from '../../searches/run';
import { afterThinking, refusal } from '../../test-support/provider-harness';
import { finished, PROBLEM } from '../../test-support/runs';
import { scriptedModel } from '../../test-support/scripted-model';

const thinksFor = (tokens: number) => (request) =>
  afterThinking(tokens, request, scriptedModel(PROBLEM)(request));
const cuts = ({ calls }) => calls.filter(({ reply }) => reply?.cutOff).length;

describe('a model that thinks at length', () => {
  it.each([
    ['compatible', 20_000, 1],
    ['compatible', 100_000, 2],
    ['anthropic', 20_000, 1],
    ['google', 5000, 0],
  ] as const)('at %s for %i tokens is cut off %i times in a whole run', async (provider, tokens, count) => {
    const { stop, state } = await finished({
      provider,
      settings: { generations: 3 },
      respond: thinksFor(tokens),
    });
    expect([stop.reason, cuts(state)]).toEqual(['generations', count]);
    expect(state.generations.flatMap(({ rounds }) => rounds).filter(({ unreadable }) => unreadable)).toEqual(
      [],
    );
  });

  it('keeps its room when the run is resumed from its log', async () => {
    const { events, parts } = await finished({ respond: thinksFor(20_000) });
    const run = new Run(events, { log: memoryLog() });
    await run.change({ generations: 3 });
    expect([(await run.start(parts)).reason, cuts(run.state)]).toEqual(['generations', 1]);
  });

  it('gets the room that a ceiling leaves, if that is enough', async () => {
    const { state } = await finished({ settings: { maxTokens: 30_000 }, respond: thinksFor(13_000) });
    expect(state.evaluations).toBeGreaterThan(0);
    expect(state.charged.tokens).toBeLessThanOrEqual(30_000);
  });

  it('without end is given more room each time, and pauses the run after three calls', async () => {
    const { stop, requests } = await finished({ respond: thinksFor(Infinity) });
    expect(stop).toMatchObject({
      reason: 'provider',
      message: expect.stringMatching(/^3 calls.*thinking.*effort/),
    });
    expect(new Set(requests.map(({ body }) => body.max_tokens)).size).toBe(3);
    expect(requests).toHaveLength(3);
  });

  it("pauses the run after three calls under the user's cap, and goes on once that is removed", async () => {
    const { stop, requests, run, parts } = await finished({
      settings: { maxOutputTokens: 2000 },
      respond: thinksFor(13_000),
    });
    expect(stop.message).toMatch(/output cap of 2,000 tokens.*--max-output-tokens/);
    expect(requests.map(({ body }) => body.max_tokens)).toEqual([2000, 2000, 2000]);
    await run.change({ maxOutputTokens: null });
    expect((await run.start(parts)).reason).toBe('generations');
  });

  it("beyond its server's limit pauses the run, and the message blames that limit", async () => {
    const { stop, state } = await finished({
      respond: (request) =>
        Number(request.body.max_tokens) > 8192
          ? refusal(400, 'max_tokens must be at most 8192')
          : thinksFor(13_000)(request),
    });
    expect([stop.reason, cuts(state)]).toEqual(['provider', 3]);
    expect(stop.message).toContain('larger context');
  });
});

it('three replies in a row without candidates pause the run, and two do not', async () => {
  const refusing = (count: number) => finished({ proposals: Array.from({ length: count }, () => 'No.') });
  expect((await refusing(2)).stop.reason).toBe('generations');
  const { stop, requests, run, parts } = await refusing(3);
  expect(stop).toMatchObject({ reason: 'provider', message: expect.stringContaining('held no JSON') });
  expect(requests).toHaveLength(3);
  expect((await run.start(parts)).reason).toBe('generations');
});
