/**
 * How quickly the built page answers hover, brush and slider: from the input event's own time to the end of the
 * frame that shows its effect. `open-log.ts --keep FOLDER` makes logs to give it.
 *
 *     npx tsx bench/interaction.ts LOG...
 */
import { once } from 'node:events';
import { basename } from 'node:path';
import { chromium, type Locator, type Page } from '@playwright/test';
import { execaNode } from 'execa';
import { findBrowser, QUIET } from '../e2e/support/browser.js';
import { quantile } from '../src/numeric/statistics';

const MOVES = 80;
const PAUSE_MS = 40;

/** Posted from an animation frame, a message arrives once that frame has been painted. */
const RECORDER = `
  window.latencies = [];
  addEventListener('pointermove', ({ timeStamp }) => setTimeout(() => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => latencies.push(performance.now() - timeStamp);
    port2.postMessage(0);
  })), true);`;

type Path = (step: number) => readonly [across: number, down: number];

/** Moves along a path, given in shares of the element, and fails if that changes nothing in `effect`. */
async function percentile(
  page: Page,
  element: Locator,
  effect: Locator,
  pressed: boolean,
  path: Path,
): Promise<number> {
  await element.scrollIntoViewIfNeeded();
  const box = (await element.boundingBox())!;
  const move = (step: number): Promise<void> =>
    page.mouse.move(box.x + box.width * path(step)[0], box.y + box.height * path(step)[1]);
  await move(0);
  if (pressed) await page.mouse.down();
  await page.evaluate('latencies.length = 0');
  const seen = new Set<string>();
  for (let step = 1; step <= MOVES; step++) {
    await move(step / MOVES);
    await page.waitForTimeout(PAUSE_MS);
    if (step % 8 === 0) seen.add((await effect.allTextContents()).join());
  }
  if (pressed) await page.mouse.up();
  if (seen.size < 3) throw new Error('The page did not follow the pointer.');
  return quantile(await page.evaluate<number[]>('latencies'), 0.95);
}

async function figures(page: Page): Promise<number[]> {
  const sweep = (step: number): number => 0.1 + 0.8 * Math.abs(((2 * step) % 2) - 1);
  await page.getByRole('tab', { name: 'Front' }).click();
  const hover = await percentile(page, page.locator('.chart-frame'), page.locator('.tip'), false, (step) => [
    0.12 + 0.5 * step,
    0.75 - 0.45 * step,
  ]);
  const slider = page.getByRole('slider', { name: 'Generation' });
  const slide = await percentile(page, slider, page.locator('.generation-name'), true, (step) => [
    sweep(step),
    0.5,
  ]);
  await slider.press('End');
  await page.getByRole('tab', { name: 'Understand' }).click();
  const brush = await percentile(
    page,
    page.locator('.brush-axis').first(),
    page.locator('.chip'),
    true,
    (step) => [0.5, step === 0 ? 0.04 : sweep(step)],
  );
  await page.getByRole('button', { name: /^Clear/ }).click();
  return [hover, brush, slide];
}

const server = execaNode('dist/cli/main.js', ['--port', '0', '--no-open'], { reject: false });
const url = /http\S+/.exec(String(await once(server.stdout, 'data')))![0];
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET });
try {
  console.log(
    '| log | run | hover, ms | brush, ms | slider, ms | candidates at the end |\n| --- | --- | --- | --- | --- | --- |',
  );
  for (const path of process.argv.slice(2)) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(RECORDER);
    await page.goto(url);
    await page.locator('input[type=file]').setInputFiles(path);
    const row = async (state: string): Promise<void> => {
      const cells = (await figures(page)).map(Math.round);
      const count = parseInt((await page.locator('.meters dd').first().textContent())!);
      console.log(`| ${[basename(path), state, ...cells, count].join(' | ')} |`);
    };
    await row('at rest');
    await page.getByRole('button', { name: 'Continue with more' }).click();
    await page.getByRole('textbox', { name: 'Budget' }).fill('100000');
    await page.getByRole('button', { name: 'Continue', exact: true }).click();
    await page.locator('.status-dot.busy').waitFor();
    await row('streaming');
    await page.locator('.status-dot.busy').waitFor();
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
