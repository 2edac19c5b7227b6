import { expect, test } from 'vitest';
import { at, prepare } from '../../test-support/runs';
import { axesIn, ORDER } from './axes';
import { dotsOf, framedCandidates, scaleOn } from './frame';
import { whiskersOf } from './whiskers';

test('a noisy objective and a noisy required number get error bars that fit the axes', async () => {
  const { run, state, parts } = await prepare({
    problem: { objectives: [{ name: 'cost', goal: 'min' }], requirements: [{ name: 'p99', max: 200 }] },
  });
  const trials = [
    [1, 10, 100],
    [1, 30, 160],
    [2, 21, 130],
    [2, 23, 134],
  ].map(([x, cost, p99]) => ({
    config: at(x),
    outcome: { status: 'valid', objectives: { cost }, metrics: { p99 } } as const,
    place: '',
  }));
  await run.importTrials({ source: 'file', trials }, parts);
  const framed = framedCandidates(state);
  const [[x], [y]] = [axesIn(state.problem, 'Required'), axesIn(state.problem, 'Objectives')];
  const frame = { x, y, xScale: scaleOn(x, framed, 9), yScale: scaleOn(y, framed, 7) };
  const ends = whiskersOf(state, frame, dotsOf(frame, state.front)).flat();
  expect(ends).toHaveLength(4);
  expect(ends.filter((end) => !frame.xScale.includes(end.x) || !frame.yScale.includes(end.y))).toEqual([]);
  expect(scaleOn(ORDER, framed, 9).ticks).toEqual([1, 2]);
});
