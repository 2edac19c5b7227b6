import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { logLine, readLog } from '../../formats/log/read';
import { evaluationsSpentOn, type Trial } from '../../run/candidate';
import { at, essence, prepare } from '../../test-support/runs';
import { fold } from '../fold';

const valid = (x: number, latency: number, cost: number): Trial => ({
  config: at(x),
  outcome: { status: 'valid', objectives: { latency, cost } },
  place: `line ${x}`,
});
const crashed: Trial = {
  config: at(7),
  outcome: { status: 'failed', failure: { phase: 'evaluate', message: 'crashed' } },
  place: 'line 7',
};
const past = (...trials: Trial[]) => ({ source: 'old.csv', trials });

test('imported trials make a front and cost no budget', async () => {
  const { run, state, parts, jobs } = await prepare({ settings: { proposer: 'random', budget: 3 } });
  const stop = await run.importTrials(past(valid(1, 1, 9), valid(2, 2, 10), valid(3, 5, 5), crashed), parts);
  expect(stop).toMatchObject({ status: 'completed', reason: 'imported' });
  expect(resultOf(state)).toMatchObject({ evaluations: 0, front: [1, 3] });
  expect(resultOf(state).candidates[3]).toMatchObject({
    author: 'import',
    measured: false,
    objectives: null,
  });

  await run.start(parts);
  expect([jobs.length, state.evaluations, state.candidates.length]).toEqual([3, 3, 7]);
});

test('the trials of one config are one candidate, so a lucky one is not the best', async () => {
  const { run, state, parts, events } = await prepare();
  const trials = [valid(50, 10, 1), valid(70, 25, 1), valid(50, 60, 1), valid(50, 50, 1), valid(70, 23, 1)];
  const stop = await run.importTrials(past(...trials), parts);
  expect(stop.message).toBe('Imported 5 trials of 2 configs from old.csv.');
  expect(resultOf(state)).toMatchObject({
    ...{ evaluations: 0, front: [2], best: 2, noise: { latency: { size: expect.any(Number) } } },
    candidates: [
      { measurements: 3, measured: false, objectives: { latency: 40 } },
      { measurements: 2, measured: false, objectives: { latency: 24 } },
    ],
  });
  expect(essence(readLog(Buffer.from(events.map(logLine).join(''))).state)).toEqual(essence(fold(events)));

  await run.measureAgain([1]);
  await run.measurePending(parts);
  expect(state.candidates.map(evaluationsSpentOn)).toEqual([1, 0]);
});

test('a failed repeat does not undo a result, and equal repeats do not show that the evaluator is exact', async () => {
  const { run, state, parts } = await prepare();
  const alsoCrashed = { ...crashed, config: at(8) };
  await run.importTrials(past(crashed, valid(7, 1, 1), valid(7, 1, 1), alsoCrashed, alsoCrashed), parts);
  expect(resultOf(state).candidates).toMatchObject([
    { measured: false, measurements: 2, failure: null, earlierFailures: [{ message: 'crashed' }] },
    { measured: false, failure: { message: 'crashed' } },
  ]);
  expect(state.repeatability).toBe('unknown');
});

test('a trial outside the ranges or the constraints is never on the front', async () => {
  const { run, state } = await prepare();
  const checkConstraints = async (configs) => configs.map(({ x }) => (x === 2 ? 'breaks x != 2' : null));
  await run.importTrials(past(valid(5000, 0, 0), valid(2, 0, 0), valid(3, 5, 5)), { checkConstraints });
  const { front, candidates } = resultOf(state);
  expect(front).toEqual([3]);
  expect(candidates.map(({ failure }) => failure)).toEqual([null, null, null]);
  expect(candidates.map(({ excluded }) => excluded !== null)).toEqual([true, true, false]);
});

test('a seed that was imported is not measured again, and the model breeds from the imports', async () => {
  const { run, state, parts, jobs } = await prepare({ problem: { seeds: [at(1), at(500)] } });
  await run.importTrials(past(valid(1, 1, 999)), parts);
  await run.start(parts);
  expect(jobs.map(({ config }) => config)).not.toContainEqual(at(1));
  expect(jobs[0].config).toEqual(at(500));
  expect(state.calls[0].kind).toBe('offspring');
  expect(resultOf(state).seedComparison).toMatchObject({ valid: 1 });
});

test('measuring an imported candidate again spends one evaluation, and joins its mean', async () => {
  const { run, state, parts } = await prepare();
  await run.importTrials(past(valid(10, 20, 1000)), parts);
  await run.measureAgain([1]);
  await run.measurePending(parts);
  expect(resultOf(state)).toMatchObject({
    evaluations: 1,
    candidates: [{ measured: true, objectives: { latency: 15, cost: 995 } }],
  });
});

test('imports do not use up the patience', async () => {
  const settings = { proposer: 'random', patience: 2 } as const;
  const { run, state, parts } = await prepare({ settings });
  await run.importTrials(past(valid(1, 0, 0), valid(2, 1, 1), valid(3, 1, 1), valid(4, 1, 1)), parts);
  await run.start(parts);
  expect(state.evaluations).toBeGreaterThanOrEqual(2);
});

test('thousands of trials come back from the log, and none can be added once the search has begun', async () => {
  const { run, state, parts, events } = await prepare({ settings: { proposer: 'random' } });
  const trials = Array.from({ length: 2500 }, (_, index) => ({
    ...valid(0, index, 5000 - (index % 7)),
    config: at(index % 1000, Math.floor(index / 1000)),
  }));
  await run.importTrials(past(...trials), parts);
  await run.start(parts);
  expect(essence(readLog(Buffer.from(events.map(logLine).join(''))).state)).toEqual(essence(fold(events)));
  expect(state.evaluations).toBeGreaterThanOrEqual(8);
  expect(state.candidates).toHaveLength(2500 + state.evaluations);
  expect(() => run.importTrials(past(crashed), parts)).toThrow('only before a run begins');
});
