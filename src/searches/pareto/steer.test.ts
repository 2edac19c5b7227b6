import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { logLine, readLog } from '../../formats/log/read';
import { memoryLog } from '../../run/log/journal';
import { at, essence, finished, NO_INSIGHTS, prepare, proposing } from '../../test-support/runs';
import { forkOf } from '../fork';
import { Run } from '../run';

/** A run of two generations, then the steerings, then two more. Gives what the later two measured. */
async function steered(proposer, steerings, plan = {}) {
  const prepared = await finished({ ...plan, settings: { proposer, generations: 2, ...plan.settings } });
  const { run, parts, state, events, requests, jobs } = prepared;
  const [asked, measured, before] = [requests.length, jobs.length, state.candidates.length];
  for (const steering of steerings) await run.steer(steering);
  await run.change({ generations: 4 });
  const stop = await run.start(parts);
  expect(resultOf(readLog(Buffer.from(events.map(logLine).join(''))).state)).toEqual(resultOf(state));
  return {
    ...prepared,
    stop,
    prompts: requests.slice(asked).map(({ prompt }) => prompt),
    configs: jobs.slice(measured).map(({ config }) => config),
    later: state.candidates.slice(before),
  };
}

test.each(['builtin', 'random', 'model', 'hybrid'])(
  'after a narrowing, %s has nothing measured outside it',
  async (proposer) => {
    const parameters = {
      x: { type: 'float', low: 1, high: 1000, log: true },
      y: { type: 'int', low: 0, high: 1000 },
      mode: { type: 'categorical', choices: ['a', 'b', 'c'] },
    };
    const narrowings = {
      x: { low: 123.456789012, high: 123.456789012 },
      y: { low: 200, high: 700 },
      mode: { choices: ['a', 'c'] },
    };
    const { configs, prompts, later } = await steered(
      proposer,
      Object.entries(narrowings).map(([name, narrowing]) => ({ type: 'narrow', name, narrowing })),
      { problem: { parameters }, settings: NO_INSIGHTS },
    );
    expect(
      configs.filter(({ x, y, mode }) => x !== 123.456789012 || y < 200 || y > 700 || mode === 'b'),
    ).toEqual([]);
    if (proposer !== 'model') expect(configs).toHaveLength(16);
    if (proposer === 'builtin') expect(later).toHaveLength(16);
    for (const prompt of prompts)
      expect(prompt).toMatch(/y: a whole number from 200 to 700[^]*Keep mode = a or c/);
  },
);

test('a narrowed space that is used up pauses the run, and widening it goes on', async () => {
  const fix = (name, low, high) => ({ type: 'narrow', name, narrowing: { low, high } });
  const { stop, configs, run, parts } = await steered('builtin', [fix('x', 11, 13), fix('y', 7, 7)]);
  expect([stop.status, configs.length]).toEqual(['paused', 3]);
  await run.steer({ type: 'narrow', name: 'x', narrowing: null });
  expect((await run.start(parts)).reason).toBe('generations');
  await expect(run.steer(fix('x', 5, 2000))).rejects.toThrow(
    'x must be a whole number from 0 to 1000, not 2000',
  );
});

test.each([[{ latency: 250, cost: 900 }], [{ latency: 150 }], [{ latency: -50, cost: 2000 }]])(
  'an aim of %j draws the built-in proposer there',
  async (aim) => {
    const near = ({ configs }) => configs.filter(({ x }) => x <= 260).length;
    expect(near(await steered('builtin', [{ type: 'aim', aim }]))).toBeGreaterThanOrEqual(13);
    expect(near(await steered('builtin', []))).toBeLessThan(9);
  },
);

test("a note, an aim and the user's guide reach the model, which then writes no guide of its own", async () => {
  const { prompts } = await steered('model', [
    { type: 'note', text: 'Prefer even x.' },
    { type: 'guide', text: 'Stay under 800.' },
    { type: 'aim', aim: { latency: 300 } },
  ]);
  expect(prompts[0]).toMatch(
    /How to stay valid, from the person who runs this\nStay under 800\.[^]*- Prefer even x\.\n- Aim for latency ≤ 300/,
  );
  expect(prompts.filter((prompt) => /Your task[^]*"guide"/.test(prompt))).toEqual([]);
});

