import { expect, type Page } from '@playwright/test';
import { storedText } from './support/stored';
import { button, details, headline, openProblem, SMALL, start, test } from './support/workbench';

const field = (scope, name: string) => scope.getByRole('textbox', { name, exact: true });
const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();

test("a problem's drafts survive a reload and a change of mind, hold no password, and go with it", async ({
  page,
}) => {
  await openProblem(page, SMALL);
  await tab(page, 'Form');
  const buffer = Buffer.from('x,y,time,quality\n0.1,5,1,2\n0.2,6,2,3\n');
  await page.locator('.warm-start input').setInputFiles({ name: 'old.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('textbox', { name: 'Budget' }).fill('1o');
  await page.getByRole('radio', { name: 'By hand' }).check();
  await group(page, 'Parameter y').getByLabel('Type').selectOption('On or off');
  await button(page, 'Paste a config').click();
  await field(page, 'Your config').fill('workers: 8\npassword: hunter2');
  await page.keyboard.press('Escape');
  await field(group(page, 'Parameter y'), 'Name').fill('heat');

  await page.reload();
  await expect(page.getByRole('textbox', { name: 'Budget' })).toHaveValue('1o');
  await group(page, 'Parameter heat').getByLabel('Type').selectOption('Whole number');
  await expect(field(group(page, 'Parameter heat'), 'To')).toHaveValue('100');
  await expect(group(page, 'Past trials')).toContainText('2 past trials from old.csv');
  await page.getByRole('radio', { name: 'JavaScript' }).check();
  await expect(page.getByRole('region', { name: 'Evaluator' })).toContainText('too hot at');
  await button(page, 'Paste a config').click();
  await expect(field(page, 'Your config')).toContainText('workers: 8');
  expect(await storedText(page)).not.toContain('hunter2');
  await button(page, /^Replace the parameters/).click();
  await expect(group(page, 'Parameter workers')).toBeVisible();

  await page.reload();
  await button(page, 'Undo').click();
  await expect(group(page, 'Parameter heat')).toBeVisible();
  await page.getByRole('link', { name: 'Paretoscope' }).click();
  await button(page, 'Delete small').click();
  await expect.poll(() => storedText(page)).not.toMatch(/old\.csv|too hot|1o"/);
});

test("a run's drafts survive a reload, and a full storage is said", async ({ page }) => {
  await openProblem(page, SMALL);
  await start(page, { Budget: 24 }, 'Random');
  await expect(headline(page)).toContainText('is spent');
  await tab(page, 'Steer');
  await field(page, 'Note').fill('Stay cool');
  await tab(page, 'Compare');
  await page.getByRole('radio', { name: 'Side by side' }).check();
  await page.reload();
  await expect(page.getByRole('radio', { name: 'Side by side' })).toBeChecked();
  await tab(page, 'Steer');
  await expect(field(page, 'Note')).toHaveValue('Stay cool');

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await field(page, 'Note').fill('Stay cooler');
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await button(page, 'Save the note').click();
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(await page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toContain('Stay cool');
});

test('the keyboard keeps its place when a control goes, and the view survives a reload', async ({ page }) => {
  const seeds = [1, 2].map((y) => ({ x: y / 10, y }));
  await openProblem(page, { ...SMALL, seeds, evaluator: { manual: true } });
  await start(page, { Budget: 6, Population: 2 }, 'Random');
  await field(page, 'time of candidate 1').focus();
  await page.keyboard.type('2,6');
  await page.keyboard.press('Tab');
  await page.keyboard.type('1');
  await page.keyboard.press('Enter');
  await expect(field(page, 'time of candidate 2')).toBeFocused();

  await page.getByRole('combobox', { name: 'X axis' }).selectOption('x');
  await page.locator('tr[data-id="2"] td').first().click();
  await page.reload();
  await expect(page.getByRole('combobox', { name: 'X axis' }).locator(':checked')).toHaveText('x');
  await expect(details(page)).toContainText('Candidate 2');
  await expect(page.locator('tr[data-id="1"]')).toContainText('2.6');
});

test.describe('in a browser that writes decimal commas', () => {
  test.use({ locale: 'de-DE' });

  test('1.050 is asked about, and a revision waits for the result that it would lose', async ({ page }) => {
    await openProblem(page, { ...SMALL, seeds: [{ x: 0.5, y: 90 }], evaluator: { manual: true } });
    await start(page, { Budget: 1 });
    const time = field(page, 'time of candidate 1');
    await time.fill('1.050');
    await expect(time).toHaveAccessibleDescription('Write 1050 or 1,05.');
    await time.fill('1050');
    await button(page, 'Edit the problem').click();
    await field(group(page, 'Parameter y'), 'To').fill('80');
    await expect(page.getByText('could lose what you typed for candidate 1')).toBeVisible();
    await expect(button(page, 'Revise the problem')).toBeDisabled();
    await button(page, 'Back to the run').click();
    await field(page, 'quality of candidate 1').fill('1,125');
    await button(page, 'Enter 1 result').click();
    await expect(page.locator('tr[data-id="1"]')).toContainText('1.125');
    await button(page, 'Edit the problem').click();
    await expect(button(page, 'Revise the problem')).toBeEnabled();
  });
});
