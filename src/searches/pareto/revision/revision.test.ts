import { describe, expect, it } from 'vitest';
import { runUpTo } from '../../../analysis/past';
import { resultOf } from '../../../analysis/result';
import { canonicalKey } from '../../../base/json';
import type { ConstraintCheck } from '../../../evaluators/evaluator';
import { logLine, readLog } from '../../../formats/log/read';
import { sharedLog } from '../../../formats/log/share';
import { randomFrom } from '../../../numeric/random';
import type { Config, Problem } from '../../../problem/schema';
import { isExcluded, isValid } from '../../../run/candidate';
import {
  at,
  finished,
  plainParts,
  prepare,
  PROBLEM,
  untilAborted,
  type Plan,
} from '../../../test-support/runs';
import type { RunEvent } from '../../events';
import { fold } from '../../fold';
import { forkOf } from '../../fork';
import { axesOf, siteOf } from '../proposers/builtin/surrogate/encoding';
import { fitSurrogate } from '../proposers/builtin/surrogate/surrogate';
import { guidanceOf } from '../state/state';
import { pressedBounds, widened } from './bounds';
import { frontLackingObjective } from './former-front';

const range = (low: number, high: number) => ({ type: 'int', low, high }) as const;
const unconstrained: ConstraintCheck = async (configs) => configs.map(() => null);
const evaluate = ({ x, y, z = 0 }: Config) => ({
  latency: Number(x) + Number(y) + Number(z),
  cost: 1000 - Number(x) + Number(y),
  memory: 2 * Number(x),
});

/** A finished run of 12 evaluations, with what it takes to revise it and to go on. */
async function measured(plan: Plan = {}) {
  const settings = {
    proposer: 'random',
    population: 5,
    budget: 12,
    generations: null,
    ...plan.settings,
  } as const;
  const made = await finished({ evaluate, ...plan, settings });
  const { run, state, jobs, parts } = made;
  const revise = (edit: Partial<Problem>, check = unconstrained) =>
    run.revise({ ...state.problem, ...edit }, check);
  const withParameters = (edit: Problem['parameters']) =>
    revise({ parameters: { ...state.problem.parameters, ...edit } });
  async function goOn(budget: number, measure: Plan['evaluate'] = plan.evaluate ?? evaluate) {
    const next = plainParts(state.problem, { evaluate: measure });
    await run.change({ budget });
    const stop = await run.start({ ...parts, ...next });
    jobs.push(...next.jobs);
    expect(stop.status, stop.message).not.toBe('failed');
    return next.jobs;
  }
  return { ...made, events: made.events as RunEvent[], revise, withParameters, goOn };
}

it('points out a new parameter that is left out of a mixture', async () => {
  const { state, revise } = await measured({ problem: { constraints: ['x + y === 100'] } });
  const effectsOf = async (name: string, constraints = state.problem.constraints) => {
    const parameters = { ...state.problem.parameters, [name]: { ...range(0, 9), default: 0 } };
    return (await revise({ parameters, constraints }))?.effects.join(' ');
  };
  expect(await effectsOf('z', ['x + y + z === 100'])).not.toContain('is not in the sum');
  expect(await effectsOf('w')).toContain('w is not in the sum of x, y, z.');
});

