import { expect, test } from 'vitest';
import { memoryLog } from '../../../../run/log/journal';
import {
  at,
  essence,
  finished,
  measure,
  NO_INSIGHTS,
  prepare,
  PROBLEM,
  proposing,
} from '../../../../test-support/runs';
import { scriptedModel } from '../../../../test-support/scripted-model';
import { Run } from '../../../run';
import { trustInModel } from './trust';

const settings = { proposer: 'hybrid', generations: 4, ...NO_INSIGHTS } as const;

/** Five new configs in each call, with this `y`. At 0 they are on the front. */
const offering =
  (y) =>
  ({ index }) =>
    proposing(...[0, 1, 2, 3, 4].map((slot) => at(20 + 200 * slot + 43 * index, y)));
const byModel = ({ candidates }) =>
  candidates.filter(({ author, generation }) => author.startsWith('model') && generation > 1);

test('the model gives the first candidates, and keeps a share of the evaluations while they are good', async () => {
  const { result, state } = await finished({
    settings,
    respond: offering(0),
    evaluate: ({ x, y }) => measure(at(x, y / 2)),
  });
  expect(result.candidates.slice(0, 3).map(({ author, measured }) => [author, measured])).toEqual(
    new Array(3).fill(['model-initial', true]),
  );
  const measuredBefore = ({ generation, round }) =>
    result.candidates.filter(
      (one) => one.measured && one.id < state.generations[generation - 1].rounds[round].firstCandidate,
    ).length;
  expect(state.calls.map(measuredBefore)).toEqual([0, 5, 8, 13, 18, 24]);
  expect(byModel(result).filter(({ measured }) => measured).length).toBeGreaterThanOrEqual(5);
  expect(trustInModel(state)).toBeGreaterThan(0.4);
  expect(result.authors.map(({ author }) => author)).toEqual(['model', 'builtin']);
  expect(result.authors[0].share + result.authors[1].share).toBeCloseTo(1);
});

test("a misleading model's candidates are screened out: visible, free, and explained to it", async () => {
  const { result, requests, jobs, state } = await finished({ settings, respond: offering(780) });
  const screened = byModel(result).filter(({ screened }) => screened);
  expect(screened.length).toBeGreaterThanOrEqual(13);
  expect(screened[0]).toMatchObject({
    measured: false,
    objectives: null,
    failure: null,
    screened: expect.stringContaining('The surrogate expects latency near'),
  });
  // One more evaluation looks for noise.
  expect(jobs).toHaveLength(result.candidates.filter(({ measured }) => measured).length + 1);
  expect(result.evaluations).toBe(jobs.length);
  expect(trustInModel(state)).toBeLessThan(0.4);
  expect(requests.at(-1).prompt).toMatch(
    /passed over.*\n- \{"x":\d+,"y":780\}[^]*statistics find[^]*would measure next[^]*latency \S+ \(\S+ to \S+\)/,
  );
  // Candidates that were passed over are neither results nor failures, and only the last reply's are listed.
  const { prompt } = requests.at(-1);
  expect(prompt).toMatch(/\n2\d candidates so far: /);
  expect(prompt).not.toMatch(/needs more valid|\| not measured/);
  const listed = Array.from(prompt.matchAll(/^- \{"x":(\d+),"y":780\} /gm), ([, x]) => Number(x));
  expect(listed.map((x) => (x - 20 - 43 * (requests.length - 2)) % 200)).toEqual(listed.map(() => 0));
});

test('a config that was screened out can still be measured, so a small space is used up', async () => {
  const parameters = { x: { type: 'int', low: 0, high: 9 }, y: { type: 'categorical', choices: [0, 700] } };
  const { result } = await finished({
    problem: { parameters },
    settings: { ...settings, generations: 9 },
    respond: () => proposing(...[0, 2, 4, 6, 8].map((x) => at(x, 700))),
  });
  expect(result).toMatchObject({ stopReason: 'exhausted', evaluations: 21 });
  expect(result.candidates.some(({ screened }) => screened)).toBe(true);
});

test('three unreadable replies in a row pause the run, and the surrogate works until then', async () => {
  const { result, requests } = await finished({ settings, respond: () => 'Sorry.' });
  expect([result.stopReason, requests.length]).toEqual(['provider', 3]);
  expect(new Set(result.candidates.map(({ author }) => author))).toEqual(new Set(['builtin']));
});

test('replies that are out of range cost no evaluation, and the surrogate carries on', async () => {
  const reply = proposing(at(5000), at(-1));
  const { result } = await finished({ settings: { ...settings, generations: 2 }, respond: () => reply });
  expect(result.generations.map(({ valid }) => valid)).toEqual([8, 8]);
  expect(
    result.candidates.filter(({ measured }) => measured).every(({ author }) => author === 'builtin'),
  ).toBe(true);
});

/** Adds the belief that a small `y` is promising to each reply. */
const believing = (request) =>
  JSON.stringify({
    beliefs: [
      { type: 'promising', parameter: 'y', max: 100 },
      { type: 'raises', parameter: 'z' },
    ],
    ...JSON.parse(scriptedModel(PROBLEM)(request)),
  });

test("the model's beliefs are logged, and its next prompt says how they fare", async () => {
  const { events, requests } = await finished({
    settings: { ...settings, generations: 1 },
    respond: believing,
  });
  expect(events.filter(({ type }) => type === 'beliefs-stated')).toMatchObject([
    { by: 'model', beliefs: [{ type: 'promising', parameter: 'y', max: 100 }] },
  ]);
  expect(requests[1].prompt).toMatch(/\(yours\): \{"type":"promising".*\n- dropped from your last list/);
});

test('with a text parameter it is the model alone', async () => {
  const problem = { parameters: { x: { type: 'text' } } };
  const { result } = await finished({
    problem,
    settings: { ...settings, generations: 1, population: 2 },
    evaluate: ({ x }) => ({ latency: x.length, cost: 1 }),
    proposals: [proposing({ x: 'a' }, { x: 'bb' })],
  });
  expect(result.candidates.map(({ author }) => author)).toEqual(['model-initial', 'model-initial']);
});

test('a run that is cut anywhere goes on as if it had never stopped', async () => {
  const plan = { settings: { proposer: 'hybrid', generations: 2 }, respond: believing } as const;
  const whole = await finished(plan);
  const { parts } = await prepare(plan);
  const afterBeliefs = whole.events.findIndex(({ type }) => type === 'beliefs-stated') + 1;
  for (let length = afterBeliefs; length < whole.events.length; length += 11) {
    const run = new Run(whole.events.slice(0, length), { log: memoryLog() });
    await run.start(parts);
    expect(essence(run.state)).toEqual(essence(whole.state));
  }
});
