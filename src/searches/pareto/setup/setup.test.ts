import { describe, expect, test } from 'vitest';
import { GATES } from '../../../analysis/gates';
import { resultOf } from '../../../analysis/result';
import { describeEarlyFailures, describeSetup, describeStaleResults } from '../../../analysis/warnings';
import type { Parts } from '../../../engine/context';
import type { Job } from '../../../evaluators/evaluator';
import { axisPairs, frontAsSvg } from '../../../formats/chart/front';
import { randomFrom } from '../../../numeric/random';
import type { Config, Problem } from '../../../problem/schema';
import { isOutdated, missesRequirement } from '../../../run/candidate';
import { memoryLog } from '../../../run/log/journal';
import { settingsWith, type Settings } from '../../../run/settings/settings';
import { at, plainParts, PROBLEM } from '../../../test-support/runs';
import type { RunEvent } from '../../events';
import { fold } from '../../fold';
import { Run } from '../../run';
import { lineThrough } from './conversions';

type Measure = (config: Config, job: Job) => unknown;

const inUnits =
  (scale: number, noise = 0): Measure =>
  ({ x, y }, { seed }) => {
    const random = randomFrom(seed, 'noise');
    const luck = (): number => 1 + noise * (random() + random() + random() - 1.5) * 2;
    return {
      latency: scale * (100 + Number(x) + Number(y)) * luck(),
      cost: (1100 - Number(x) + Number(y)) * luck(),
    };
  };

/** A run that has spent its budget under a first version of its evaluator. */
async function begun(evaluate: Measure, given: Partial<Settings> = {}, changes: Partial<Problem> = {}) {
  const problem = { ...PROBLEM, seeds: [at(500, 700)], ...changes };
  const log = memoryLog<RunEvent>();
  const settings = settingsWith({ proposer: 'random', seed: 1, generations: null, budget: 30, ...given });
  const run = await Run.create(problem, settings, { log });
  const partsFor = (version: string, measure: Measure): Parts => {
    const parts = plainParts(problem, { evaluate: measure });
    return {
      ...parts,
      evaluator: { ...parts.evaluator, fingerprint: async () => ({ 'the script': version }) },
    };
  };
  const resume = async (version: string, measure: Measure, more: number) => {
    await run.change({ budget: run.state.reservedEvaluations + more });
    await run.start(partsFor(version, measure));
    expect(resultOf(fold(log.events))).toEqual(resultOf(run.state));
    return resultOf(run.state);
  };
  await run.start(partsFor('1', evaluate));
  return { run, state: run.state, partsFor, resume, before: resultOf(run.state) };
}

describe('a run that goes on with another set-up', () => {
  test('keeps results in other units off the front, and does not take them for noise', async () => {
    const { state, resume, before } = await begun(inUnits(1));
    const result = await resume('2', inUnits(1000), 25);
    expect(result.setupChanges).toMatchObject([{ parts: [{ name: 'the script' }], moved: true }]);
    expect(result).toMatchObject({ noise: null, evaluations: 55, seedComparison: { beaten: true } });
    expect(result.front.some((id) => before.front.includes(id))).toBe(true);
    for (const { config, objectives, outdated } of result.candidates)
      expect(objectives?.latency).toBe((outdated ? 1 : 1000) * (100 + Number(config.x) + Number(config.y)));
    expect(state.front.filter(isOutdated)).toEqual([]);
    const outdated = state.candidates.filter(isOutdated);
    expect(outdated.length).toBeGreaterThan(10);
    for (const { objectives, means } of outdated)
      expect(objectives.latency).toBeCloseTo(1000 * means.latency!);
  });

  test('keeps all results if nothing has moved, and spends nothing if nothing has changed', async () => {
    const { resume, before } = await begun(inUnits(1));
    const same = await resume('1', inUnits(1), 5);
    expect(same.setupChanges).toEqual([]);
    expect(same.candidates).toHaveLength(before.candidates.length + 5);
    const edited = await resume('2', inUnits(1), 25);
    expect(edited.setupChanges).toMatchObject([{ moved: false }]);
    expect(edited.candidates.filter(({ outdated }) => outdated)).toEqual([]);
  });

  test('waits for room in the budget, and forgets an edit that was taken back', async () => {
    const { state, resume, before } = await begun(inUnits(1));
    expect(await resume('2', inUnits(1000), 0)).toMatchObject({
      front: before.front,
      setupChanges: [{ moved: null }],
    });
    expect(describeSetup(state)).toMatch(
      /The script has changed\. The budget has no room .* raise it to \d+/,
    );
    expect(describeStaleResults(state)).toMatch(/The script has changed\. .* raise it to \d+/);
    expect((await resume('1', inUnits(1), 0)).setupChanges).toEqual([]);
    expect(describeStaleResults(state)).toBeNull();
  });

  test('samples a very large front, and brings the rest of it back later', async () => {
    const line =
      (scale: number): Measure =>
      ({ x }) => ({ latency: scale * (1 + Number(x)), cost: -Number(x) });
    const { state, resume, before } = await begun(line(1), { budget: 120 });
    const result = await resume('2', line(60), 100);
    const compared = state.setupChanges[0]!.verdict!.candidates.length;
    expect(compared).toBeLessThanOrEqual(21);
    expect(result.front.filter((id) => before.front.includes(id)).length).toBeGreaterThan(compared + 20);
    expect(result.candidates.length).toBeGreaterThan(before.candidates.length);
  });

  test('brings an outdated candidate back when a person has it measured again', async () => {
    const { run, state, resume, partsFor } = await begun(inUnits(1));
    await resume('2', inUnits(1000), 15);
    const { id, means } = state.candidates.find(isOutdated)!;
    await run.change({ budget: 46 });
    await run.measureAgain([id]);
    await run.measurePending(partsFor('2', inUnits(1000)));
    expect(state.candidates[id - 1]).toMatchObject({
      outdated: false,
      means: { latency: 1000 * means.latency! },
    });
  });

  test('loses no result to an evaluator that was broken for a while', async () => {
    const { state, resume, before } = await begun(inUnits(1));
    const broken = await resume('2', () => ({ error: 'typo' }), 12);
    expect(broken).toMatchObject({ front: [], seedComparison: { beaten: false } });
    expect(GATES.valid.shortfall(state)).toBe('No candidate is valid under the present set-up.');
    const mended = await resume('3', inUnits(1), 40);
    expect(mended.front.some((id) => before.front.includes(id))).toBe(true);
    expect(mended.candidates[0]).toMatchObject({ outdated: false });
  });

  test('tells a shift from noise, and confirms its gain again only after a shift', async () => {
    let falseAlarms = 0;
    for (let seed = 1; seed <= 8; seed++) {
      const { state, resume } = await begun(inUnits(1, 0.05), { seed, budget: 40 });
      falseAlarms += Number((await resume('2', inUnits(1, 0.05), 25)).setupChanges[0]?.moved);
      const shifted = await resume('3', inUnits(2, 0.05), 60);
      expect(shifted.setupChanges[1]?.moved).toBe(true);
      expect(shifted.noise?.latency?.size).toBeLessThan(0.12);
      expect(state.confirmations).toHaveLength(1);
      expect(shifted.confirmation?.objectives[0]?.comparedWith).toBeGreaterThan(2200);
    }
    expect(falseAlarms).toBeLessThanOrEqual(1);
  });
});

