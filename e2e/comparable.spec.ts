import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { optimize } from '../dist/library/index.js';
import { test as cliTest } from './support/cli';
import { details, expectSound, openProblem, test } from './support/workbench';

const POOL = {
  name: 'pool',
  parameters: { threads: { type: 'int', low: 1, high: 64 } },
  objectives: [{ name: 'time', goal: 'min' }],
  seeds: [{ threads: 2 }],
} as const;

cliTest(
  'a script that changes its units brings a warning, and its old results leave the front',
  async ({ paretoscope, write }) => {
    const scriptIn = (unit: number) => `read -r config
threads=$(echo "$config" | tr -cd 0-9)
echo "{\\"time\\": $((${unit} * (400 / threads + 2 * threads)))}"`;
    write('pool/problem.json', { ...POOL, evaluator: { command: ['sh', 'measure.sh'] } });
    write('pool/measure.sh', scriptIn(1));
    await paretoscope('run pool/problem.json --proposer random --budget 8 --seed 1 --log a'.split(' '));
    write('pool/measure.sh', scriptIn(1000));
    const stale = await paretoscope('resume a --require valid'.split(' '));
    expect(stale.stderr).toMatch(
      /--require valid is not met\. .* measure\.sh has changed\. .* higher --budget/,
    );
    const unchecked = await paretoscope('resume a --require valid --directory gone'.split(' '));
    expect(unchecked.stderr).toContain("the command's directory can't be read");
    expect([stale.exitCode, unchecked.exitCode]).toEqual([3, 3]);

    const { stderr, stdout, exitCode } = await paretoscope(
      'resume a --budget 14 --require better --json'.split(' '),
    );
    expect(stderr).toContain('warning: The set-up has changed. The file measure.sh has changed.');
    const { setupChanges, candidates, best } = JSON.parse(stdout);
    expect([exitCode, setupChanges[0].moved]).toEqual([0, true]);
    expect(candidates[best - 1].objectives.time).toBeGreaterThan(1000);

    expect((await paretoscope('resume a --require better'.split(' '))).exitCode).toBe(0);

    const outdated = candidates.filter((one) => one.outdated).length;
    expect(outdated).toBeGreaterThan(0);
    const csv = await paretoscope('export a --all --format csv'.split(' '));
    expect(csv.stdout).toMatch(/^id,threads,time,outdated,/);
    expect(csv.stdout.match(/,true,/g)).toHaveLength(outdated);
    const study = await paretoscope('export a --all --format optuna'.split(' '));
    expect(study.stdout.match(/"state":2,"values":null/g)).toHaveLength(outdated);
  },
);

cliTest(
  '--require fails a run with nothing valid, and refuses a gate that could never pass',
  async ({ paretoscope, write }) => {
    const source = 'function evaluate() { throw new Error("no licence"); }';
    write('pool.json', { ...POOL, evaluator: { language: 'javascript', source } });
    const failing = await paretoscope(
      'run pool.json --proposer random --budget 12 --require valid'.split(' '),
    );
    expect(failing.stderr).toMatch(
      /warning: No result is valid yet, and 10 candidates[^]*--require valid is not met/,
    );
    const hopeless = await paretoscope('run pool.json --require target'.split(' '));
    expect(hopeless.stderr).toContain('The run has no target');
    expect([failing.exitCode, hopeless.exitCode]).toEqual([3, 2]);
  },
);

cliTest("the library compares set-ups when the evaluator's version changes", async () => {
  let [resume, unit] = ['', 1];
  const options = {
    proposer: 'random',
    seed: 1,
    evaluate: ({ threads }) => ({ time: unit * threads }),
  } as const;
  await optimize(POOL, { ...options, budget: 8, evaluatorVersion: 's', save: (line) => (resume += line) });
  unit = 1000;
  const { setupChanges } = await optimize(POOL, { ...options, budget: 14, evaluatorVersion: 'ms', resume });
  expect(setupChanges).toMatchObject([{ parts: [{ name: "the evaluator's version" }], moved: true }]);
});

test('the page says what has changed, and marks an outdated candidate', async ({ page }) => {
  await openProblem(page, readFileSync('e2e/fixtures/log-v2-noisy.jsonl'), 'run.jsonl');
  await expect(page.getByText('The set-up has changed. The script has changed.')).toContainText(
    '3 outdated candidates',
  );
  await page.locator('tr[data-id="3"]').click();
  await expect(details(page)).toContainText(/Outdated[^]*measured as/);
  await expectSound(page);
});
