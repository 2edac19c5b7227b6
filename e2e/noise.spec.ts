import { expect } from '@playwright/test';
import { createSession, optimize } from '../dist/library/index.js';
import { test as cliTest } from './support/cli';
import { button, details, expectSound, headline, start, test } from './support/workbench';

test('the noisy example ends with a verdict, and any candidate can be confirmed against another', async ({
  page,
}) => {
  await page.getByRole('link', { name: 'Checkout service' }).click();
  await start(page, { Budget: 30 });
  const verdict = page.getByRole('region', { name: 'Verdict' });
  await expect(verdict).toContainText('Computed from 10 fresh measurements');
  await expect(headline(page)).toContainText('30 evaluations');
  await expect(page.locator('.status-detail')).toContainText(/noisy, by about [\d.]+.* in cost/);
  await expect(page.locator('.whiskers')).toHaveAttribute('d', /^M[\d.]+,/);
  await expect(details(page)).toContainText(/± [\d.]+ ms/);

  await page.locator('tr[data-id="1"]').click();
  await button(page, 'Confirm against…').click();
  const pairs = page.getByLabel('Pairs of measurements');
  await pairs.fill('2');
  await expect(page.getByRole('dialog')).toContainText('from 3 to 1,000 pairs');
  await pairs.fill('4');
  await expect(page.getByRole('dialog')).toContainText('Raises the budget from 30 to 38');
  await button(page, 'Confirm').click();
  await expect(verdict).toContainText('Computed from 8 fresh measurements');
  await expect(headline(page)).toContainText('38 evaluations');
  await expectSound(page);
});

const PROBLEM = {
  name: 'noisy',
  parameters: { x: { type: 'int', low: 0, high: 100 } },
  objectives: [{ name: 'time', goal: 'min' }],
  seeds: [{ x: 100 }, { x: 0 }],
} as const;

cliTest('the command line confirms two candidates, and grows the budget', async ({ paretoscope, write }) => {
  const source = 'const evaluate = ({ x }) => 100 + x + 5 * Math.random();';
  write('noisy.json', { ...PROBLEM, evaluator: { language: 'javascript', source } });
  const first = await paretoscope('run noisy.json --proposer random --budget 14 --seed 1 --log a'.split(' '));
  expect(first.stderr).toMatch(/Checking for noise[^]*Results are noisy[^]*Confirming candidate/);
  expect(first.stdout).toMatch(/\d ± \d[^]*Candidate \d+ /);

  expect((await paretoscope(['resume', 'a', '--confirm', '2'])).stderr).toContain('takes two candidates');
  const { stdout } = await paretoscope(['resume', 'a', '--confirm', '2,1', '--pairs', '4', '--json']);
  const { evaluations, confirmations } = JSON.parse(stdout);
  expect(evaluations).toBe(22);
  expect(confirmations.at(-1)).toMatchObject({ candidate: 2, comparedWith: 1, verdict: 'better' });
});

cliTest('the library keeps what a problem says about noise, and confirms', async () => {
  let calls = 0;
  const evaluate = ({ x }) => 100 + x + (calls++ % 3);
  const problem = { ...PROBLEM, evaluator: { noisy: true } };
  const settings = { proposer: 'random', budget: 2, seed: 1 } as const;
  const confirm = { candidate: 2, comparedWith: 1, pairs: 4 };
  const confirmed = { evaluations: 10, confirmations: [{ candidate: 2, verdict: 'better' }] };

  let resume = '';
  const first = await optimize(problem, { ...settings, evaluate, save: (line) => (resume += line) });
  expect(first.noise).not.toBeNull();
  expect(await optimize(problem, { evaluate, resume, confirm })).toMatchObject(confirmed);

  const session = await createSession(problem, settings);
  const finish = async () => {
    for (let batch; (batch = await session.ask()).length > 0;)
      for (const { id, config } of batch) await session.tell(id, evaluate(config));
  };
  await finish();
  expect(session.result().noise).not.toBeNull();
  await session.confirm(confirm);
  await finish();
  expect(session.result()).toMatchObject(confirmed);
});
