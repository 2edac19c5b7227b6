import { expect } from '@playwright/test';
import { editOf } from '../src/test-support/scripted-model';
import { modelAt, test } from './support/cli';

const SEED = '// EVOLVE-BLOCK-START\nexports.cost = () => 9;\n// EVOLVE-BLOCK-END\n';

test("a command runs a model's edits once the user has agreed, and resumes without asking", async ({
  paretoscope,
  provider,
  write,
  read,
}) => {
  write('work/lib/cost.cjs', SEED);
  write('work/measure.cjs', "console.log(JSON.stringify({ cost: require('./lib/cost.cjs').cost() }));");
  const problem = write('problem.json', {
    parameters: { program: { type: 'code', file: 'work/lib/cost.cjs' } },
    objectives: [{ name: 'cost', goal: 'min' }],
    evaluator: { command: ['node', 'measure.cjs'], directory: 'work', noisy: false },
  });
  const replies = [editOf('=> 9', '=> eight'), `IDEA: Cost nothing.\n${editOf('eight', '0')}`];
  const { url, requests } = await provider(() => replies.shift() ?? '');
  const run = ['run', problem, '--budget', '2', '--log', 'run.jsonl', ...modelAt(url)];

  const refused = await paretoscope(run);
  expect([refused.exitCode, requests.length]).toEqual([2, 0]);
  expect(refused.stderr).toContain('runs with your rights');

  expect((await paretoscope([...run, '--yes'])).exitCode).toBe(0);
  const { stdout, stderr } = await paretoscope(['resume', 'run.jsonl', '--budget', '3', ...modelAt(url)]);
  expect(stderr).not.toContain('your rights');
  expect(requests[1]?.prompt).toMatch(/lib\/cost\.cjs:2[^]*eight is not defined/);
  expect(stdout).toMatch(/\* 3 +0 +Cost nothing\.[^]*Too good to be true/);
  expect(read('work/lib/cost.cjs')).toBe(SEED);
});
