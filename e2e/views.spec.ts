import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import Papa from 'papaparse';
import { candidates, chips, downloaded, drag, panel, spent, view } from './support/views';
import { button, details, expectSound, exported, SMALL, test } from './support/workbench';

const idsIn = (records) => records.map(({ id }) => id);

test('the first page needs under 100 KB of gzipped JavaScript', async ({ page }) => {
  await expect(page.getByRole('link', { name: 'LLM inference server' })).toBeVisible();
  await page.waitForLoadState('networkidle');
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.js')),
  );
  const sizes = await Promise.all(
    scripts.map(async (url) => gzipSync(await (await page.request.get(url)).body()).length),
  );
  const total = sizes.reduce((sum, size) => sum + size, 0);
  test.info().annotations.push({ type: 'bytes', description: String(total) });
  expect(total).toBeGreaterThan(50_000);
  expect(total).toBeLessThan(100_000);
});

test('a brush, by pointer or keyboard, selects the same candidates in the table, the chart and the export', async ({
  page,
}) => {
  await spent(page, 30);
  const all = await candidates(page);
  await view(page, 'Understand');
  await drag(page.locator('[data-axis="x"]'), [0.5, 0.01], [0.5, 0.45]);
  const least = Number(/x ≥ ([\d.]+)/.exec((await chips(page).textContent())!)![1]);
  const wanted = all.filter(({ config }) => config.x >= least);
  expect(wanted.length).toBeLessThan(all.length);
  expect(JSON.parse(await exported(page, 'The selected as JSON'))).toEqual(wanted);

  await view(page, 'Front');
  await expect(page.locator('table.candidates')).toHaveAttribute('aria-rowcount', String(wanted.length + 1));
  const front = JSON.parse(await exported(page, 'The front as JSON'));
  await expect(page.locator('.front-dot.unwanted')).toHaveCount(
    front.filter(({ config }) => config.x < least).length,
  );

  await page.keyboard.press('Escape');
  await expect(chips(page)).toHaveText('');
  await view(page, 'Understand');
  await page.getByRole('slider', { name: 'Highest time' }).press('Home');
  const failed = all.filter(({ failure }) => failure);
  await expect(chips(page)).toHaveText(`${failed.length} selected: time failed`);
  await panel(page, 'Parallel coordinates').getByText('As a table').click();
  await expect(panel(page, 'Parallel coordinates').locator('tbody td:first-child')).toHaveText(
    idsIn(failed).map(String),
  );
});

test('importance finds the parameter that matters, and the lineage leads to a diff with the parent', async ({
  page,
}) => {
  const source = 'function evaluate({ x, y }) { return { time: x + y / 1e5, quality: x }; }';
  await spent(page, 24, { evaluator: { language: 'javascript', source } });
  const child = (await candidates(page)).findLast(({ parents }) => parents.length > 0);
  await view(page, 'Understand');
  await expect(panel(page, 'Importance').locator('tbody tr')).toHaveText([/^x(9\d|100)%/, /^y\d%/]);
  await button(page, new RegExp(`^Candidate ${child.id}, `)).press('Enter');
  await expect(details(page).getByRole('heading').first()).toHaveText(`Candidate ${child.id}`);
  await expect(page.getByLabel('From candidate')).toHaveValue(String(child.parents[0]));
  await expect(panel(page, 'Two candidates').getByRole('row', { name: /^x / })).toContainText(
    String(child.config.x),
  );
});

test('an outlier on the front does not flatten the chart, and the chart zooms by pointer and keyboard', async ({
  page,
}) => {
  const source = 'function evaluate({ x }) { return { time: x === 1 ? 1e9 : x, quality: x }; }';
  await spent(
    page,
    16,
    { seeds: [{ x: 1, y: 0 }], evaluator: { language: 'javascript', source } },
    {},
    'Random',
  );
  const beyond = page.locator('.front-dot.beyond');
  await expect(beyond).toHaveAttribute('data-id', '1');
  await drag(page.locator('.chart-frame'), [0.3, 0.4], [0.6, 0.7]);
  await button(page, 'Zoom').click();
  expect(await beyond.count()).toBeGreaterThan(4);
  await button(page, 'Zoom out').click();
  await page.locator('.chart-frame').press('+');
  expect(await beyond.count()).toBeGreaterThan(2);
  await page.locator('.chart-frame').press('0');
  await button(page, 'Show 1 beyond the axes').click();
  await expect(beyond).toHaveCount(0);
});

