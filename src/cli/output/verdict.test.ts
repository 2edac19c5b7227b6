import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { normal, randomFrom } from '../../numeric/random';
import { memoryLog } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import { Run } from '../../searches/run';
import { at, plainParts, PROBLEM } from '../../test-support/runs';
import { summaryOf } from './summary';

test.each([
  ['--test', 6, []],
  ['a higher --budget', 12, [{ name: 'size', max: 0 }]],
  ['--confirm', 24, []],
])('the summary of a noisy run without a gain suggests %s', async (flag, budget, requirements) => {
  const problem = { ...PROBLEM, objectives: [{ name: 'time', goal: 'min' }], seeds: [at(0)], requirements };
  const settings = settingsWith({ proposer: 'random', seed: 1, budget });
  const run = await Run.create(problem, settings, { log: memoryLog() });
  const evaluate = ({ x }, { seed }) => ({ time: 100 + normal(randomFrom(seed)), size: x });
  await run.start(plainParts(problem, { evaluate }));
  expect(summaryOf(run.state, resultOf(run.state))).toContain(`resume the log with ${flag}`);
});
