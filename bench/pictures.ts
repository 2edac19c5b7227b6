/**
 * Takes the manual's pictures from the built page, and writes them to `docs/pictures`. No model is connected, so
 * no picture shows a scripted model's text as if a real model had written it.
 *
 *     npm run build && npx tsx bench/pictures.ts [PROGRAM]
 *
 * PROGRAM is the built command line that serves the page, `dist/cli/main.js` by default.
 */
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { chromium, type Locator, type Page } from '@playwright/test';
import { execaNode } from 'execa';
import UPNG from 'upng-js';
import { findBrowser, QUIET } from '../e2e/support/browser.js';

const WIDTH = 1320;
const USUAL_HEIGHT = 760;
/** The pictures ship in the package, so each must stay small. */
const MAX_BYTES = 150_000;
/** The charts lay themselves out again after the window changes size. */
const LAYOUT_MS = 700;

const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
const openView = (page: Page, name: string): Promise<void> =>
  page.getByRole('tab', { name, exact: true }).click();

/** Chromium writes PNGs in full colour. A palette of 256 colours looks the same, at a fraction of the size. */
function withPalette(png: Buffer): Buffer {
  const image = UPNG.decode(new Uint8Array(png).buffer);
  return Buffer.from(UPNG.encode(UPNG.toRGBA8(image), image.width, image.height, 256));
}

async function takePicture(page: Page, name: string, height = USUAL_HEIGHT): Promise<void> {
  await page.setViewportSize({ width: WIDTH, height });
  await page.mouse.move(0, 0);
  await page.evaluate(() => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.scrollTo(0, 0);
  });
  await page.waitForLoadState('networkidle');
  await page.waitForTimeout(LAYOUT_MS);
  const png = withPalette(await page.screenshot({ animations: 'disabled' }));
  const path = `docs/pictures/${name}.png`;
  if (png.length > MAX_BYTES) throw new Error(`${path} would take ${png.length} bytes, over ${MAX_BYTES}.`);
  writeFileSync(path, png);
  console.log(`${path}: ${Math.round(png.length / 1000)} KB`);
}

/** Opens a file that a page of the manual prints, so that the picture shows the example beside it. */
async function openManualFile(page: Page, manualPage: string, name: string): Promise<void> {
  const body = readFileSync(`docs/${manualPage}`, 'utf8').split(` ${name}\n`)[1]?.split('```')[0];
  if (body === undefined) throw new Error(`docs/${manualPage} has no block named ${name}.`);
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(body) });
}

/** A fixed random seed gives the same run, and so the same picture, each time. */
async function startRun(page: Page): Promise<void> {
  await page.getByText('More settings').click();
  await page.getByRole('textbox', { name: 'Random seed' }).fill('1');
  await button(page, 'Start the run').click();
}

async function exampleRun(page: Page): Promise<void> {
  const example = page.getByRole('link', { name: 'LLM inference server' });
  await example.waitFor();
  await takePicture(page, 'start');
  await example.click();
  await button(page, 'Start the run').waitFor();
  await takePicture(page, 'new-run');
  await startRun(page);
  await page.locator('.status-headline', { hasText: 'is spent' }).waitFor();
  await takePicture(page, 'front');
  await openView(page, 'Understand');
  await takePicture(page, 'understand');
  await openView(page, 'Compare');
  await takePicture(page, 'compare');
  await openView(page, 'Steer');
  await takePicture(page, 'steer');
  await openView(page, 'Choose');
  await page.getByLabel(/latency at most/).fill('2');
  await takePicture(page, 'choose');
}

async function problemEditor(page: Page): Promise<void> {
  await button(page, 'New problem').click();
  await page.getByRole('textbox', { name: 'Name of the problem' }).fill('Thread pool');
  await takePicture(page, 'editor');
}

async function resultsByHand(page: Page): Promise<void> {
  await openManualFile(page, 'by-hand.md', 'kiln.yaml');
  await startRun(page);
  await page.getByRole('textbox', { name: 'cracks of candidate 1' }).fill('4');
  await page.getByRole('textbox', { name: 'Failure of candidate 2' }).fill('The glaze ran');
  await takePicture(page, 'by-hand', 640);
}

async function questionForChat(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'LLM inference server' }).click();
  await button(page, 'Use any chat').click();
  await button(page, 'Use my chat').click();
  await startRun(page);
  await button(page, 'Copy the prompt').waitFor();
  await takePicture(page, 'chat', 580);
}

async function pastTrials(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Import past trials' }).click();
  await page.getByRole('textbox').waitFor();
  await openManualFile(page, 'imports.md', 'trials.csv');
  await button(page, 'Explore the trials').waitFor();
  await takePicture(page, 'import', 440);
}

async function promptSetup(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Routing customer messages' }).click();
  await page.getByLabel('Budget (metric calls)').waitFor();
  await takePicture(page, 'prompt-setup');
}

const program = process.argv[2] ?? 'dist/cli/main.js';
const server = execaNode(program, ['--port', '0', '--no-open'], { reject: false });
const url = /http\S+/.exec(String(await once(server.stdout, 'data')))![0];
const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET });
try {
  for (const visit of [exampleRun, problemEditor, resultsByHand, questionForChat, pastTrials, promptSetup]) {
    // Each visit has a page with empty storage, so that it shows nothing of the visit before.
    const page = await browser.newPage({ viewport: { width: WIDTH, height: USUAL_HEIGHT } });
    // The example's run can take a minute on a busy machine.
    page.setDefaultTimeout(180_000);
    await page.goto(url);
    await visit(page);
    await page.close();
  }
} finally {
  await browser.close();
  server.kill();
}
