import { describe, expect, it } from 'vitest';
import { at, essence, finished, prepare, proposing } from '../../test-support/runs';

describe('a target', () => {
  const plan = {
    settings: { generations: 3, batchSize: 2, targets: { latency: 300, cost: 800 } },
    proposals: [proposing(at(100), at(400)), proposing(at(200), at(900))],
  };

  it('needs one candidate to reach all of its values, and ends the run after that round, with insights', async () => {
    const { stop, state, requests } = await finished(plan);
    expect(stop).toEqual({
      status: 'completed',
      reason: 'target',
      message: 'Candidate 3 reached the target: latency ≤ 300, cost ≤ 800.',
    });
    expect([state.evaluations, requests.length]).toEqual([4, 2]);
    expect(state.generations[0]?.performance).not.toBeNull();
  });

  it('costs nothing more while it stands, and once cleared gives the run without it', async () => {
    const { run, parts, requests, state } = await finished(plan);
    const calls = requests.length;
    expect([(await run.start(parts)).reason, requests.length]).toEqual(['target', calls]);
    await run.change({ targets: null });
    expect(await run.start(parts)).toMatchObject({ reason: 'generations' });
    const without = await finished({ ...plan, settings: { ...plan.settings, targets: null } });
    expect(essence(state)).toEqual(essence(without.state));
  });

  it.each([
    [10, 'target'],
    [11, 'generations'],
  ])('of %d for a maximised objective that reaches 10 gives the reason %s', async (latency, reason) => {
    const { stop } = await finished({
      problem: { seeds: [at(10)], objectives: [{ name: 'latency', goal: 'max' }] },
      settings: { proposer: 'random', generations: 0, targets: { latency } },
    });
    expect(stop.reason).toBe(reason);
  });

  it('is the reason even if the budget ends in the same round', async () => {
    const { stop } = await finished({ ...plan, settings: { ...plan.settings, budget: 3 } });
    expect(stop.reason).toBe('target');
  });

  it('is refused if it names something else or nothing', async () => {
    await expect(prepare({ settings: { targets: { speed: 1 } } })).rejects.toThrow(
      /"speed".*"latency", "cost"/,
    );
    await expect(prepare({ settings: { targets: {} } })).rejects.toThrow('at least one objective');
  });
});

describe('patience', () => {
  it('counts evaluations since the last gain, failed ones but not free ones, until it is raised', async () => {
    const { stop, state, run, parts } = await finished({
      settings: { population: 20, patience: 3 },
      proposals: [
        proposing(at(5), at(5, 1), at(5, 2), at(6)),
        proposing(at(5, 3), at(-1), at(5), at(5, 900)),
        proposing(at(5, 4), at(5, 5)),
        proposing(at(5, 6)),
      ],
    });
    expect(stop).toMatchObject({
      status: 'completed',
      reason: 'patience',
      message: expect.stringContaining('last 4 evaluations'),
    });
    expect([state.evaluations, state.generations[0]?.performance?.source]).toEqual([8, 'model']);
    await run.change({ patience: 5 });
    expect([(await run.start(parts)).reason, state.evaluations]).toEqual(['patience', 9]);
  });

  it('ends a run in which nothing is valid', async () => {
    const { stop } = await finished({
      settings: { proposer: 'random', generations: null, patience: 10 },
      evaluate: () => ({ error: 'broken' }),
    });
    expect(stop).toMatchObject({
      reason: 'patience',
      message: expect.stringContaining('last 16 evaluations'),
    });
  });
});
