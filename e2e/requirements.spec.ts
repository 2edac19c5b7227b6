import { expect } from '@playwright/test';
import { createSession } from '../dist/library/index.js';
import { test as cliTest } from './support/cli';
import { spent, view } from './support/views';
import { button, details, expectSound, headline, openProblem, start, test } from './support/workbench';

test('a requirement is shown, changed and made from a limit, and nothing is measured again', async ({
  page,
}) => {
  await spent(page, 16, { requirements: [{ name: 'time', max: 0.5 }] }, {}, 'Random');
  await expect(page.locator('.limits').first()).toHaveText('time ≤ 0.5');
  await expect(page.getByText(/Misses time ≤ 0.5 \([1-9]/)).toBeVisible();
  await expect(details(page)).toContainText(/Met: time is [\d.]+, which is [\d.]+ below its limit of 0.5/);
  await view(page, 'Steer');
  const limit = page.getByLabel('Require time at most');
  await limit.fill('-1');
  await limit.press('Enter');
  await expect(page.getByText(/No candidate meets the requirements/).first()).toBeVisible();
  await expect(details(page)).toContainText(/Missed: time is [\d.]+, which is 1[\d.]* above/);
  await expectSound(page);

  await limit.fill('');
  await limit.press('Enter');
  await view(page, 'Choose');
  await page.getByLabel('time at most').fill('0.4');
  await button(page, 'Make this limit a requirement').click();
  await expect(page.getByLabel('time at most')).toHaveValue('');
  await page.reload();
  await expect(page.getByText(/Misses time ≤ 0.4/)).toBeVisible();
  await expect(headline(page)).toContainText('16 evaluations');
});

const OVEN = {
  name: 'oven',
  parameters: { degrees: { type: 'int', low: 20, high: 90 } },
  objectives: [{ name: 'yield', goal: 'max' }],
  requirements: [{ name: 'smoke', max: 3 }],
} as const;

test('a required number is entered by hand, and the nearest candidate is shown', async ({ page }) => {
  await openProblem(page, { ...OVEN, evaluator: { manual: true } });
  await start(page, { Budget: 2 });
  for (const [id, smoke] of [
    [1, 9],
    [2, 4],
  ]) {
    await page.getByLabel(`yield of candidate ${id}`).fill(String(10 * smoke));
    await page.getByLabel(`smoke of candidate ${id}`).fill(String(smoke));
  }
  await button(page, 'Enter 2 results').click();
  await expect(details(page)).toContainText(/Candidate 2[^]*Missed: smoke is 4, which is 1 above/);
});

const ROWS = [
  [50, 90, 1],
  [50, 40, 1],
  [50, 50, 1],
  [70, 75, 2],
  [70, 77, 2],
  [90, 99, 5],
];
const IMPORTED = {
  evaluations: 0,
  best: 2,
  candidates: [
    { measurements: 3 },
    { measurements: 2 },
    { objectives: { yield: 99 }, missedBy: { smoke: 2 } },
  ],
};

cliTest(
  'the command line imports repeats under a requirement, and changes it',
  async ({ paretoscope, write }) => {
    write('oven.csv', ['degrees,yield,smoke', ...ROWS].join('\n'));
    const result = async (words) => JSON.parse((await paretoscope(`${words} --json`.split(' '))).stdout);
    expect(await result('import oven.csv --max yield --requirement smoke<=3 --log a')).toMatchObject(
      IMPORTED,
    );
    expect(await result('resume a --requirement smoke<=0')).toMatchObject({
      evaluations: 0,
      best: null,
      nearest: 1,
    });
  },
);

cliTest('the library starts from repeats under a requirement, and changes it', async () => {
  const trials = ROWS.map(([degrees, amount, smoke]) => ({
    config: { degrees },
    result: { yield: amount, smoke },
  }));
  const session = await createSession(OVEN, { trials });
  expect(session.result()).toMatchObject(IMPORTED);
  await session.setRequirements([{ name: 'smoke', max: 0 }]);
  expect(session.result()).toMatchObject({ evaluations: 0, best: null, nearest: 1 });
});
