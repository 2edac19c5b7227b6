import { expect, it } from 'vitest';
import { settingsWith } from '../run/settings/settings';
import { differingSetting } from './comparison-runs';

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
