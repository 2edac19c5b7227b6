import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reportOf } from '../formats/report';
import { Front } from '../pareto/front';
import { mostBalanced, preferReaching } from '../pareto/minimax';
import { planFor } from '../searches/pareto/noise/confirm';
import { at, finished, NO_INSIGHTS, proposing } from '../test-support/runs';
import { applyPreferences, NO_PREFERENCES } from './preferences';

const runWith = (problem, configs) =>
  finished({
    problem,
    settings: { ...NO_INSIGHTS, population: configs.length },
    proposals: [proposing(...configs)],
  });
const SPREAD = [100, 300, 500, 700, 900].map((x) => at(x));

test.each([
  ['one member reaches exactly', 100, 100],
  ['three members reach', 500, 300],
  ['no member reaches', 50, 500],
])('with a reference point that %s, every best is the same', async (_, latency, x) => {
  const { state, result } = await runWith({ reference: { point: { latency, cost: 2000 } } }, SPREAD);
  const { pick } = applyPreferences(state.problem, state.front, NO_PREFERENCES);
  expect(pick.config).toEqual(at(x));
  expect([result.best, result.generations.at(-1).best]).toEqual([pick.id, pick.id]);
});

test('the candidate that is confirmed against the seed reaches the reference point', async () => {
  const reference = { point: { latency: 100, cost: 2000 } };
  const { state } = await runWith({ reference, seeds: [at(500, 50)] }, SPREAD);
  expect(state.candidates[planFor(state, {}).candidate - 1].config).toEqual(at(100));
});

test("a past front's best is the most balanced of the members that reach the reference point", () => {
  const point = (axes) => fc.array(fc.nat(12), { minLength: axes, maxLength: axes });
  const cases = fc
    .constantFrom(2, 3)
    .chain((axes) => fc.tuple(fc.array(point(axes), { size: 'medium' }), point(axes)));
  fc.assert(
    fc.property(cases, ([points, reference]) => {
      const front = new Front();
      for (const entry of points.map((one, id) => ({ id, point: one })))
        if (!front.winnerOver(entry)) front.add(entry);
      expect(front.snapshot(reference).mostBalanced()).toBe(
        mostBalanced(preferReaching(front.members, reference)),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a later author who is plainly better has the larger fair share', async () => {
  const reference = { point: { latency: 1500, cost: 1500 } };
  const { state, result } = await runWith({ reference, seeds: [at(500, 100)] }, [at(500), at(500, 50)]);
  // The seed covers 900 by 900 of the 1000 by 1000 that the model covers.
  expect(result.authors).toMatchObject([
    { author: 'seed', share: expect.closeTo(0.81), fairShare: expect.closeTo(0.405, 9) },
    { author: 'model', share: expect.closeTo(0.19), fairShare: expect.closeTo(0.595, 9) },
  ]);
  expect(reportOf(state, NO_PREFERENCES)).toMatch(/<td>Model<.*<td>(59|60)%</);
});
