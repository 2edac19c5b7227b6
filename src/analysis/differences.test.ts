import { expect, test } from 'vitest';
import { at, finished, NO_INSIGHTS, PROBLEM, proposing } from '../test-support/runs';
import { causesOf, objectionToOverlaying, turnoverOf, volumesOf } from './differences';
import { historyOf } from './history';

const problem = { reference: { point: { latency: 1000, cost: 1000 } } };

async function standpoints(...generations: object[][]) {
  const settings = { ...NO_INSIGHTS, generations: generations.length, repairRounds: 0 };
  const { state } = await finished({
    problem,
    settings,
    proposals: generations.map((configs) => proposing(...configs)),
  });
  return historyOf(state).generations.map((record) => ({ state, record }));
}

test('two generations differ by who joined and left, the volume gained and their own failures', async () => {
  const [first, second] = await standpoints(
    [at(200, 100), at(800), at(1, 900), at(2, 950)],
    [at(200), at(3, 900)],
  );
  const ids = Object.entries(turnoverOf({ from: first, to: second })).map(([kind, members]) => [
    kind,
    members.map(({ id }) => id),
  ]);
  expect(Object.fromEntries(ids)).toEqual({ joined: [5], left: [1], kept: [2] });
  expect(volumesOf({ from: first, to: second })).toEqual({
    from: 210_000,
    to: 280_000,
    gained: 70_000,
    lost: 0,
  });
  expect(causesOf({ from: first, to: second })).toEqual({
    causes: [{ pattern: 'y of # overheats', from: 2, to: 1 }],
    results: [4, 2],
  });
});

test('two runs match their members by config, and each can hold a region that the other lacks', async () => {
  const [[one], [other]] = [await standpoints([at(200), at(500)]), await standpoints([at(500), at(900)])];
  expect(turnoverOf({ from: one, to: other }).kept.map(({ config }) => config)).toEqual([at(500)]);
  expect(volumesOf({ from: one, to: other })).toEqual({
    from: 310_000,
    to: 290_000,
    gained: 40_000,
    lost: 60_000,
  });
});

test('runs can be compared if their objectives agree, in any order', () => {
  expect(
    objectionToOverlaying(PROBLEM, { ...PROBLEM, objectives: PROBLEM.objectives.toReversed() }),
  ).toBeNull();
  expect(objectionToOverlaying(PROBLEM, { ...PROBLEM, objectives: PROBLEM.objectives.slice(1) })).toMatch(
    /different objectives/,
  );
});
