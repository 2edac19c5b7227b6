/**
 * Times the built page on logs: taking each file in, and opening the stored run after a reload, both until the
 * front is drawn. `open-log.ts --keep FOLDER` makes logs to give it.
 *
 *     npx tsx bench/open-page.ts LOG...
 */
import { once } from 'node:events';
import { basename } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { execaNode } from 'execa';
import { findBrowser, QUIET } from '../e2e/support/browser.js';

const RELOADS = 3;

async function secondsUntilDrawn(page: Page, action: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await action();
  await page.waitForFunction(() => document.querySelector('.front-dot'), null, { timeout: 600_000 });
  return (performance.now() - start) / 1000;
}

const server = execaNode('dist/cli/main.js', ['--port', '0', '--no-open'], { reject: false });
const url = /http\S+/.exec(String(await once(server.stdout, 'data')))![0];
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET });
try {
  console.log('| log | file, seconds | stored run, seconds | heap, MB |\n| --- | --- | --- | --- |');
  for (const path of process.argv.slice(2)) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    const fromFile = await secondsUntilDrawn(page, () =>
      page.locator('input[type=file]').setInputFiles(path),
    );
    const reloads: number[] = [];
    while (reloads.length < RELOADS) reloads.push(await secondsUntilDrawn(page, () => page.reload()));
    const session = await page.context().newCDPSession(page);
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    const median = reloads.sort((a, b) => a - b)[RELOADS >> 1]!;
    console.log(
      `| ${basename(path)} | ${fromFile.toFixed(2)} | ${median.toFixed(2)} | ${(usedSize / 2 ** 20).toFixed(0)} |`,
    );
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
