import { expect, test } from 'vitest';
import { resultOf } from '../analysis/result';
import { isPending } from '../run/candidate';
import { fold } from '../searches/fold';
import { measure, prepare } from '../test-support/runs';

async function waiting(repeats = 1) {
  const prepared = await prepare({
    problem: { evaluator: { manual: true, repeats } },
    settings: { proposer: 'builtin', batchSize: 3, budget: 6 * repeats, generations: null },
  });
  return { ...prepared, stop: await prepared.run.start(prepared.parts) };
}
const result = (latency: number, cost: number) => ({ latency, cost });

test('a manual run waits for a batch, also after a restart, and goes on once it has all results', async () => {
  const { run, state, parts, stop, events, jobs } = await waiting();
  expect(stop).toMatchObject({ status: 'paused', reason: 'waiting' });
  await run.enter([{ candidate: 2, result: { error: 'cracked' } }]);
  expect((await run.start(parts)).reason).toBe('waiting');
  expect(fold(events).candidates.map(({ status }) => status)).toEqual(['queued', 'failed', 'queued']);

  for (const size of [2, 3]) {
    const pending = state.candidates.filter(isPending);
    expect(pending).toHaveLength(size);
    await run.enter(pending.map(({ id, config }) => ({ candidate: id, result: measure(config) })));
    await run.start(parts);
  }
  expect([state.stop?.reason, state.evaluations, jobs.length]).toEqual(['budget', 6, 0]);
});

test.each([
  [{ candidate: 9, result: result(1, 1) }, 'There is no candidate 9'],
  [{ candidate: 1, result: result(1, 1) }, 'Candidate 1 awaits no more results'],
  [{ candidate: 2, result: { latency: 1 } }, 'Candidate 2: the objective cost is missing'],
])('%j is refused, and nothing beside it is recorded', async (entry, message) => {
  const { run, state } = await waiting();
  await expect(run.enter([{ candidate: 1, result: result(1, 1) }, entry])).rejects.toThrow(message);
  expect(state.evaluations).toBe(0);
});

test('repeats are entered one by one, and give their mean', async () => {
  const { run, state } = await waiting(2);
  await run.enter([{ candidate: 1, result: result(1, 4) }]);
  expect(state.front).toEqual([]);
  await run.enter([{ candidate: 1, result: result(3, 4) }]);
  expect(state.front).toMatchObject([{ objectives: result(2, 4) }]);
});

test('a slip is taken back at no cost, and what it had beaten returns to the front', async () => {
  const { run, state, events } = await waiting();
  await run.enter([
    { candidate: 1, result: result(5, 5) },
    { candidate: 2, result: result(0.6, 0.6) },
  ]);
  await run.withdraw([2]);
  await run.enter([{ candidate: 2, result: result(6, 6) }]);
  expect(resultOf(fold(events))).toMatchObject({ front: [1], evaluations: 2 });
  expect(state.reservedEvaluations).toBe(3);
  await expect(run.withdraw([3])).rejects.toThrow('no result that was entered by hand');
});

test('results are not entered for an evaluator that measures by itself', async () => {
  const { run } = await prepare();
  await expect(run.enter([{ candidate: 1, result: result(1, 1) }])).rejects.toThrow('"manual": true');
});
