import { expect, test } from 'vitest';
import { resultOf } from '../../../analysis/result';
import { randomFrom } from '../../../numeric/random';
import type { Belief } from '../../../problem/beliefs';
import { parseProblem } from '../../../problem/checking/parse';
import type { Config } from '../../../problem/schema';
import { at, essence, finished, PROBLEM, type Plan } from '../../../test-support/runs';
import type { RunEvent } from '../../events';
import { fold } from '../../fold';
import { axesOf } from '../proposers/builtin/surrogate/encoding';
import { checkedBeliefs } from './check';
import { beliefsForModel, modelBeliefsEvent, readBeliefs } from './model';
import { beliefPrior } from './prior';

const LOW_Y: Belief = { type: 'promising', parameter: 'y', max: 150 };
const HIGH_Y: Belief = { type: 'promising', parameter: 'y', min: 600 };
const OVERHEATS: Belief = { type: 'fails', conditions: [{ parameter: 'y', min: 801 }] };

/** A run that measures just these configs. */
function measured(seeds: Config[], beliefs: Belief[], evaluate?: Plan['evaluate']) {
  return finished({
    problem: { seeds, beliefs },
    settings: { proposer: 'random', generations: 0 },
    evaluate,
  });
}

function searched(beliefs: Belief[] | undefined, budget: number, proposer: 'builtin' | 'random' = 'builtin') {
  return finished({ problem: { beliefs }, settings: { proposer, budget, generations: null } });
}

test('random results hold the true beliefs and refute the false ones, which lose all weight', async () => {
  const truths: Belief[] = [
    LOW_Y,
    OVERHEATS,
    { type: 'lowers', parameter: 'x', objective: 'cost' },
    { type: 'promising', parameter: 'x', max: 400, objective: 'latency' },
  ];
  const errors: Belief[] = [
    HIGH_Y,
    { type: 'fails', conditions: [{ parameter: 'x', max: 500 }] },
    { type: 'lowers', parameter: 'y', objective: 'latency' },
  ];
  const { beliefs } = (await searched([...truths, ...errors], 40, 'random')).result;
  expect(beliefs.map(({ status, weight }) => [status, weight > 0])).toEqual([
    ...truths.map(() => ['held', true]),
    ...errors.map(() => ['refuted', false]),
  ]);
  expect(beliefs[1]?.evidence).toMatch(/^(\d+) of \1 such configs failed, against 0 of \d+ others\.$/);
  expect(beliefs[2]?.evidence).toMatch(
    /cost falls as x rises\. Its median is \d+ in \d+ results at higher values/,
  );
});

test('a belief that the results have only ever obeyed is untested', async () => {
  const seeds = Array.from({ length: 20 }, (_, index) => at(50 * index, index));
  const { result } = await measured(seeds, [LOW_Y, OVERHEATS]);
  expect(result.beliefs).toMatchObject([
    { status: 'untested', evidence: 'Too few to compare: 20 results there and 0 elsewhere.' },
    { status: 'untested', evidence: 'No such config has been measured yet.' },
  ]);
});

test('a range that beats the average is not held while the best result lies elsewhere', async () => {
  const seeds = [0, 100, 110, 120, 130, 140, 150, 160, 500, 550, 600, 650, 700, 720, 750, 800].map((y) =>
    at(5, y),
  );
  const { result } = await measured(seeds, [{ type: 'promising', parameter: 'y', min: 100, max: 200 }]);
  expect(result.beliefs).toMatchObject([
    { status: 'untested', evidence: expect.stringContaining('lies elsewhere') },
  ]);
});

test('an effect is not mistaken for that of a parameter which moved with it', async () => {
  const random = randomFrom(1, 'seeds');
  const seeds = Array.from({ length: 40 }, (_, index) =>
    at(20 * index, 10 * index + Math.round(400 * random())),
  );
  const beliefs: Belief[] = [{ type: 'raises', parameter: 'y', objective: 'latency' }];
  const { result } = await measured(seeds, beliefs, ({ x, y }) => ({
    latency: 2 * Number(x) - Number(y),
    cost: 1,
  }));
  expect(result.beliefs[0]).toMatchObject({
    status: 'refuted',
    evidence: expect.stringMatching(
      /^Allowing for the other parameters, latency falls as y rises\. That rests on/,
    ),
  });
});

test('pure noise seldom settles a belief', async () => {
  const statuses: string[] = [];
  for (let trial = 0; trial < 10; trial++) {
    const random = randomFrom(trial, 'noise');
    const seeds = Array.from({ length: 16 }, () =>
      at(Math.round(1000 * random()), Math.round(1000 * random())),
    );
    const beliefs = ['x', 'y'].flatMap((parameter) =>
      ['latency', 'cost'].map((objective): Belief => ({ type: 'raises', parameter, objective })),
    );
    const { result } = await measured(seeds, beliefs, () => ({ latency: random(), cost: random() }));
    statuses.push(...result.beliefs.map(({ status }) => status));
  }
  expect(statuses.filter((status) => status === 'untested').length).toBeGreaterThanOrEqual(37);
});

test('the opening first follows the beliefs, then tests them, and keeps clear of what is said to fail', async () => {
  const ys = (await searched([LOW_Y, OVERHEATS], 7)).result.candidates.map(({ config }) => Number(config.y));
  expect(Math.max(...ys.slice(0, 2))).toBeLessThanOrEqual(150);
  expect(Math.min(...ys.slice(2, 4))).toBeGreaterThan(150);
  expect(Math.max(...ys)).toBeLessThanOrEqual(800);
});

