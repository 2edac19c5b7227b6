import { expect, type Page } from '@playwright/test';
import { view } from './support/views';
import { button, details, expectSound, headline, openProblem, start, test } from './support/workbench';

const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

test('the form writes a mixture, reads it back, and warns where a renamed parameter is still used', async ({
  page,
}) => {
  const share = { type: 'float', low: 0, high: 1 };
  await openProblem(page, {
    name: 'Blend',
    parameters: { oil: share, wax: share, water: share },
    objectives: [{ name: 'cost', goal: 'min' }],
    evaluator: {
      language: 'javascript',
      source: 'function evaluate({ oil, wax }) {\n  return oil + wax;\n}',
    },
  });
  await page.getByRole('tab', { name: 'Form' }).click();
  await page.getByText('Constraints, requirements and seeds').click();
  await button(page, 'Add a mixture').click();
  const mixture = group(page, 'Mixture 1');
  await expect(mixture).toContainText('oil + wax + water === 1');
  await mixture.getByLabel('water').uncheck();
  await mixture.getByLabel('These add up to').selectOption('at most');
  await mixture.getByLabel('Total').fill('0.8');
  await expect(mixture).toContainText('oil + wax <= 0.8');

  await group(page, 'Parameter wax').getByLabel('Name').fill('resin');
  await page.keyboard.press('Enter');
  await expect(group(page, 'Parameter resin')).toContainText(
    `The old name "wax" is still in constraint 1 and the evaluator's code.`,
  );
  await expect(page.getByRole('region', { name: 'Evaluator' })).toContainText(
    'still uses "wax" on lines 1 and 2',
  );
  await expectSound(page);
  await button(page, 'Use the new name').last().click();
  await button(page, 'Use the new name').click();
  await expect(mixture.getByLabel('resin')).toBeChecked();
  await expect(page.getByText('The old name')).toHaveCount(0);
  await expect(button(page, 'Start the run')).toBeEnabled();
});

test('an order and a subset are tweaked by hand, and the diff says what changed', async ({ page }) => {
  await openProblem(page, {
    name: 'Stages',
    parameters: {
      order: { type: 'permutation', items: ['a', 'b', 'c', 'd'] },
      extras: { type: 'subset', items: ['x', 'y'] },
    },
    objectives: [{ name: 'time', goal: 'target', target: 2 }],
    seeds: [{ order: ['a', 'b', 'c', 'd'], extras: ['x'] }],
    evaluator: {
      language: 'javascript',
      source: 'function evaluate({ order }) { return order.indexOf("a"); }',
      noisy: false,
    },
  });
  await start(page, { Budget: 1 });
  await expect(headline(page)).toContainText('1 evaluation');
  await button(page, 'Tweak').click();
  await button(page, 'Move a later').click();
  await page.keyboard.press('Enter');
  await group(page, 'extras').getByLabel('x').uncheck();
  await group(page, 'extras').getByLabel('y').check();
  await expectSound(page);
  await button(page, 'Measure it').click();
  await expect(details(page)).toContainText('2 nearer than seed');

  await view(page, 'Understand');
  await expect(group(page, 'Items of order').getByRole('columnheader')).toHaveText([
    '#',
    'distance of time from 2',
    'b',
    'c',
    'a',
    'd',
  ]);
  await expect(page.locator('.items-cell p')).toHaveText(['a moved from 1 to 3', 'y came in', 'x left']);
  await expectSound(page);
});
