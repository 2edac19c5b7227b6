import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { chips, panel, spent, view } from './support/views';
import { details, openProblem, test } from './support/workbench';

for (const [log, name] of [
  ['noisy', 'Verdict'],
  ['chat', 'Question for your chat'],
]) {
  test(`the whole chart of a ${log} run is on the screen together with "${name}"`, async ({ page }) => {
    await openProblem(page, readFileSync(`e2e/fixtures/log-v2-${log}.jsonl`), 'run.jsonl');
    await expect(panel(page, name)).toBeInViewport({ ratio: 0.99 });
    await expect(panel(page, 'Pareto front')).toBeInViewport({ ratio: 0.99 });
  });
}

test('many parameters leave the objectives in view, a tied seed says so, and a target takes a distance', async ({
  page,
}) => {
  const names = Array.from({ length: 14 }, (_, index) => `p${index}`);
  const seedOf = (value: number) => Object.fromEntries(names.map((name) => [name, value]));
  await spent(page, 2, {
    parameters: Object.fromEntries(names.map((name) => [name, { type: 'int', low: 0, high: 100 }])),
    objectives: [
      { name: 'slump', goal: 'target', target: 40 },
      { name: 'cost', goal: 'min' },
    ],
    seeds: [seedOf(10), seedOf(37)],
    evaluator: {
      language: 'javascript',
      noisy: false,
      source: 'const evaluate = ({ p0 }) => ({ slump: p0, cost: p0 });',
    },
  });
  await expect(details(page)).toContainText('The seed ties with #2');

  await view(page, 'Understand');
  await expect(page.locator('[data-axis="cost"]')).toBeInViewport();
  await page.getByLabel('Parameters shown').selectOption('Parameters 8 to 14 of 14');
  await expect(page.locator('[data-axis="p13"]')).toBeInViewport();

  await view(page, 'Choose');
  await page.getByLabel('slump at most this far from 40').fill('5');
  await expect(chips(page)).toContainText('35 ≤ slump ≤ 45');
  await expect(panel(page, 'What you need')).toContainText('Candidate 2 is the only one within the limits');
});