test("an added config is measured next as the user's, also when only its own evaluation is granted", async () => {
  const { run, parts, state, jobs } = await finished({
    settings: { proposer: 'random', budget: 3, generations: null },
  });
  await run.steer({ type: 'add', config: { x: '5', y: 0 }, parent: state.front[0].id });
  await run.change({ budget: 4 });
  await run.start(parts);
  expect(jobs.at(-1).config).toEqual(at(5));
  expect(state.candidates.at(-1)).toMatchObject({
    author: 'user',
    status: 'valid',
    parents: [expect.any(Number)],
  });
  await expect(run.steer({ type: 'add', config: at(5) })).rejects.toThrow('the config of candidate 4');
  await expect(run.steer({ type: 'add', config: at(-5) })).rejects.toThrow('x must be');
});

test('a config that is added to a completed run is measured, and nothing else', async () => {
  const { run, parts, state } = await finished({ settings: { proposer: 'random' } });
  const { evaluations } = state;
  await run.steer({ type: 'add', config: at(5) });
  expect((await run.start(parts)).reason).toBe('generations');
  expect([state.evaluations, state.generations.length]).toEqual([evaluations + 1, 1]);
});

test('stepping pauses after each generation, and gives the run that would have come without', async () => {
  const plan = { settings: { generations: 3 } };
  const { run, parts, state } = await prepare(plan);
  for (const count of [1, 2]) {
    await run.steer({ type: 'step' });
    expect([(await run.start(parts)).reason, state.generations.length]).toEqual(['stepped', count]);
  }
  await run.start(parts);
  expect(essence(state)).toEqual(essence((await finished(plan)).state));
});

test('with approval nothing is measured unasked, and a declined config costs nothing and is not offered again', async () => {
  const { run, parts, state, jobs, requests } = await prepare({
    settings: { budget: 3, ...NO_INSIGHTS },
    proposals: [proposing(at(1), at(2), at(3)), proposing(at(2), at(4))],
  });
  await run.steer({ type: 'approval', on: true });
  expect([(await run.start(parts)).reason, jobs]).toEqual(['approval', []]);
  await run.steer({ type: 'review', declined: [2] });
  expect((await run.start(parts)).reason).toBe('approval');
  expect(requests[1].prompt).toContain('declined to measure this, so avoid its like: {"x":2,"y":0}');
  await run.steer({ type: 'approval', on: false });
  await run.start(parts);
  expect(jobs.map(({ config }) => config.x)).toEqual([1, 3, 4]);
  expect(resultOf(state).candidates[1]).toMatchObject({ measured: false, screened: 'You declined it.' });
});

test('a fork has the results up to its generation, pays for none again, and goes another way', async () => {
  const { events, parts, jobs, state } = await finished({ settings: { proposer: 'random', generations: 3 } });
  const fork = new Run(forkOf(events, 1, 0), { log: memoryLog() });
  expect(fork.state.candidates).toEqual(state.candidates.filter(({ generation }) => generation === 1));
  expect(fork.state.forkedFrom).toEqual({ run: state.id, generation: 1 });
  await fork.start(parts);
  expect(fork.state.generations).toHaveLength(3);
  expect(new Set(jobs.map(({ config }) => JSON.stringify(config))).size).toBeGreaterThan(jobs.length - 3);
  expect(() => forkOf(events, 9, 0)).toThrow('Generation 9 has not ended');
});

test('steering in the middle of an evaluation loses none of its time', async () => {
  let time = 0;
  const { run, parts, state } = await prepare({
    now: () => time,
    settings: { proposer: 'random', budget: 1 },
    async evaluate() {
      time = 590;
      await run.steer({ type: 'note', text: 'Hurry.' });
      time = 600;
      return { latency: 1, cost: 1 };
    },
  });
  await run.start(parts);
  expect(state.elapsedMs).toBe(600);
});

test('a step that the budget cuts short does not pause the run later', async () => {
  const { run, parts } = await prepare({ settings: { proposer: 'random', budget: 3, generations: null } });
  await run.steer({ type: 'step' });
  await run.start(parts);
  await run.change({ budget: 30 });
  expect((await run.start(parts)).reason).toBe('budget');
});

test('approved candidates are measured, though a declined one makes room for another that must wait', async () => {
  const { run, parts, state } = await prepare({
    settings: { proposer: 'random', budget: 4, generations: null },
  });
  await run.steer({ type: 'approval', on: true });
  await run.start(parts);
  await run.steer({ type: 'review', declined: [2] });
  expect([(await run.start(parts)).message, state.evaluations]).toEqual([
    'Waiting for your approval of 1 candidate.',
    3,
  ]);
});
