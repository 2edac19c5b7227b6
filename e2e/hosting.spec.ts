import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { serveFolder } from './support/static';
import { continueTo, view } from './support/views';
import { button, exported, headline, start } from './support/workbench';

test.use({ serviceWorkers: 'allow' });

const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const cachesIn = (page) => page.evaluate(() => caches.keys());

test('the page works from a sub-path of a plain file server, and after one visit without that server', async ({
  page,
}) => {
  const site = await serveFolder('dist/page', '/tools/pareto/');
  await page.goto(`${site.url}icon.svg`);
  const [outdated, foreign] = [`paretoscope ${site.url} older`, `paretoscope ${site.url}beside/ older`];
  for (const name of [outdated, foreign])
    await page.evaluate(async (key) => void (await caches.open(key)), name);
  await page.goto(site.url);
  await installed(page);
  expect(await cachesIn(page)).toEqual([foreign, expect.not.stringContaining('older')]);
  await site.close();

  await page.reload();
  await page.getByRole('link', { name: 'LLM inference server' }).click();
  await start(page, { Budget: 20 });
  await expect(headline(page)).toContainText('is spent');
  await page.reload();
  await view(page, 'Understand');
  await expect(page.locator('.importances')).toBeVisible();
  expect(await exported(page, 'A report as HTML')).toContain('The pick: candidate');
});

test('an update leaves a going run and its files alone, and the next load has the new version', async ({
  page,
  context,
}, { outputDir }) => {
  cpSync('dist/page', outputDir, { recursive: true });
  const site = await serveFolder(outputDir, '/app/');
  await page.goto(site.url);
  await installed(page);
  await page.getByRole('link', { name: 'LLM inference server' }).click();
  await start(page, { Budget: 50_000 });
  await expect(page.locator('.front-dot').first()).toBeVisible();

  // The new version has other names for all of its scripts, and the old ones are gone from the server.
  const scripts = readdirSync(join(outputDir, 'assets')).filter((name) => name.endsWith('.js'));
  for (const file of ['index.html', 'service-worker.js', ...scripts.map((name) => `assets/${name}`)]) {
    const text = scripts.reduce(
      (old, name) => old.replaceAll(name, name.replace(/\.js$/, '.v2.js')),
      readFileSync(join(outputDir, file), 'utf8'),
    );
    writeFileSync(
      join(outputDir, file),
      file === 'service-worker.js' ? text.replace('"version":"', '"version":"v2') : text,
    );
    if (file.startsWith('assets'))
      renameSync(join(outputDir, file), join(outputDir, file.replace(/\.js$/, '.v2.js')));
  }
  const other = await context.newPage();
  await other.goto(site.url);

  await other.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
  });

  await other.reload();
  await expect(other.locator('script[src$=".v2.js"]')).toHaveCount(1);
  await other.close();

  await button(page, 'Stop').click();
  await expect(headline(page)).toHaveText('Stopped');
  expect((await exported(page, "The run's log as JSONL")).match(/"run-started"/g)).toHaveLength(1);
  const spent = parseInt((await page.locator('.meters dd').first().textContent())!);
  await continueTo(page, spent + 20);
  await expect(headline(page)).toContainText('is spent');
  await view(page, 'Compare');
  await expect(page.locator('.turnover')).toBeVisible();
  expect(await cachesIn(page)).toHaveLength(2);

  await page.reload();
  await expect(page.locator('script[src$=".v2.js"]')).toHaveCount(1);
  await expect(page.locator('.turnover')).toBeVisible();
  await site.close();
});