test.each([
  ['a scale', (x: number) => 1000 * x],
  ['a shift', (x: number) => x - 273],
  ['both', (x: number) => 1.8 * x + 32],
])('a conversion finds %s', (_, convert) => {
  const line = lineThrough([3, 10, 40].map((x) => ({ before: [x], after: [convert(x)] })))!;
  expect(line.scale * 200 + line.offset).toBeCloseTo(convert(200));
});

test.each([
  ['an offset fits better', [60, 25, 42], [41_000, 37_000, 63_000]],
  ['two new results are alike', [25, 60], [43_000, 43_100]],
  ['a falling line fits better', [20, 40, 60], [50_000, 44_500, 40_000]],
])('noisy positive values are converted by a ratio, though %s', (_, before, after) => {
  const line = lineThrough(before.map((x, index) => ({ before: [x], after: [after[index]!] })))!;
  expect(line.offset).toBe(0);
  expect(Math.log10(line.scale)).toBeCloseTo(3, 0);
});

test('a unit is called into doubt while the results are far from their first size', async () => {
  const objectives = [
    { name: 'latency', goal: 'min', unit: 'ms' },
    { name: 'cost', goal: 'min', unit: '$' },
  ] as const;
  const { state, resume } = await begun(inUnits(1), {}, { objectives: [...objectives] });
  await resume('2', inUnits(1000), 25);
  expect(describeSetup(state)).toContain(
    'latency is about 1000 times what it first was, but is still shown in ms',
  );
  expect(describeSetup(state)).not.toContain('shown in $');
  await resume('3', inUnits(1), 25);
  expect(describeSetup(state)).not.toContain('still shown');
});

test('an outdated candidate is drawn in grey, even if it misses a requirement', async () => {
  const { state, resume } = await begun(inUnits(1), {}, { requirements: [{ name: 'cost', max: 900 }] });
  await resume('2', inUnits(1000), 10);
  const missing = state.candidates.filter(missesRequirement);
  expect(missing.some(isOutdated)).toBe(true);
  const hollow = missing.filter((one) => !isOutdated(one)).length;
  expect(frontAsSvg(state, axisPairs(state)[0]!, null)).toContain(
    `${state.candidates.filter(isOutdated).length} outdated in grey. Hollow: ${hollow} outside`,
  );
});

test('ten failures alike at the start bring a warning, and nine do not', async () => {
  const failing: Measure = ({ x }) => ({ error: `no licence for job ${Number(x)}` });
  const { state, resume } = await begun(failing, { budget: 9 });
  expect(describeEarlyFailures(state)).toBeNull();
  await resume('1', failing, 1);
  expect(describeEarlyFailures(state)).toContain('10 candidates failed in the same way: no licence');
  await resume('2', inUnits(1), 3);
  expect(describeEarlyFailures(state)).toBeNull();
});
