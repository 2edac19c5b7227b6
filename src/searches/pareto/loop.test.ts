import { describe, expect, it } from 'vitest';
import { at, essence, finished, NO_INSIGHTS, PROBLEM, proposing } from '../../test-support/runs';
import { countAsked, scriptedModel, shownIn } from '../../test-support/scripted-model';

const TINY = {
  parameters: { x: { type: 'int', low: 0, high: 2 }, y: { type: 'int', low: 0, high: 1 } },
} as const;

describe('seeds', () => {
  it('are generation 0, and generation 1 breeds from the valid ones', async () => {
    const { result, requests } = await finished({
      problem: { seeds: [at(5, 5), at(-1)] },
      settings: { population: 1 },
      proposals: [proposing(at(5, 0))],
    });
    expect(result.candidates).toMatchObject([
      { generation: 0, author: 'seed' },
      { generation: 0, author: 'seed' },
      { generation: 1, author: 'model-offspring' },
    ]);
    expect(requests).toHaveLength(1);
    expect(result.seedComparison).toEqual({ valid: 1, dominated: 1, beaten: true });
  });

  it('are not beaten by a candidate that is only different', async () => {
    const { result } = await finished({
      problem: { seeds: [at(5)] },
      settings: { ...NO_INSIGHTS, population: 1 },
      proposals: [proposing(at(6))],
    });
    expect(result.seedComparison).toEqual({ valid: 1, dominated: 0, beaten: false });
  });

  it('that all fail leave the model to give first candidates', async () => {
    const { result } = await finished({
      problem: { seeds: [at(-1)] },
      settings: { ...NO_INSIGHTS, population: 1 },
      proposals: [proposing(at(6))],
    });
    expect(result).toMatchObject({ seedComparison: null, candidates: [{}, { author: 'model-initial' }] });
  });

  it('count against the budget', async () => {
    const { result, requests } = await finished({
      problem: { seeds: [at(1), at(2), at(3)] },
      settings: { ...NO_INSIGHTS, budget: 2 },
    });
    expect(result).toMatchObject({ evaluations: 2, status: 'paused', stopReason: 'budget' });
    expect(requests).toEqual([]);
  });
});

describe('a generation', () => {
  it('asks for a batch at a time, and then for what it lacks', async () => {
    const { state, result } = await finished({
      settings: { ...NO_INSIGHTS, population: 4, batchSize: 3, generations: 2 },
      proposals: [
        proposing(at(1), at(2), at(-1)),
        proposing(at(3), at(4)),
        proposing(at(5), at(6), at(7)),
        proposing(at(8)),
      ],
    });
    expect(state.calls.map((call) => `${call.kind} ${countAsked(call)}`)).toEqual([
      'initial 3',
      'initial-repair 2',
      'offspring 3',
      'offspring-repair 1',
    ]);
    expect(result).toMatchObject({ status: 'completed', stopReason: 'generations' });
    expect(result.generations).toMatchObject([
      { generation: 1, valid: 4, failed: 1, duplicates: 0, frontSize: 4 },
      { generation: 2, valid: 4, failed: 0, duplicates: 0, frontSize: 8 },
    ]);
  });

  it.each([0, 2])('makes one call and %i repair rounds at most', async (repairRounds) => {
    const { requests } = await finished({
      settings: { ...NO_INSIGHTS, repairRounds },
      respond: ({ index }) => proposing(at(-1 - index)),
    });
    expect(requests).toHaveLength(1 + repairRounds);
  });

  it('shows the ends of the front and its most balanced member in full', async () => {
    const { requests } = await finished({
      problem: { seeds: [1, 2, 3, 4, 250, 500, 750, 0, 1000].map((x) => at(x)) },
      settings: { ...NO_INSIGHTS, repairRounds: 0 },
    });
    expect(shownIn(requests[0], 'The Pareto').map(({ config }) => config.x)).toEqual([
      0, 4, 250, 500, 750, 1000,
    ]);
    expect(requests[0].prompt).toContain('the most balanced is 4');
  });

  it('tells the model what it repeated, and asks again', async () => {
    const { requests, result } = await finished({
      problem: { seeds: [at(1)], example: at(9) },
      settings: { ...NO_INSIGHTS, population: 1 },
      proposals: [proposing(at(1), at(9)), proposing(at(2))],
    });
    expect(requests[1]?.prompt).toContain('{"x":1,"y":0} is the same as candidate 1');
    expect(requests[1]?.prompt).toContain('{"x":9,"y":0} is the same as the example');
    expect(result.generations[1]).toMatchObject({ valid: 1, duplicates: 2 });
  });

  it('records an unreadable reply, tells the model, and counts it as a round', async () => {
    const { requests, state } = await finished({
      settings: { ...NO_INSIGHTS, repairRounds: 1 },
      proposals: ['I would rather not.', ''],
    });
    expect(state.generations[0]?.rounds.map(({ unreadable }) => unreadable)).toEqual([
      'The reply held no JSON with candidates in it.',
      'The reply was empty.',
    ]);
    expect(requests.map(({ prompt }) => prompt.includes('held no JSON'))).toEqual([false, true]);
    expect(state.calls[0]?.reply?.text).toBe('I would rather not.');
  });

  it('keeps the complete candidates of a reply that was cut off', async () => {
    const { result } = await finished({
      settings: { ...NO_INSIGHTS, repairRounds: 0 },
      proposals: [
        { text: '{"candidates": [{"config": {"x": 1, "y": 0}}, {"config": {"x": 2, "y": 1', cutOff: true },
      ],
    });
    expect(result.candidates).toMatchObject([{ config: at(1) }]);
  });

  it('keeps more candidates than it asked for, as far as the budget goes', async () => {
    const { run, parts, state, requests } = await finished({
      settings: { ...NO_INSIGHTS, population: 1, budget: 3 },
      proposals: [proposing(at(1), at(2), at(3), at(4))],
    });
    expect(state).toMatchObject({ evaluations: 3, stop: { reason: 'budget' } });
    await run.change({ budget: 10 });
    await run.start(parts);
    expect(state).toMatchObject({ evaluations: 4, stop: { reason: 'generations' } });
    expect(requests).toHaveLength(1);
  });
});