describe('a range that changes', () => {
  it('takes results off the front without failing them, and gives them back when it widens again', async () => {
    const { state, result, withParameters } = await measured();
    const summary = await withParameters({ x: range(0, 400) });
    const outside = result.candidates.filter(({ config }) => Number(config.x) > 400).map(({ id }) => id);
    expect(summary?.changes).toEqual(['The range of x narrows: 0 to 400, where it was 0 to 1000.']);
    expect(state.candidates.filter(isExcluded).map(({ id }) => id)).toEqual(outside);
    expect(state.front.filter(({ config }) => Number(config.x) > 400)).toEqual([]);
    expect(resultOf(state).candidates[outside[0]! - 1]).toMatchObject({
      objectives: result.candidates[outside[0]! - 1]!.objectives,
      failure: null,
      excluded: expect.stringContaining('x must be a whole number from 0 to 400'),
    });

    await withParameters({ x: range(0, 1000) });
    const { candidates, front, hypervolume } = result;
    expect(resultOf(state)).toMatchObject({ candidates, front, hypervolume, evaluations: 12 });
  });

  it('opens a space that was used up, and measures only what is new', async () => {
    const problem = { parameters: { x: range(0, 2), y: range(0, 1) } };
    const { state, stop, withParameters, goOn } = await measured({
      problem,
      settings: { proposer: 'builtin' },
    });
    expect(stop.reason).toBe('exhausted');
    await withParameters({ x: range(0, 3) });
    expect(state.stop?.reason).toBe('paused');
    expect((await goOn(30)).map(({ config }) => config.x)).toEqual([3, 3]);
  });

  it('lets a config be measured that the old range refused', async () => {
    const { run, state, withParameters, goOn } = await measured({ problem: { seeds: [at(1500)] } });
    expect(state.failed).toEqual([1]);
    await withParameters({ x: range(0, 2000) });
    expect(state.failed).toEqual([]);
    await run.steer({ type: 'add', config: at(1500) });
    expect((await goOn(13)).map(({ config }) => config)).toEqual([at(1500)]);
  });

  it('teaches the surrogate a slope from results that all lie outside', async () => {
    const { state, withParameters } = await measured({ settings: { budget: 20 } });
    await withParameters({ x: range(1001, 1500) });
    expect(state.front).toEqual([]);
    const axes = axesOf(state.problem.parameters);
    const surrogate = fitSurrogate(state, axes, randomFrom(1));
    const latencyAt = (y: number) => surrogate.forecast(siteOf(axes, at(1001, y))).objectives.latency!;
    // Clamped to the bound, they would forecast their mean of about 500 + y.
    expect(latencyAt(300)).toBeGreaterThan(1100);
    expect(latencyAt(300)).toBeGreaterThan(latencyAt(100));
  });

  it('shows the model what changed, and the results that were excluded', async () => {
    const { run, requests, withParameters, goOn } = await measured();
    await withParameters({ x: range(0, 400) });
    await run.change({ proposer: 'model' });
    await goOn(14);
    const prompt = JSON.stringify(requests[0]);
    expect(prompt).toContain('The range of x narrows');
    expect(prompt).toMatch(/\d+ \| \d+ \| excluded: x must be/);
  });
});

describe('parameters that come and go', () => {
  it('gives old results the default, and never measures them again', async () => {
    const problem = { parameters: { x: range(0, 2), y: range(0, 1) } };
    const { state, result, withParameters, goOn } = await measured({ problem });
    const summary = await withParameters({ z: { ...range(0, 1), default: 0 } });
    expect(summary?.effects).toContain('6 results count as measured with z = 0.');
    expect(state.front.map(({ id }) => id)).toEqual(result.front);
    expect((await goOn(30)).map(({ config }) => config.z)).toEqual([1, 1, 1, 1, 1, 1]);
  });

  it('applies a corrected default to the results that never had the parameter', async () => {
    const { state, withParameters } = await measured();
    await withParameters({ z: { ...range(0, 9), default: 1 } });
    await withParameters({ z: { ...range(0, 9), default: 2 } });
    expect(new Set(state.candidates.map(({ config }) => config.z))).toEqual(new Set([2]));
  });

  it('needs no default for a parameter that was inactive in every result', async () => {
    const mode = { type: 'categorical', choices: ['a'] } as const;
    const { state, withParameters } = await measured({
      problem: { parameters: { ...PROBLEM.parameters, mode: { ...mode, choices: ['a'] } } },
    });
    await withParameters({
      mode: { ...mode, choices: ['a', 'b'] },
      z: { ...range(0, 9), when: { mode: ['b'] } },
    });
    expect(state.candidates.every(isValid)).toBe(true);
  });

  it('keeps the results at the default of a removed parameter, and all of them once it is back', async () => {
    const parameters = { x: range(0, 1000), y: { ...range(0, 1), default: 0 } };
    const { state, result, revise } = await measured({ problem: { parameters } });
    await revise({ parameters: { x: parameters.x } });
    const atDefault = result.candidates.filter(({ config }) => config.y === 0);
    expect(state.candidates.filter(isValid).map(({ config }) => config)).toEqual(
      atDefault.map(({ config }) => ({ x: config.x })),
    );
    await revise({ parameters });
    expect(resultOf(state).candidates).toEqual(result.candidates);
  });

  it('adds a share to a mixture, and a choice whose default is null', async () => {
    const share = { type: 'float', low: 0, high: 1 } as const;
    const problem = { parameters: { x: share, y: share }, constraints: ['x + y === 1'] };
    const { state, revise, goOn } = await measured({ problem, settings: { proposer: 'builtin' } });
    const summary = await revise({
      parameters: {
        ...problem.parameters,
        z: { ...share, default: 0 },
        cap: { type: 'categorical', choices: [null, 5], default: null },
      },
      constraints: ['x + y + z === 1'],
      objectives: [{ name: 'latency', goal: 'target', target: 1 }],
    });
    expect(summary?.effects).toContainEqual(expect.stringContaining('measured with cap = null'));
    expect(state.candidates.every(isValid)).toBe(true);
    for (const { config } of await goOn(16))
      expect(Number(config.x) + Number(config.y) + Number(config.z)).toBeCloseTo(1, 9);
  });

  it('goes on after an order gains an item and a subset loses one', async () => {
    const lists = (order: string[], some: string[]): Problem['parameters'] => ({
      order: { type: 'permutation', items: order },
      some: { type: 'subset', items: some },
    });
    const problem = { parameters: { ...PROBLEM.parameters, ...lists(['a', 'b', 'c'], ['p', 'q']) } };
    const { run, state, withParameters, goOn } = await measured({ problem });
    await withParameters(lists(['a', 'b', 'c'], ['q', 'r']));
    expect(state.candidates.every((one) => isExcluded(one) === String(one.config.some).includes('p'))).toBe(
      true,
    );
    const summary = await withParameters(lists(['a', 'b', 'c', 'd'], ['q', 'r']));
    expect(summary?.changes).toEqual(['order gains "d".']);
    await run.change({ proposer: 'builtin' });
    await goOn(14);
    expect(state.candidates.at(-1)).toMatchObject({
      status: 'valid',
      reason: expect.not.stringContaining('NaN'),
    });
  });
});

