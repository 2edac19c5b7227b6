import { expect, it } from 'vitest';
import { settingsWith } from '../../run/settings/settings';
import { at, finished, NO_INSIGHTS, PROBLEM, proposing } from '../../test-support/runs';
import { ComparisonRuns, differingSetting, otherMaker } from './runs';

it.each([
  [{ budget: 90, maxCostUsd: 5, maxTokens: 1000, price: { input: 1, output: 2 } }, undefined],
  [{ concurrency: 16, callConcurrency: 1, async: false }, undefined],
  [{ population: 12 }, 'population'],
  [{ temperature: 0 }, 'temperature'],
  [{ failureInsights: false }, 'failureInsights'],
  [{ minBatch: 4 }, 'minBatch'],
])('beside a stored run, the settings %j differ in %s', (changes, name) => {
  const stored = settingsWith({ seed: 1, budget: 30 });
  expect(differingSetting(stored, { ...stored, ...changes })).toBe(name);
  expect(differingSetting({ ...stored, ...changes }, stored)).toBe(name);
});

it('concurrency matters to a run that does not go in rounds', () => {
  const stored = settingsWith({ seed: 1, async: true });
  expect(differingSetting(stored, { ...stored, concurrency: 16 })).toBe('concurrency');
});

it('random seeds that give the same run count once, and the verdict names the model', async () => {
  const base = { ...settingsWith({ ...NO_INSIGHTS, proposer: 'model', seed: 0, population: 3 }), budget: 3 };
  const runs = await ComparisonRuns.open({ problem: PROBLEM, base, against: 'random', seeds: 4 }, () => null);
  const proposals = [proposing(at(0), at(500), at(1000))];
  await runs.finish(async ({ settings }) => (await finished({ settings, proposals })).state);
  const { ours, theirs, repeats, verdict, headline, summary } = runs.compare();
  expect([ours.finals.length, theirs.finals.length, repeats]).toEqual([1, 4, { ours: 3, theirs: 0 }]);
  expect(verdict).toBe('unclear');
  expect(headline).toContain('model (scripted) and random');
  expect(summary).toContain('All 4 random seeds of model gave the same run, so they count once.');
});

it('a run does not stand for a proposer or a model that did not make all of it', async () => {
  const { run, state, parts } = await finished({ settings: NO_INSIGHTS });
  expect(otherMaker(state, { proposer: 'model', model: 'scripted' })).toBeNull();
  expect(otherMaker(state, { proposer: 'model', model: 'new' })).toEqual({ kind: 'model', name: 'scripted' });
  await run.change({ proposer: 'random', generations: 2 });
  expect(otherMaker(state, { proposer: 'random' })).toEqual({ kind: 'proposer', name: 'model' });
  await run.start(parts);
  expect(otherMaker(state, { proposer: 'model' })).toEqual({ kind: 'proposer', name: 'random' });
});
