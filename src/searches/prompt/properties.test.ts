import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { settingsWith } from '../../run/settings/settings';
import { promptScenarios, promptWorld, type PromptScenario } from '../../test-support/prompt-scenarios';
import { Run } from '../run';
import { evolutionOf } from './state/state';
import { currentVerdict } from './state/verdict';

async function ran(scenario: PromptScenario, errors?: number) {
  const world = promptWorld(scenario, 0, errors);
  const run = await Run.create(world.problem, settingsWith(world.settings), world);
  await run.start(world.parts);
  return run.state;
}

test('at any size and budget, no candidate is left half done, and the best is validated and tested', async () => {
  await fc.assert(
    fc.asyncProperty(promptScenarios, async (plan) => {
      const result = resultOf(await ran(plan));
      expect(['budget', 'converged', 'stalled']).toContain(result.stopReason);
      const scores = result.candidates.map(({ objectives }) => objectives?.score ?? -1);
      expect(result.best).toBe(scores.indexOf(Math.max(...scores)) + 1);
      expect(result.candidates[result.best - 1].validatedRows).toBe(plan.sizes.validation);
      expect(
        result.candidates.filter(({ standing }) => ['trying', 'accepted', 'validating'].includes(standing)),
      ).toEqual([]);
      expect(result.test.candidate).toBe(result.best);
    }),
    { seed: 5, numRuns: 100 },
  );
});

test('on coin flips the best usually beats the seed in validation, and the verdict seldom believes it', async () => {
  const [plan] = fc.sample(promptScenarios, { seed: 1, numRuns: 1 });
  const verdicts = [];
  for (let seed = 0; seed < 40; seed++) {
    const state = await ran(
      { ...plan!, seed, sizes: { train: 12, validation: 12, test: 30 }, spare: 120 },
      0,
    );
    verdicts.push(currentVerdict(evolutionOf(state))!);
  }
  expect(verdicts.filter(({ candidate }) => candidate > 1).length).toBeGreaterThan(20);
  expect(verdicts.filter(({ verdict }) => verdict === 'better').length).toBeLessThanOrEqual(2);
});
