import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { test as cliTest } from './support/cli';
import { panel } from './support/views';
import { button, expectSound, exported, openProblem, SMALL, test } from './support/workbench';

const LOG = readFileSync('e2e/fixtures/log-v2-beliefs.jsonl');
const COOL = { type: 'promising', parameter: 'y', max: 30 };

test("the page shows each belief's status and author, and takes and withdraws the user's", async ({
  page,
}) => {
  await openProblem(page, LOG, 'run.jsonl');
  await page.getByRole('tab', { name: 'Insights' }).click();
  const entries = panel(page, 'Beliefs').getByRole('listitem');
  await expect(entries).toHaveText([
    /y ≤ 200 is promising.*Stated by you: “It only adds heat.”/,
    /^Untested.*No such config has been measured yet/,
    /^HeldRaising x raises latency.*Stated by the model/,
    /^RefutedRaising y lowers cost.*cost rises as y rises/,
  ]);

  await button(page, 'State a belief').click();
  await page.getByText('What fails').click();
  await page.getByLabel('A config fails if', { exact: true }).selectOption('y');
  await page.getByLabel('From').fill('2000');
  await button(page, 'State it').click();
  await expect(page.getByRole('alert')).toContainText('Condition 1 covers no value of y');
  await page.getByLabel('From').fill('801');
  await expectSound(page);
  await button(page, 'State it').click();
  await expect(entries.nth(2)).toContainText('HeldA config fails if y ≥ 801');
  await button(page, 'Withdraw: y ≤ 200 is promising').click();
  await expect(entries).toHaveCount(4);
  await expectSound(page);

  await page.reload();
  const report = await exported(page, 'A report as HTML');
  expect(report).toContain('<td>A config fails if y ≥ 801</td><td>the user</td><td>held</td>');
  expect(report).not.toContain('is promising');
});

cliTest(
  'the command line and the library take beliefs, and report on them',
  async ({ paretoscope, write }) => {
    write('small.json', JSON.stringify({ ...SMALL, beliefs: [COOL] }));
    const first = await paretoscope('run small.json --budget 14 --seed 1 --log run.jsonl'.split(' '));
    expect(first.stdout).toContain('y ≤ 30 is promising (yours)');
    const change = [
      'resume',
      'run.jsonl',
      '--withdraw-belief',
      'y<=30 is promising',
      '--believe',
      'x lowers time',
    ];
    const { evaluations, beliefs } = JSON.parse((await paretoscope([...change, '--json'])).stdout);
    expect([evaluations, beliefs]).toMatchObject([
      14,
      [{ text: 'Raising x lowers time', status: 'refuted' }],
    ]);
    const again = await paretoscope(change);
    expect([again.exitCode, again.stderr]).toEqual([
      2,
      expect.stringContaining('is not one of your beliefs'),
    ]);

    const { createSession } = await import(resolve('dist/library/index.js'));
    const session = await createSession(SMALL, { seed: 1 });
    await session.setBeliefs([COOL]);
    expect((await session.ask())[0].config.y).toBeLessThanOrEqual(30);
    expect(session.result().beliefs).toMatchObject([{ belief: COOL, by: 'user', status: 'untested' }]);
  },
);