test('two generations, and two runs, are compared by who joined and left', async ({ page }) => {
  await spent(page, 12, { name: 'other' }, { Seed: 2 }, 'Random');
  const rival = JSON.parse(await exported(page, 'The front as JSON'));
  await page.goto('/');
  await spent(page, 30);
  const slider = page.getByRole('slider', { name: 'Generation', exact: true });
  const front = () =>
    page.locator('.front-dot').evaluateAll((dots) => dots.map((dot) => `#${dot.getAttribute('data-id')}`));
  const last = await front();
  await slider.fill('1');
  const first = await front();
  await button(page, 'Play the generations').click();
  await expect(slider).toHaveValue((await slider.getAttribute('max'))!);

  await view(page, 'Compare');
  const lists = panel(page, 'The front').locator('.candidate-links');
  await expect(lists.nth(0).locator('.badge')).toHaveText(last.filter((id) => !first.includes(id)));
  await expect(lists.nth(1).locator('.badge')).toHaveText(first.filter((id) => !last.includes(id)));
  await expect(panel(page, 'Causes of failure')).toContainText('too hot at # degrees');
  await expect(panel(page, 'Insights').locator('ins').first()).toBeVisible();
  await panel(page, 'All generations').getByRole('button', { name: 'Generation 1' }).click();
  await expect(panel(page, 'The front')).toContainText(`Joined (0)Left (0)Stayed (${first.length})`);

  await page.getByRole('radio', { name: 'Side by side' }).check();
  await page.getByLabel('Run of A').selectOption({ index: 1 });
  await expect(panel(page, 'The front')).toContainText(`Only in A (${rival.length})`);
  await expect(page.locator('.compare-frame')).toHaveCount(2);
});

test('limits and weights pick from the front, and the pick goes into the report and the own file', async ({
  page,
}) => {
  await spent(page, 30, { seeds: [{ x: 0.5, y: 50 }] });
  const front = JSON.parse(await exported(page, 'The front as JSON'));
  const allowed = front.filter(({ objectives }) => objectives.time <= 0.3);
  const [pick] = allowed.toSorted((a, b) => b.objectives.quality - a.objectives.quality);
  await view(page, 'Choose');
  await page.getByLabel('time at most').fill('-1');
  await expect(panel(page, 'What you need')).toContainText('No member of the front keeps these limits');
  await page.getByLabel('time at most').fill('0.3');
  await page.getByLabel('Weight of time').press('Home');
  await expect(details(page)).toContainText(`Candidate ${pick.id}Your pick`);
  await expect(panel(page, 'Trade-offs')).toContainText(/past a limit.*worse.*better.*gains on the seed/);

  await button(page, 'Shortlist').click();
  await page.getByLabel(`Note on candidate ${pick.id}`).fill('fits the contract');
  await page.keyboard.press('Enter');
  await expect.poll(() => exported(page, 'A report as HTML')).toContain('fits the contract');
  await page.reload();
  await expect(panel(page, 'Trade-offs')).toBeVisible();
  expect(JSON.parse(await exported(page, 'Your pick as JSON'))).toEqual({
    ...pick,
    shortlisted: true,
    note: 'fits the contract',
  });
  expect(JSON.parse(await exported(page, 'The shortlist as JSON'))).toMatchObject([{ id: pick.id }]);
  expect(await exported(page, 'A report as HTML')).toContain(`The pick: candidate ${pick.id}`);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'into your own file' }).click();
  await page.getByLabel('Your config').fill('# mine\nport: 80\nx: 0.1 # share\ny: 3\n');
  expect(String(await downloaded(page, () => button(page, 'Download').click()))).toBe(
    `# mine\nport: 80\nx: ${pick.config.x} # share\ny: ${pick.config.y}\n`,
  );
});

test('markup and formulas stay text in every view, the report, the chart and the CSV', async ({
  page,
  context,
}) => {
  const markup = '=1+1<img src=x onerror="throw 1"><b>b</b>';
  const source = `function evaluate({ x }) { if (x > 0.7) throw new Error(${JSON.stringify(markup)}); return { [${JSON.stringify(markup)}]: x, quality: x }; }`;
  await spent(page, 20, {
    name: markup,
    parameters: {
      x: SMALL.parameters.x,
      [`@${markup}`]: { type: 'categorical', choices: [markup, `-${markup}`] },
    },
    objectives: [{ name: markup, goal: 'min', unit: markup }, SMALL.objectives[1]],
    evaluator: { language: 'javascript', source },
  });
  for (const [name, title] of [
    ['Understand', 'Importance'],
    ['Compare', 'Parameters on the front'],
    ['Steer', 'Parameters'],
    ['Choose', 'Trade-offs'],
  ]) {
    await view(page, name);
    await expect(panel(page, title)).toContainText(markup);
    await expect(page.locator('main img, main b')).toHaveCount(0);
  }
  const cells = Papa.parse<string[]>(await exported(page, 'All candidates as CSV')).data.flat();
  expect(cells).toContain(`'${markup}`);
  expect(cells.filter((cell) => /^[=+@]|^-\D/.test(cell))).toEqual([]);
  const viewer = await context.newPage();
  for (const item of ['A report as HTML', 'The chart as SVG']) {
    await viewer.setContent(await exported(page, item));
    await expect(viewer.locator('body')).toContainText(markup);
    await expect(viewer.locator('img, b, script')).toHaveCount(0);
  }
  await button(page, 'Export').click();
  const png = await downloaded(page, () => page.getByRole('menuitem', { name: 'The chart as PNG' }).click());
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1720]);
  expect(await exported(page, 'A study for Optuna as Journal')).toContain('"op_code":4');
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`every view is sound at ${width} px in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    await spent(page, 24, { seeds: [{ x: 0.5, y: 50 }] });
    await button(page, 'Shortlist').click();
    await page.getByRole('tab', { name: 'Front' }).focus();
    for (const last of ['.importances', '.turnover', '.narrowings:not(.requirement-fields)', '.shortlist']) {
      await page.keyboard.press('ArrowRight');
      await expect(page.locator(last)).toBeVisible();
      await expectSound(page);
    }
  });
}
