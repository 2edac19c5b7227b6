import { expect, test } from 'vitest';
import { toPoint } from '../../problem/objectives';
import { PROBLEM } from '../../test-support/runs';
import { reasonToStop } from './rule';

const LOSS = { name: 'loss', goal: 'min' };
const quick = (end) => (step) => ({ loss: end + (1 - end) * Math.exp(-step / 2) });

/** The step at which a curve is stopped after these have finished, of which the first is the front. Null if it never is. */
function stopOf(curve, { others = [0.3, 0.4, 0.5].map(quick), steps = 30, ...changes } = {}) {
  const problem = { ...PROBLEM, objectives: [LOSS], steps, ...changes };
  const reportsOf = (one) =>
    Array.from({ length: steps }, (_, index) => ({ step: index + 1, values: one(index + 1) }));
  const curves = others.map((one) => ({ reports: reportsOf(one), result: one(steps) }));
  const evidence = { curves, front: [{ id: 1, point: toPoint(problem.objectives, curves[0].result) }] };
  const reports = reportsOf(curve);
  return (
    reports.slice(0, -1).find(({ step }) => reasonToStop(problem, reports.slice(0, step), evidence))?.step ??
    null
  );
}

test('a curve that settles far behind is stopped soon, but not before three have finished', () => {
  expect(stopOf(quick(0.7))).toBeLessThan(6);
  expect(stopOf(quick(0.7), { others: [0.3, 0.4].map(quick) })).toBeNull();
});

test.each([
  ['exponentially', (step) => 0.1 + 0.9 * Math.exp(-step / 15)],
  ['in a straight line', (step) => 1 - step / 40],
  ['by a power law', (step) => 0.1 + 0.9 / Math.sqrt(step)],
  ['after a plateau', (step) => 0.2 + 0.8 / (1 + Math.exp((step - 12) / 2))],
])('a slow starter that wins %s runs to its end', (_, lossAt) => {
  expect(stopOf((step) => ({ loss: lossAt(step) }))).toBeNull();
});

test('a curve that never moves gets a third of the steps, and more once such a one has won', () => {
  expect(stopOf(() => ({ loss: 1 }))).toBe(10);
  const late = (step) => ({ loss: step < 20 ? 1 : 0.1 });
  expect(stopOf(() => ({ loss: 1 }), { others: [late, quick(0.4), quick(0.5)] })).toBe(20);
});

test('one spike does not stop the best curve', () => {
  expect(stopOf((step) => (step === 15 ? { loss: 2 } : quick(0.1)(step)))).toBeNull();
});

test('where curves are rough, one that stalls for a step is given time', () => {
  const rough = (end) => (step) => ({ loss: quick(end)(step).loss + (step % 2) / 100 });
  const stalling = (step) => ({ loss: [1, 0.5, 0.49][step - 1] ?? 0.2 + 0.8 / step });
  expect(stopOf(stalling, { others: [0.3, 0.4, 0.5].map(rough) })).toBeNull();
});

test('a maximised objective and a target are judged in their own direction', () => {
  const rising = (end) => (step) => ({ loss: -quick(end)(step).loss });
  const maximised = { objectives: [{ ...LOSS, goal: 'max' }], others: [0.3, 0.4, 0.5].map(rising) };
  expect([stopOf(rising(0.7), maximised), stopOf(rising(0.2), maximised)]).toEqual([
    stopOf(quick(0.7)),
    null,
  ]);
  const objectives = [{ ...LOSS, goal: 'target', target: 0.25 }];
  expect(stopOf(quick(0.25), { objectives })).toBeNull();
  expect(stopOf(quick(0), { objectives })).toBeLessThan(10);
});

test('a cost that grows with each step is judged by where it will end', () => {
  const timed = (end, seconds) => (step) => ({ ...quick(end)(step), time: seconds * step });
  const options = {
    objectives: [LOSS, { name: 'time', goal: 'min' }],
    others: [0.3, 0.4, 0.5].map((end) => timed(end, 2)),
  };
  expect(stopOf(timed(0.7, 3), options)).toBeLessThan(6);
  expect(stopOf(timed(0.7, 1), options)).toBeNull();
});

test('the best loss is stopped if it will miss a requirement', () => {
  const using = (end, memory) => (step) => ({ ...quick(end)(step), memory });
  const options = {
    requirements: [{ name: 'memory', max: 8 }],
    others: [0.3, 0.4, 0.5].map((end) => using(end, 4)),
  };
  expect([stopOf(using(0.1, 9), options), stopOf(using(0.1, 8), options)]).toEqual([3, null]);
});
