import { expect } from '@playwright/test';
import { stringify } from 'yaml';
import { button, exported, headline, openProblem, SMALL, start, test } from './support/workbench';

const withSource = (source: string, limits = {}) => ({
  ...SMALL,
  seeds: [1, 2, 3, 4, 5].map((y) => ({ x: 0.5, y })),
  evaluator: { language: 'javascript', source, ...limits },
});

test('a bad file shows every error with its path and line, and can be mended in place', async ({ page }) => {
  const bad = stringify(SMALL)
    .replace('high: 100', 'high: -1')
    .replace('goal: max', 'goal: most\n    units: stars');
  await openProblem(page, bad, 'bad.yaml');
  const errors = page.getByRole('region', { name: 'errors' }).getByRole('listitem');
  await expect(errors).toHaveText([
    /Line 10 parameters\.y\.low must not be above/,
    /Line 17 objectives\[1\]\.goal must be one of/,
  ]);
  await expect(page.getByRole('region', { name: 'warnings' })).toContainText('Did you mean "unit"?');
  await expect(button(page, 'Start the run')).toBeDisabled();

  await page
    .getByRole('textbox', { name: "The problem's text" })
    .fill(stringify({ ...SMALL, name: 'mended' }));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('mended');
  await start(page, { Budget: 5 });
  await expect(headline(page)).toContainText('is spent');
});

test('a problem that is written in the page runs, and its text survives a reload', async ({ page }) => {
  await button(page, 'New problem').click();
  await page.getByRole('tab', { name: 'YAML' }).click();
  const editor = page.getByRole('textbox', { name: "The problem's text" });
  await editor.press('Control+Home');
  await editor.press('End');
  await editor.pressSequentially(' two');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('My problem two');
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('My problem two');
  await start(page, { Budget: 10 });
  await expect(headline(page)).toContainText('is spent');
});

test('a file as Windows saves it opens together with its evaluator', async ({ page }) => {
  const text = stringify({
    ...SMALL,
    name: 'café',
    evaluator: { language: 'javascript', file: 'code/evaluate.js' },
  });
  const problem = {
    name: 'p.yaml',
    mimeType: 'text/plain',
    buffer: Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  };
  await openProblem(page, problem.buffer, problem.name);
  await expect(page.getByRole('region', { name: 'errors' })).toContainText(
    'open it together with the problem file',
  );
  const script = { name: 'evaluate.js', mimeType: 'text/plain', buffer: Buffer.from(SMALL.evaluator.source) };
  await page.locator('input[type=file]').first().setInputFiles([script, problem]);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('café');
  await expect(button(page, 'Start the run')).toBeEnabled();
});

test('a config that loops, eats memory or recurses fails alone, and the sandbox reaches nothing', async ({
  page,
}) => {
  const source = `function evaluate({ y }) {
    if (y === 1) for (;;);
    if (y === 2) for (const kept = []; ; ) kept.push(new ArrayBuffer(1 << 24));
    if (y === 3) return evaluate({ y });
    return { time: y, quality: y, feedback: [typeof fetch, typeof indexedDB, typeof self].join() };
  }`;
  await openProblem(page, withSource(source, { timeout: 5, memory: 64 }));
  await start(page, { Generations: 0 });
  await expect(headline(page)).toContainText('Finished');
  const [loops, eats, recurses, ...fine] = JSON.parse(await exported(page, 'All candidates as JSON'));
  expect(loops.failure.phase).toBe('timeout');
  expect(eats.failure.message).toMatch(/memory/i);
  expect(recurses.failure.message).toMatch(/stack/i);
  expect(fine.map(({ feedback }) => feedback)).toEqual(Array(2).fill('undefined,undefined,undefined'));
});

test('the page answers while an evaluation spins, and pausing queues it again', async ({ page }) => {
  await openProblem(
    page,
    withSource('function evaluate({ y }) { while (y === 1); return { time: y, quality: y }; }', {
      timeout: 3600,
    }),
  );
  await start(page);
  await expect(page.locator('.front-dot')).toHaveCount(4);
  await expect(headline(page)).toHaveText('Evaluating 1 candidate');
  await page.keyboard.press('Escape');
  await expect(headline(page)).toHaveText('Paused');
  await expect(page.locator('tr[data-id="1"]')).toContainText('Queued');
  await button(page, 'Resume').click();
  await expect(page.locator('tr[data-id="1"]')).toContainText('Running');
  await button(page, 'Stop').click();
  await expect(headline(page)).toHaveText('Stopped');
  await expect(page.locator('tr[data-id="1"]')).toContainText('Not measured');
});

test('an evaluator that cannot start pauses the run with its cause, and spends nothing', async ({ page }) => {
  await openProblem(page, withSource('function evaluate( {'));
  await start(page);
  await expect(page.getByRole('alert')).toContainText(/syntax error.*line 1/);
  await expect(page.locator('.meters')).toContainText('0 of 60');
});

test('a run in which everything fails says why, and a picture is no problem file', async ({ page }) => {
  await openProblem(page, Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0, 0, 0, 0x0d]), 'chart.png');
  await expect(page.getByRole('alert')).toContainText('chart.png is not text');
  await openProblem(page, withSource('function evaluate() { return nope.x; }'));
  await start(page, { Budget: 5 });
  await expect(page.locator('.status-detail')).toContainText(/The most common failure: .*nope/);
  await button(page, 'Continue with more').click();
  await page.getByRole('textbox', { name: 'Budget' }).fill('3');
  await expect(page.getByRole('alert')).toContainText('at least the 5 that are spent');
});
