import { expect, type Page } from '@playwright/test';
import Papa from 'papaparse';
import { parse } from 'yaml';
import {
  button,
  cliResult,
  details,
  expectSound,
  exported,
  headline,
  openProblem,
  SMALL,
  start,
  test,
} from './support/workbench';

const dots = (page: Page) => page.locator('.front-dot');
const rows = (page: Page) => page.locator('tbody tr[data-id]');
const idsOf = (page: Page, selector: string) =>
  page.locator(selector).evaluateAll((all) => all.map((element) => Number(element.getAttribute('data-id'))));

async function runExample(page: Page, name: string, budget: number) {
  await page.getByRole('link', { name }).click();
  await start(page, { Budget: budget });
  await expect(headline(page)).toHaveText(`The budget of ${budget} evaluations is spent`);
}

test('a newcomer gets a front in two clicks, without a model and without leaving the origin', async ({
  page,
  context,
  baseURL,
}) => {
  const foreign: string[] = [];
  context.on(
    'request',
    (request) => void (request.url().startsWith(baseURL!) || foreign.push(request.url())),
  );
  await page.getByRole('link', { name: 'LLM inference server' }).click();
  await button(page, 'Start the run').click();
  await expect(headline(page)).toHaveText('The budget of 60 evaluations is spent');
  expect(await dots(page).count()).toBeGreaterThan(1);
  await expect(page.getByText('Simulated', { exact: true })).toBeVisible();
  await expect(details(page)).toContainText('Best: the most balanced');
  expect(foreign).toEqual([]);
});

for (const [name, file] of [
  ['Compiler flags', 'compiler-flags'],
  ['Vector search index', 'vector-index'],
]) {
  test(`the page and the command line give the same run of ${file} for one seed`, async ({ page }) => {
    const [result] = await Promise.all([
      cliResult('run', `public/examples/${file}.yaml`, '--budget', '20', '--seed', '1'),
      runExample(page, name, 20),
    ]);
    const front = result.front.map((id) => result.candidates[id - 1]);
    expect(JSON.parse(await exported(page, 'All candidates as JSON'))).toEqual(result.candidates);
    expect(parse(await exported(page, 'The front as YAML'))).toEqual(front);
    expect(JSON.parse(await exported(page, 'The best config as JSON'))).toEqual(
      result.candidates[result.best - 1],
    );
    const table = Papa.parse(await exported(page, 'The front as CSV'), {
      header: true,
      dynamicTyping: true,
      skipEmptyLines: true,
    });
    expect(table.data).toMatchObject(
      front.map(({ id, config, objectives }) => ({ id, ...config, ...objectives })),
    );
    expect(await idsOf(page, '.front-dot')).toEqual(result.front);
  });
}

test('the slider shows an earlier front, outlines those before it, and pins one for comparison', async ({
  page,
}) => {
  const [result] = await Promise.all([
    cliResult('run', 'public/examples/llm-serving.yaml', '--budget', '40', '--seed', '1'),
    runExample(page, 'LLM inference server', 40),
  ]);
  const slider = page.getByRole('slider', { name: 'Generation' });
  await slider.fill('2');
  await expect(dots(page)).toHaveCount(result.generations[2].frontSize);
  await expect(page.locator('.earlier-front')).toHaveCount(2);
  await expect(details(page).getByRole('heading').first()).toHaveText(
    `Candidate ${result.generations[2].best}`,
  );

  expect(JSON.parse(await exported(page, 'The front as JSON'))).toHaveLength(result.generations[2].frontSize);

  await button(page, 'Pin').click();
  await slider.press('End');
  await expect(dots(page)).toHaveCount(result.front.length);
  await expect(page.locator('.pinned-line')).toHaveCount(1);
  await expect(page.getByText(/Pinned: generation 2 .* hypervolume \+\d/)).toBeVisible();
  await button(page, 'Unpin').click();
  await expect(page.locator('.pinned-line')).toHaveCount(0);
});

test('the table sorts, and shares its selection with the chart', async ({ page }) => {
  await openProblem(page, SMALL);
  await start(page, { Budget: 30 });
  await expect(headline(page)).toContainText('is spent');
  const valid = JSON.parse(await exported(page, 'All candidates as JSON')).filter(
    ({ objectives }) => objectives,
  );
  const byQuality = valid.toSorted((a, b) => b.objectives.quality - a.objectives.quality).map(({ id }) => id);

  await page.getByRole('columnheader', { name: 'quality' }).getByRole('button').click();
  expect((await idsOf(page, 'tbody tr[data-id]')).slice(0, 8)).toEqual(byQuality.slice(0, 8));
  await rows(page).first().click();
  await expect(page.locator('.selected-ring')).toHaveAttribute('data-id', String(byQuality[0]));

  const fastest = valid.toSorted((a, b) => a.objectives.time - b.objectives.time)[0].id;
  await page.locator(`.front-dot[data-id="${fastest}"]`).click({ force: true });
  await expect(page.getByRole('tooltip')).toContainText(`Candidate ${fastest}`);
  await expect(details(page).getByRole('heading').first()).toHaveText(`Candidate ${fastest}`);
  await expect(page.locator('tr[aria-selected=true]')).toHaveAttribute('data-id', String(fastest));
});