test('beliefs that a parameter helps one objective and harms another favour neither of its ends', async () => {
  const beliefs: Belief[] = [
    { type: 'raises', parameter: 'x', objective: 'latency' },
    { type: 'lowers', parameter: 'x', objective: 'cost' },
  ];
  const { state } = await measured([], beliefs);
  expect(checkedBeliefs(state).map(({ weight }) => weight > 0)).toEqual([true, true]);
  expect(beliefPrior(state, axesOf(PROBLEM.parameters))).toBeNull();
});

test('false beliefs are refuted, and the search finds the front all the same', async () => {
  const { state, result } = await searched(
    [HIGH_Y, { type: 'fails', conditions: [{ parameter: 'y', max: 200 }] }],
    24,
  );
  expect(result.beliefs.map(({ status }) => status)).toEqual(['refuted', 'refuted']);
  expect(state.front.filter(({ config }) => Number(config.y) < 50).length).toBeGreaterThan(5);
});

test('a run whose beliefs were withdrawn is the run without any', async () => {
  const { run, parts, state } = await finished({
    problem: { beliefs: [HIGH_Y] },
    settings: { proposer: 'builtin', generations: 0 },
  });
  await run.steer({ type: 'beliefs', beliefs: [] });
  await run.change({ budget: 10, generations: null });
  await run.start(parts);
  expect(essence(state)).toEqual(essence((await searched(undefined, 10)).state));
  await expect(
    run.steer({ type: 'beliefs', beliefs: [LOW_Y, { ...LOW_Y, parameter: 'yy' }] }),
  ).rejects.toThrow(
    'Belief 2 has a fault: parameter is "yy", which the problem does not have. Did you mean "y"?',
  );
});

test("a model's list replaces its earlier one, and a refuted belief stays refuted", async () => {
  const { events } = await searched([OVERHEATS], 40, 'random');
  const log: RunEvent[] = [...events];
  const reply = (beliefs: unknown) => {
    const body = modelBeliefsEvent(fold(log), readBeliefs(beliefs, PROBLEM));
    if (body) log.push({ ...body, seq: log.length, time: 0, format: 2 } as RunEvent);
    return checkedBeliefs(fold(log)).map(({ belief, by, givenUp, weight }) => [
      belief,
      by,
      givenUp,
      weight > 0,
    ]);
  };
  const users = [OVERHEATS, 'user', false, true];
  expect(reply([HIGH_Y, LOW_Y])).toEqual([
    users,
    [HIGH_Y, 'model', false, false],
    [LOW_Y, 'model', false, true],
  ]);
  expect(reply([{ type: 'raises' }])).toEqual([users, [HIGH_Y, 'model', true, false]]);
  expect(beliefsForModel(fold(log))).toMatch(/refuted \(yours earlier\).*\n- dropped .*parameter is missing/);
  expect(reply([HIGH_Y])).toEqual([users, [HIGH_Y, 'model', false, false]]);
  const length = log.length;
  [[HIGH_Y], undefined].forEach(reply);
  expect(log).toHaveLength(length);
  expect(resultOf(fold(log)).beliefs[1]).toMatchObject({ text: 'y ≥ 600 is promising', status: 'refuted' });
});

test('the errors in the beliefs of a problem file name their places', () => {
  const beliefs = [
    { ...LOW_Y, max: '150', high: 3 },
    { type: 'fails', conditions: [{ parameter: 'z', min: 1 }] },
    { type: 'hopes' },
  ];
  const { errors, warnings } = parseProblem({ ...PROBLEM, beliefs });
  expect(errors.map(({ path }) => path.join('.'))).toEqual([
    'beliefs.2.type',
    'beliefs.1.conditions.0.parameter',
  ]);
  expect(warnings).toEqual([{ path: ['beliefs', 0, 'high'], message: expect.stringContaining('"max"') }]);
});

test('a belief about a required number is checked, with further inside its limit as better', async () => {
  const beliefs: Belief[] = [
    { type: 'lowers', parameter: 'x', objective: 'size' },
    { type: 'promising', parameter: 'x', min: 600, objective: 'size' },
    { type: 'promising', parameter: 'x', min: 600, objective: 'recall' },
  ];
  const requirements = [
    { name: 'size', max: 900 },
    { name: 'recall', min: 100 },
  ];
  expect(parseProblem({ ...PROBLEM, requirements, beliefs }).errors).toEqual([]);
  const { run, state, result } = await finished({
    problem: { requirements, beliefs },
    settings: { proposer: 'random', budget: 40, generations: null },
    evaluate: ({ x, y }) => ({
      latency: y,
      cost: y,
      size: 1000 - Number(x),
      ...(Number(y) > 100 && { recall: 1000 - Number(x) }),
    }),
  });
  expect(result.beliefs.map(({ status }) => status)).toEqual(['held', 'held', 'refuted']);

  await run.steer({ type: 'requirements', requirements: [] });
  await run.steer({ type: 'beliefs', beliefs: [...beliefs, LOW_Y] });
  expect(checkedBeliefs(state).map(({ belief }) => belief)).toEqual([LOW_Y]);
});
