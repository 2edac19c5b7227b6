import { expect } from '@playwright/test';
import { scriptedModel } from '../src/test-support/scripted-model';
import { candidates, chips, continueTo, drag, panel, spent, view } from './support/views';
import {
  button,
  connect,
  details,
  expectSound,
  exported,
  headline,
  openProblem,
  SMALL,
  start,
  test,
} from './support/workbench';

test('a narrowed parameter and a dragged aim hold for the next candidates, also after a reload', async ({
  page,
}) => {
  await spent(page, 16);
  await view(page, 'Steer');
  const form = page.getByRole('form', { name: 'Narrow y' });
  await form.getByLabel('Lowest y').fill('500');
  await form.getByRole('button').click();
  await expect(form.getByRole('alert')).toContainText('above its high one');
  await form.getByLabel('Lowest y').fill('7');
  await form.getByLabel('Highest y').fill('7');
  await form.getByRole('button').click();
  await expect(chips(page)).toHaveText('y = 7');
  await drag(page.locator('.chart-frame'), [0.1, 0.1], [0.4, 0.85]);
  await button(page, 'Aim here').click();
  await expect(chips(page)).toContainText('Aim: time ≤');
  const most = Number(await page.getByRole('textbox', { name: /^time at most/ }).inputValue());

  await page.reload();
  await continueTo(page, 24);
  await expect(headline(page)).toContainText('24 evaluations');
  const later = (await candidates(page)).slice(-8);
  expect(later.map(({ config }) => config.y)).toEqual(Array(8).fill(7));
  expect(later.filter(({ objectives }) => objectives.time <= most).length).toBeGreaterThan(5);
});

test('a tweak is measured as a child of its candidate, and a config that the run has is refused', async ({
  page,
}) => {
  await spent(page, 10);
  const best = JSON.parse(await exported(page, 'The best config as JSON'));
  await button(page, 'Tweak').click();
  await button(page, 'Measure it').click();
  await expect(page.getByRole('alert')).toHaveText(`This is the config of candidate ${best.id}.`);
  await page.getByRole('dialog').getByLabel('x', { exact: true }).fill('0.25');
  await button(page, 'Measure it').click();
  await expect(headline(page)).toContainText('11 evaluations');
  await expect(details(page).getByRole('heading').first()).toHaveText('Candidate 10');
  expect((await candidates(page))[9]).toMatchObject({
    author: 'user',
    parents: [best.id],
    config: { ...best.config, x: 0.25 },
    measured: true,
  });
});

test('a fork steps one generation, and measures only what is approved', async ({ page }) => {
  await spent(page, 40);
  const original = await candidates(page);
  await view(page, 'Steer');
  await page.getByRole('slider', { name: 'Generation' }).fill('1');
  await button(page, 'Fork after generation 1').dblclick();
  await expect(headline(page)).toHaveText('Forked after generation 1');
  const kept = await candidates(page);
  expect(kept.map(({ config }) => config)).toEqual(
    original.filter(({ generation }) => generation === 1).map(({ config }) => config),
  );

  await view(page, 'Steer');
  await button(page, 'Run one generation').click();
  await expect(headline(page)).toHaveText('Paused after generation 2');
  const before = (await candidates(page)).length;
  await page.getByLabel('Ask me before anything is measured').click();
  await expect(chips(page)).toContainText('Asks before measuring');
  await button(page, 'Resume').click();
  await panel(page, 'Approve these candidates')
    .getByLabel(`#${before + 1}`)
    .uncheck();
  await expectSound(page);
  await button(page, 'Measure 4 candidates').click();
  await expect(panel(page, 'Approve these candidates').getByLabel(`#${before + 6}`)).toBeVisible();
  expect((await candidates(page)).slice(before, before + 6).map(({ measured }) => measured)).toEqual([
    false,
    true,
    true,
    true,
    true,
    false,
  ]);
  await view(page, 'Front');
  await page.locator('.table-scroller').evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await page.locator(`tr[data-id="${before + 1}"]`).click();
  await expect(details(page)).toContainText('Declined');
});

test('a note and an edited guide, given while a call is in flight, are in the next request', async ({
  page,
  provide,
}) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const { url, requests } = await provide(async (request) => (await held, scriptedModel(SMALL)(request)));
  await connect(page, url);
  await openProblem(page, SMALL);
  await start(page, { Budget: 16 }, 'Model');
  await view(page, 'Steer');
  await page.getByLabel('Note').fill('Nights are cheaper');
  await button(page, 'Save the note').click();
  await page.getByRole('textbox', { name: 'Constraint guide' }).fill('Keep y under 70');
  await button(page, 'Save the constraint guide').click();
  await expect(chips(page)).toHaveText('Note: Nights are cheaperYour constraint guide');
  release();
  await expect(headline(page)).toContainText('is spent');
  const told = requests.map((request) =>
    ['Nights are cheaper', 'Keep y under 70'].every((text) => JSON.stringify(request).includes(text)),
  );
  expect([told[0], told.includes(true)]).toEqual([false, true]);
});

test('quick orders from a second tab are applied in turn, and the run goes on', async ({
  page,
  context,
  provide,
}) => {
  const { url, requests } = await provide(() => ({ fault: 'hang' }));
  const mode = { type: 'categorical', choices: ['a', 'b', 'c', 'd'] };
  await connect(page, url);
  await openProblem(page, { ...SMALL, parameters: { ...SMALL.parameters, mode } });
  await start(page, { Budget: 16 }, 'Model');
  await expect(headline(page)).toContainText('Calling');
  const other = await context.newPage();
  await other.goto(page.url());
  await view(other, 'Steer');
  for (const choice of ['a', 'b', 'c', 'a']) await other.getByLabel(choice, { exact: true }).click();
  await button(other, 'Add a candidate').dblclick();
  await other.getByRole('dialog').getByLabel('x', { exact: true }).fill('0,25');
  await button(other, 'Add it').dblclick();
  await expect(chips(page)).toHaveText(/^mode = a or dYours to measure: x 0.25, y \d+, mode \w$/);

  await button(page, /^Withdraw: /).click();
  await expect(chips(other)).toHaveText('mode = a or d');
  await view(page, 'Steer');
  await page.getByLabel('Note').press('Escape');
  await page.getByLabel('Ask me before anything is measured').click();
  await expect(chips(other)).toContainText('Asks before measuring');
  await expect(headline(page)).toContainText('Calling');
  expect(requests).toHaveLength(1);
  await button(other, 'Pause').click();
  await expect(headline(page)).toHaveText('Paused');
});