describe('objectives that change', () => {
  const [latency, cost] = PROBLEM.objectives as [Problem['objectives'][0], Problem['objectives'][0]];

  it('promotes a metric and turns a goal round without measuring', async () => {
    const { state, revise, result } = await measured();
    const summary = await revise({ objectives: [{ name: 'memory', goal: 'max' }] });
    expect(summary?.changes).toContain('The metric memory becomes an objective, to be maximised.');
    const xs = result.candidates.map(({ config }) => Number(config.x));
    expect(state.front).toMatchObject([
      { objectives: { memory: 2 * Math.max(...xs) }, metrics: { cost: expect.any(Number) } },
    ]);
    await revise({ objectives: [{ name: 'memory', goal: 'min' }] });
    expect(state.front[0]?.config.x).toBe(Math.min(...xs));
  });

  it('brings a result that lacks a new objective back when it is measured again', async () => {
    const { run, state, result, revise, goOn } = await measured({ settings: { proposer: 'builtin' } });
    await revise({ objectives: [latency, cost, { name: 'heat', goal: 'min' }] });
    expect(state.front).toEqual([]);
    expect(frontLackingObjective(state)).toEqual(result.front);
    await run.change({ budget: 30 });
    await run.measureAgain(result.front);
    await goOn(26, (config) => ({ ...evaluate(config), heat: 5 }));
    expect(result.front.map((id) => state.candidates[id - 1]?.status)).toEqual(
      result.front.map(() => 'valid'),
    );
    expect(state.front.flatMap(({ point }) => point).every(Number.isFinite)).toBe(true);
  });

  it('drops the confirmation of a noisy run only if the objectives change', async () => {
    const noisy: Plan['evaluate'] = (config, { seed }) => ({
      latency: evaluate(config).latency + (seed % 7),
      cost: Number(config.y) + (seed % 5),
    });
    const problem = { seeds: [at(990, 990)], evaluator: { ...PROBLEM.evaluator, noisy: true } };
    const { state, revise, withParameters, goOn } = await measured({
      problem,
      evaluate: noisy,
      settings: { budget: 20 },
    });
    await withParameters({ x: range(0, 2000) });
    expect(state.confirmations).toHaveLength(1);
    await revise({ objectives: [latency] });
    expect(resultOf(state).seedComparison?.beaten).toBe(false);
    await goOn(36);
    expect(state.confirmations.map(({ objectives }) => objectives.length)).toEqual([1]);
  });

  it('lifts the steering that names what is gone', async () => {
    const { run, state, revise } = await measured();
    await run.steer({ type: 'narrow', name: 'y', narrowing: { low: 0, high: 10 } });
    await run.steer({ type: 'aim', aim: { latency: 5, cost: 5 } });
    await run.change({ targets: { cost: 1 } });
    await revise({ parameters: { x: range(0, 1000) }, objectives: [latency] });
    expect(guidanceOf(state)).toMatchObject({ aim: { latency: 5 } });
    expect([guidanceOf(state).narrowings, state.settings.targets]).toEqual([{}, null]);
  });
});

it('withdraws the waiting candidates that break a new constraint, and gives their budget back', async () => {
  const { run, state, parts } = await prepare({
    problem: { seeds: [at(1), at(900)] },
    settings: { proposer: 'random', budget: 2 },
    evaluate: (_config, _job, signal) => (void run.pause(), signal.throwIfAborted(), untilAborted(signal)),
  });
  await run.start(parts);
  const check: ConstraintCheck = async (configs) =>
    configs.map(({ x }) => (Number(x) < 500 ? null : 'breaks it'));
  await run.revise({ ...state.problem, constraints: ['x < 500'] }, check);
  expect([state.candidates.map(({ status }) => status), state.reservedEvaluations]).toEqual([
    ['queued', 'dropped'],
    1,
  ]);
});

