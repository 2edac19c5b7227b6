import { describe, expect, it } from 'vitest';
import { refusal } from '../../test-support/provider-harness';
import { at, finished, NO_INSIGHTS, proposing } from '../../test-support/runs';
import { kindOf, shownIn } from '../../test-support/scripted-model';

const MIXED = {
  settings: { population: 2 },
  proposals: [proposing(at(1), at(-1), at(2, 900)), proposing(at(3))],
};

describe('failure insights', () => {
  it('come from one call a round, one for each failure, and reach the repair prompt', async () => {
    const { result, asked } = await finished(MIXED);
    expect(asked('failure-insights')).toHaveLength(1);
    for (const id of [2, 3]) {
      const text = expect.stringContaining(`diagnosis of candidate ${id}`);
      expect(result.candidates[id - 1]).toMatchObject({
        insight: text,
        insightSource: 'model',
        insightShared: false,
      });
      expect(asked('initial-repair')[0]?.prompt).toEqual(text);
    }
  });

  it('share the last one when too few come back, and say so', async () => {
    const { result } = await finished({
      settings: { repairRounds: 0 },
      proposals: [proposing(at(-1), at(-2), at(-3))],
      respond: (request) =>
        kindOf(request) === 'failure-insights' ? '{"insights": ["one", "two"]}' : undefined,
    });
    expect(result.candidates.map(({ insight, insightShared }) => [insight, insightShared])).toEqual([
      ['one', false],
      ['two', false],
      ['two', true],
    ]);
  });
});

describe('the constraint guide', () => {
  it('is written at the first failure, and again only after a round with more valid candidates', async () => {
    const { state, requests } = await finished({
      settings: { ...NO_INSIGHTS, constraintGuide: true, population: 20, repairRounds: 5 },
      proposals: [
        proposing(at(1)),
        proposing(at(2), at(-1)),
        proposing(at(3), at(-2)),
        proposing(at(-3)),
        proposing(at(4), at(5), at(-4)),
        proposing(at(6), at(7), at(-5)),
      ],
    });
    const guides = state.calls.filter(({ kind }) => kind === 'constraint-guide');
    expect(guides.map(({ round }) => round)).toEqual([1, 4]);
    const [first, second] = guides.map(({ reply }) => /Scripted guide \w+/.exec(reply!.text)![0]);
    expect(guides[1]?.prompt).toContain(first);
    expect(requests.at(-1)?.prompt).toContain(second);
    expect(requests.at(-1)?.prompt).not.toContain(first);
  });

  it('sees the latest failures, filled up with a seeded sample of earlier ones', async () => {
    const examples = async (seed: number) => {
      const { asked } = await finished({
        settings: { ...NO_INSIGHTS, constraintGuide: true, repairRounds: 1, failureExamples: 4, seed },
        proposals: [
          proposing(...Array.from({ length: 20 }, (_, index) => at(-1 - index))),
          proposing(at(-21), at(-22), at(1)),
        ],
      });
      return shownIn(asked('constraint-guide')[1]!, 'Examples').map(({ id }) => id);
    };
    const ids = await examples(1);
    expect(new Set(ids).size).toBe(4);
    expect(ids.slice(2)).toEqual([21, 22]);
    expect(await examples(1)).toEqual(ids);
    expect(await examples(2)).not.toEqual(ids);
  });
});

describe('performance insights', () => {
  it('are written after each generation, from the statistics and the previous ones', async () => {
    const { asked, result } = await finished({
      settings: { population: 2, generations: 2 },
      proposals: [proposing(at(10)), proposing(at(20)), proposing(at(30), at(10, 50))],
    });
    const [, second, ...others] = asked('performance-insights');
    const first = result.generations[0]?.performanceInsights?.text;
    expect(others).toEqual([]);
    expect(second?.prompt).toContain('Valid candidates: 4 of 4. On the Pareto front: 3.');
    expect(second?.prompt).toContain('latency: best 10 (candidate 1), worst 60 (candidate 4)');
    expect(second?.prompt).toContain(first);
    expect(asked('offspring')[0]?.prompt).toContain(first);
  });

  it('are written too when the budget ends inside a generation, and only once', async () => {
    const { result, run, parts, asked } = await finished({
      settings: { budget: 1 },
      proposals: [proposing(at(1), at(2))],
    });
    expect(result.generations[0]?.performanceInsights?.text).toContain('Scripted insight');
    await run.start(parts);
    expect(asked('performance-insights')).toHaveLength(1);
  });
});

describe('the three kinds of insight', () => {
  it.each([
    ['failureInsights', 'failure-insights'],
    ['constraintGuide', 'constraint-guide'],
    ['performanceInsights', 'performance-insights'],
  ])('have a switch each: %s', async (name, kind) => {
    const { requests } = await finished({
      ...MIXED,
      settings: { ...MIXED.settings, ...NO_INSIGHTS, [name]: true },
    });
    expect(new Set(requests.map(kindOf))).toEqual(new Set(['initial', 'initial-repair', kind]));
  });

  it('leave the model the raw errors when all are off', async () => {
    const { requests } = await finished({ ...MIXED, settings: { ...MIXED.settings, ...NO_INSIGHTS } });
    expect(requests.map(kindOf)).toEqual(['initial', 'initial-repair']);
    expect(requests[1]?.prompt).toContain('y of 900 overheats');
    expect(requests[1]?.prompt).toContain('from 0 to 1000, not -1');
  });

  it('are asked for at the same time', async () => {
    let release = () => {};
    const allIn = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
    const { result } = await finished({
      settings: { population: 1 },
      proposals: [proposing(at(1), at(-1))],
      respond({ index }) {
        if (index === 3) release();
        return index > 0 ? allIn : undefined;
      },
    });
    expect(result).toMatchObject({ status: 'completed', usage: { calls: 4 } });
  });

  it('are recorded and skipped when their calls fail', async () => {
    const { result, state } = await finished({
      ...MIXED,
      respond: (request) => (kindOf(request).startsWith('initial') ? undefined : refusal(500, 'broken')),
    });
    expect(result).toMatchObject({ status: 'completed', front: [1, 4] });
    expect(result.candidates.map(({ insight }) => insight)).toEqual([null, null, null, null]);
    const failed = state.calls.filter(({ failure }) => failure?.reason === 'serverError');
    expect(new Set(failed.map(({ kind }) => kind)).size).toBe(3);
  });

  it('are labelled as computed when no model wrote them', async () => {
    const { result } = await finished({
      problem: { seeds: [at(1), at(2, 900)] },
      settings: { proposer: 'builtin' },
    });
    expect(result.generations.at(-1)?.performanceInsights?.source).toBe('computed');
    expect(result.candidates[1]?.insightSource).toBe('computed');
  });
});
