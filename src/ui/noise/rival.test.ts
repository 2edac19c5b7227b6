import { expect, test } from 'vitest';
import { memoryLog } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import { Run } from '../../searches/run';
import { at, plainParts, PROBLEM } from '../../test-support/runs';
import { describeRival } from './rival';

test('a candidate to confirm against is listed with the limits that it misses and its config', async () => {
  const objectives = [{ name: 'time', goal: 'min' }];
  const problem = { ...PROBLEM, objectives, seeds: [at(7)], requirements: [{ name: 'size', max: 5 }] };
  const run = await Run.create(problem, settingsWith({ proposer: 'random', generations: 0 }), {
    log: memoryLog(),
  });
  await run.start(plainParts(problem, { evaluate: ({ x }) => ({ time: 3, size: x }) }));
  expect(describeRival(run.state, run.state.candidates[0], 80)).toMatch(
    /^Candidate 1 \(seed, misses size by 2\): time 3 · x=7/,
  );
});