test('any two axes can be chosen, and each says which way is better', async ({ page }) => {
  await runExample(page, 'Vector search index', 20);
  const titles = page.locator('.chart-frame .recharts-label');
  await expect(titles).toHaveText([/recall \(%\).*better →/, /← better.*latency \(ms\)/]);
  await page.getByLabel('Y axis').selectOption({ label: 'memory' });
  await expect(titles).toHaveText([/recall/, /memory \(GB\)/]);
  await expect(page.getByText('larger dots are better in latency')).toBeVisible();
  await page.getByLabel('X axis').selectOption({ label: 'memory' });
  await expect(titles).toHaveText([/memory/, /recall/]);
});

test('failures are grouped by cause, and computed insights say that they are computed', async ({ page }) => {
  await openProblem(page, SMALL);
  await start(page, { Budget: 30 });
  await expect(headline(page)).toContainText('is spent');
  await page.getByRole('tab', { name: 'Failures' }).click();
  const causes = page.getByRole('tabpanel').last().getByRole('heading', { level: 2 });
  await expect(causes).toHaveText(['too hot at # degrees']);
  await page
    .getByRole('tabpanel')
    .last()
    .getByRole('button', { name: /^Candidate/ })
    .first()
    .click();
  await expect(details(page)).toContainText(/phase “evaluate”.*too hot at \d+ degrees.*Insight.*Computed/);

  await page.getByRole('tab', { name: 'Insights' }).click();
  await expect(page.getByRole('tabpanel').last()).toContainText(
    /Performance insights\s*Computed.*Constraint guide.*Computed/,
  );
  await expect(page.getByText('By the model')).toHaveCount(0);
});

test('a spent budget continues with more, and keeps what it has', async ({ page }) => {
  await openProblem(page, SMALL);
  await start(page, { Budget: 10 });
  await expect(headline(page)).toContainText('is spent');
  const before = JSON.parse(await exported(page, 'All candidates as JSON'));
  await button(page, 'Continue with more').click();
  await button(page, 'Continue').click();
  await expect(headline(page)).toHaveText('The budget of 15 evaluations is spent');
  const after = JSON.parse(await exported(page, 'All candidates as JSON'));
  expect(after.slice(0, before.length).map(({ config }) => config)).toEqual(
    before.map(({ config }) => config),
  );
  expect([before.length, after.length]).toEqual([9, 14]);
});

test('a constant objective, and a single one, draw without NaN', async ({ page }) => {
  for (const objectives of [SMALL.objectives, SMALL.objectives.slice(1)]) {
    await page.goto('/');
    const source = 'function evaluate({ x }) { return { time: x, quality: 5 }; }';
    await openProblem(page, { ...SMALL, objectives, evaluator: { language: 'javascript', source } });
    await start(page, { Budget: 12 });
    await expect(headline(page)).toContainText('is spent');
    await expect(dots(page)).toHaveCount(1);
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|Infinity/);
  }
});

test('markup in a problem and in its failures stays text', async ({ page }) => {
  const markup = '<img src=x onerror="throw 1"><b>bold</b>';
  const source = `function evaluate({ x }) { if (x > 0.5) throw new Error(${JSON.stringify(markup)}); return { time: x, quality: x }; }`;
  await openProblem(page, { ...SMALL, name: markup, evaluator: { language: 'javascript', source } });
  await start(page, { Budget: 10 });
  await expect(headline(page)).toContainText('is spent');
  await page.getByRole('tab', { name: 'Failures' }).click();
  await expect(page.getByRole('heading', { name: markup })).toHaveCount(2);
  await expect(page.locator('main img, main b')).toHaveCount(0);
});

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test(`at ${width} px in the ${colorScheme} theme, nothing overflows and axe finds nothing serious`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    const check = () => expectSound(page);
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await check();
    await page.getByRole('link', { name: 'LLM inference server' }).click();
    await expect(button(page, 'Start the run')).toBeVisible();
    await check();
    await start(page, { Budget: 20 });
    await expect(headline(page)).toContainText('is spent');
    await check();
  });
}