describe('a run', () => {
  it.each([
    ['model', 0],
    ['model', 0.2],
    ['hybrid', 0],
    ['hybrid', 0.4],
  ] as const)(
    'of 30 evaluations takes %s at most 6 calls, if a share of %d is invalid and as many are repeats',
    async (proposer, share) => {
      for (const seed of [1, 2, 3]) {
        const { result, events } = await finished({
          problem: { description: `Variant ${seed}.` },
          settings: { proposer, seed, generations: null, budget: 30 },
          respond: scriptedModel(PROBLEM, { invalid: share, duplicates: share }),
        });
        expect(result.evaluations).toBe(30);
        expect(result.usage.calls).toBeLessThanOrEqual(6);
        expect(result.candidates.filter(({ failure, insight }) => failure && !insight)).toEqual([]);
        const types = events.map(({ type }) => type);
        expect(types.lastIndexOf('call-started')).toBeLessThan(types.lastIndexOf('evaluation-finished'));
      }
    },
  );

  it.each(['random', 'builtin', 'model'] as const)(
    'of %s completes when the space is used up',
    async (proposer) => {
      const { result } = await finished({
        problem: TINY,
        settings: { proposer, generations: null, budget: 100 },
        proposals: [proposing(at(0), at(1), at(2)), proposing(at(0, 1), at(1, 1), at(2, 1))],
      });
      const evaluations = 6 + (proposer === 'builtin' ? 1 : 0);
      expect(result).toMatchObject({ status: 'completed', stopReason: 'exhausted', evaluations });
    },
  );

  it('says so when no config keeps the constraints, without asking a model', async () => {
    const { stop, requests } = await finished({
      problem: { ...TINY, constraints: ['x > 2'] },
      parts: { checkConstraints: async (configs) => configs.map(() => 'never') },
    });
    expect(stop.message).toContain('No config keeps the constraints');
    expect(requests).toEqual([]);
  });

  it('pauses when generations give nothing to measure, and tries anew when resumed', async () => {
    const { stop, run, parts, requests } = await finished({
      settings: { ...NO_INSIGHTS, generations: null, budget: 1, repairRounds: 1 },
      proposals: Array(4)
        .fill(proposing(at(-1)))
        .concat(proposing(at(1))),
    });
    expect(stop).toMatchObject({ status: 'paused', reason: 'stalled' });
    expect(requests).toHaveLength(4);
    expect(await run.start(parts)).toMatchObject({ reason: 'budget' });
  });

  it('with random draws stalls on an evaluator that refuses everything', async () => {
    const { result } = await finished({
      settings: { proposer: 'random', generations: null, budget: 5 },
      inspect: () => ({ failure: { phase: 'validate', message: 'no' } }),
    });
    expect(result).toMatchObject({ stopReason: 'stalled', evaluations: 0 });
  });

  it('with random draws fills each generation, keeps the constraints, and has no insights', async () => {
    const { result, requests } = await finished({
      settings: { proposer: 'random', generations: 3 },
      parts: {
        checkConstraints: async (configs) => configs.map(({ x }) => (Number(x) < 20 ? null : 'large')),
      },
    });
    const generation = { valid: 8, duplicates: 0, constraintGuide: null, performanceInsights: null };
    expect(result.generations).toMatchObject([generation, generation, generation]);
    const plain = { author: 'random', measured: true, insight: null };
    expect(result.candidates).toMatchObject(result.candidates.map(() => plain));
    expect(requests).toEqual([]);
  });

  it('follows from its seed', async () => {
    const withSeed = async (seed: number) =>
      essence((await finished({ settings: { proposer: 'random', seed } })).state);
    expect(await withSeed(1)).toEqual(await withSeed(1));
    expect(await withSeed(1)).not.toEqual(await withSeed(2));
  });
});
