import { describe, expect, it } from 'vitest';
import { refusal } from '../../test-support/provider-harness';
import { at, finished, NO_INSIGHTS, proposing } from '../../test-support/runs';
import { failuresAsked, keysAsked, shownIn } from '../../test-support/scripted-model';

const MIXED = {
  settings: { population: 2 },
  proposals: [proposing(at(1), at(-1), at(2, 900)), proposing(at(3))],
};

describe('failure insights', () => {
  it('come with the next candidates, one for each failure', async () => {
    const { result, requests } = await finished(MIXED);
    expect(requests.map(failuresAsked)).toEqual([[], [2, 3]]);
    for (const id of [2, 3]) {
      expect(result.candidates[id - 1]).toMatchObject({
        insight: expect.stringContaining(`diagnosis of candidate ${id}`),
        insightSource: 'model',
        insightShared: false,
      });
    }
  });

  it('share the last one when too few come back, and say so', async () => {
    const { result } = await finished({
      settings: { repairRounds: 1 },
      proposals: [proposing(at(-1), at(-2), at(-3)), '{"diagnoses": ["one", "two"]}'],
    });
    expect(result.candidates.map(({ insight, insightShared }) => [insight, insightShared])).toEqual([
      ['one', false],
      ['two', false],
      ['two', true],
    ]);
  });

  it('are computed until a call succeeds, and are asked for again if a reply has none', async () => {
    const { run, parts, state, stop, requests } = await finished({
      settings: { population: 3 },
      proposals: [proposing(at(1), at(2, 900)), refusal(401, 'no'), '[{"x": 3, "y": 0}]', proposing(at(4))],
    });
    expect([stop.reason, state.candidates[1]?.insight?.source]).toEqual(['provider', 'computed']);
    await run.start(parts);
    expect(requests.map(failuresAsked)).toEqual([[], [2], [2], [2]]);
    expect(state.candidates[1]?.insight?.source).toBe('model');
  });
});

describe('the constraint guide', () => {
  it('is written after the first failure, and again only after new ones', async () => {
    const { state, requests } = await finished({
      settings: { ...NO_INSIGHTS, constraintGuide: true, population: 20, repairRounds: 4 },
      proposals: [
        proposing(at(1)),
        proposing(at(2), at(-1)),
        proposing(at(3)),
        proposing(at(-2)),
        proposing(at(4)),
      ],
    });
    expect(requests.map((request) => keysAsked(request).includes('guide'))).toEqual([
      false,
      false,
      true,
      false,
      true,
    ]);
    const [first, second] = [2, 4].map(
      (call) => /Scripted guide \w+/.exec(state.calls[call]!.reply!.text)![0],
    );
    expect(requests[4]?.prompt).toContain(first);
    expect(state.generations[0]?.guide).toEqual({ text: expect.stringContaining(second), source: 'model' });
  });

  it('is written from the latest failures, filled up with a seeded sample of earlier ones', async () => {
    const examples = async (seed: number) => {
      const { requests } = await finished({
        settings: { ...NO_INSIGHTS, constraintGuide: true, repairRounds: 2, failureExamples: 4, seed },
        proposals: [
          proposing(...Array.from({ length: 20 }, (_, index) => at(-1 - index))),
          proposing(at(-21), at(-22), at(1)),
        ],
      });
      return shownIn(requests[2]!, 'Failed candidates').map(({ id }) => id);
    };
    const ids = await examples(1);
    expect(new Set(ids).size).toBe(4);
    expect(ids.slice(2)).toEqual([21, 22]);
    expect(await examples(1)).toEqual(ids);
    expect(await examples(2)).not.toEqual(ids);
  });
});

describe('performance insights', () => {
  it("are the model's for each generation that a call follows, and computed for the last", async () => {
    const { requests, result } = await finished({
      settings: { population: 1, generations: 3 },
      proposals: [proposing(at(10)), proposing(at(20)), proposing(at(30))],
    });
    const insights = result.generations.map(({ performanceInsights }) => performanceInsights!);
    expect(insights.map(({ source }) => source)).toEqual(['model', 'model', 'computed']);
    expect(requests).toHaveLength(3);
    expect(requests[2]?.prompt).toContain(insights[0]!.text);
  });

  it('are computed when the budget ends inside a generation, and no later prompt shows them', async () => {
    const { result, run, parts, requests } = await finished({
      settings: { budget: 1 },
      proposals: [proposing(at(1), at(2))],
    });
    const { text, source } = result.generations[0]!.performanceInsights!;
    expect([source, requests.length]).toEqual(['computed', 1]);
    await run.change({ budget: 3 });
    await run.start(parts);
    expect(requests[1]?.prompt).not.toContain(text);
  });
});

describe('the three kinds of insight', () => {
  it.each([
    ['failureInsights', 'diagnoses'],
    ['constraintGuide', 'guide'],
    ['performanceInsights', 'insights'],
  ])('have a switch each: %s', async (name, key) => {
    const all = { diagnoses: ['One.'], guide: ['Two.'], insights: ['Three.'], candidates: [at(3)] };
    const { requests, result } = await finished({
      settings: { ...MIXED.settings, ...NO_INSIGHTS, [name]: true },
      proposals: [MIXED.proposals[0]!, JSON.stringify(all)],
    });
    expect(requests.map(keysAsked)).toEqual([['candidates'], [key, 'candidates']]);
    const { constraintGuide, performanceInsights } = result.generations[0]!;
    const written = { failureInsights: result.candidates[1]?.insight, constraintGuide, performanceInsights };
    expect(Object.entries(written).flatMap(([kind, insight]) => (insight ? kind : []))).toEqual([name]);
  });

  it('leave the model the raw errors when all are off', async () => {
    const { requests } = await finished({ ...MIXED, settings: { ...MIXED.settings, ...NO_INSIGHTS } });
    expect(requests[1]?.prompt).not.toMatch(/"diagnoses"|"guide"|"insights"/);
    expect(requests[1]?.prompt).toContain('y of 900 overheats');
    expect(requests[1]?.prompt).toContain('from 0 to 1000, not -1');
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