it.each<[string, Partial<Problem>, string]>([
  [
    'a new parameter without a default',
    { parameters: { ...PROBLEM.parameters, z: range(0, 1) } },
    'Give it a "default"',
  ],
  [
    'a number that becomes a bool',
    { parameters: { ...PROBLEM.parameters, y: { type: 'bool' } } },
    "y can't become true or false",
  ],
  [
    'another problem altogether',
    { parameters: { w: { ...range(0, 1), default: 0 } } },
    "none of the run's parameters",
  ],
  ['a problem with an error', { constraints: ['w < 1'] }, 'constraints[0]'],
])('refuses %s, and leaves the run as it was', async (_, edit, reason) => {
  const { events, state, result, revise } = await measured();
  const { length } = events;
  await expect(revise(edit)).rejects.toThrow(reason);
  expect([events.length, resultOf(state)]).toEqual([length, result]);
});

describe('the log', () => {
  it('shows earlier generations as they were, also after it is read again or forked', async () => {
    const { events, state, result, revise, goOn } = await measured();
    await revise({
      parameters: { x: range(0, 400), y: range(0, 1000) },
      objectives: [{ name: 'memory', goal: 'max' }],
    });
    await goOn(20);
    const read = readLog(new TextEncoder().encode(events.map(logLine).join(''))).state;
    const last = result.generations.at(-1)!.generation;
    expect(resultOf(read)).toEqual(resultOf(state));
    const figures = ({ generations }: typeof result) =>
      generations.slice(0, last).map(({ hypervolume, best, valid }) => [hypervolume, best, valid]);
    expect(figures(resultOf(read))).toEqual(figures(result));
    for (const past of [runUpTo(read, last), fold(forkOf(events, last, 0))])
      expect([past.problem, past.front.map(({ id }) => id)]).toEqual([PROBLEM, result.front]);
  });

  it('takes a new unit without ending the generation, and nothing for the same problem', async () => {
    const { state, revise } = await measured();
    expect(await revise({})).toBeNull();
    await revise({ objectives: PROBLEM.objectives.map((objective) => ({ ...objective, unit: 'ms' })) });
    expect([state.generations.at(-1)?.finished, runUpTo(state, 1).problem.objectives[0]?.unit]).toEqual([
      false,
      'ms',
    ]);
  });

  it("is shared without the revised problem's directory", async () => {
    const { events, revise } = await measured();
    await revise({ evaluator: { command: ['./bench'], directory: '/home/someone/bench' } });
    expect(canonicalKey(JSON.parse(JSON.stringify(sharedLog(events))))).not.toContain('someone');
  });
});

describe('a front that presses against a bound', () => {
  const problem: Partial<Problem> = {
    parameters: { x: { type: 'float', low: 1, high: 5 }, y: { type: 'float', low: 1, high: 5 } },
    objectives: [{ name: 'loss', goal: 'min' }],
  };
  const bowlAt = (best: number): Plan => ({
    problem,
    evaluate: ({ x, y }) => (Number(x) - best) ** 2 + (Number(y) - 3) ** 2,
    settings: { proposer: 'builtin', budget: 20 },
  });

  it('is named, and the wider range leads to the optimum', async () => {
    const { state, revise, goOn } = await measured(bowlAt(7));
    const bounds = pressedBounds(state);
    expect(bounds).toMatchObject([{ parameter: 'x', bound: 'high', value: 5, suggested: 9 }]);
    await revise(widened(state.problem, bounds[0]!));
    await goOn(30);
    expect(state.front[0]?.objectives.loss).toBeLessThan(0.5);
  });

  it('is not named where a linear constraint ends the range anyway', async () => {
    const within = (constraint: string) =>
      measured({ ...bowlAt(9), problem: { ...problem, constraints: [constraint] } });
    expect((await within('x + y <= 12')).result.pressedBounds).toHaveLength(1);
    expect((await within('x - y <= 2')).result.pressedBounds).toMatchObject([{ suggested: 7 }]);
    const { state } = await within('x + y <= 6');
    expect([
      Math.round(Number(state.front[0]?.config.x)),
      pressedBounds(state).filter((one) => one.parameter === 'x'),
    ]).toEqual([5, []]);
  });

  it('is not found where the optimum is inside', async () => {
    expect((await measured(bowlAt(4))).result.pressedBounds).toEqual([]);
  });
});
