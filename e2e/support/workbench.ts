import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { execaNode } from 'execa';
import { startProvider, type Provider } from '../../src/test-support/provider-server';

export const BIN = 'dist/cli/main.js';

/** Each test gets a page on the served build, and fails on any uncaught error in it. */
export const test = base.extend<{ provide: typeof startProvider }, { workbenchUrl: string }>({
  workbenchUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = execaNode(BIN, ['--port', '0', '--no-open'], { reject: false });
      const [line] = await once(server.stdout, 'data');
      await use(/http\S+/.exec(String(line))![0]);
      server.kill();
      await server;
    },
    { scope: 'worker' },
  ],
  baseURL: ({ workbenchUrl }, use) => use(workbenchUrl),
  page: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto('/');
    await use(page);
    expect(errors).toEqual([]);
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  provide: async ({}, use) => {
    const providers: Provider[] = [];
    await use(async (...args) => providers[providers.push(await startProvider(...args)) - 1]);
    await Promise.all(providers.map((provider) => provider.close()));
  },
});

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const headline = (page: Page) => page.locator('.status-headline');
export const details = (page: Page) => page.getByRole('region', { name: 'Candidate', exact: true });

export async function openProblem(page: Page, problem: object | string | Buffer, name = 'problem.json') {
  const buffer = Buffer.isBuffer(problem)
    ? problem
    : Buffer.from(typeof problem === 'string' ? problem : JSON.stringify(problem));
  await page.locator('input[type=file]').first().setInputFiles({ name, mimeType: 'text/plain', buffer });
}

/** Fills the settings by their labels, and starts. */
export async function start(page: Page, fields: Record<string, string | number> = {}, proposer?: string) {
  if (proposer) await page.getByRole('radio', { name: proposer }).check();
  await page.getByText('More settings').click();
  for (const [label, value] of Object.entries({ Seed: 1, ...fields })) {
    await page.getByRole('textbox', { name: label }).fill(String(value));
  }
  await button(page, 'Start the run').click();
}

export async function connect(
  page: Page,
  url: string,
  { provider = 'compatible', key = '', model = 'scripted' } = {},
) {
  await page.getByRole('banner').getByRole('button').first().click();
  await page.getByLabel('Provider').selectOption(provider);
  await page.getByLabel('Address').fill(url);
  await page.getByLabel('API key').fill(key);
  await page.getByRole('combobox', { name: 'Model', exact: true }).fill(model);
  await button(page, 'Use this model').click();
}

export async function exported(page: Page, item: string) {
  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: item }).click(),
  ]);
  return readFile(await download.path(), 'utf8');
}

/** Axe finds nothing serious, and nothing is wider than the window. */
export async function expectSound(page: Page) {
  // Axe spends most of its time on describing the elements that pass, and on a second page for joining frames.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ['violations'] }).setLegacyMode();
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    page.viewportSize()!.width,
  );
}

export async function cliResult(...args: string[]) {
  return JSON.parse((await execaNode(BIN, [...args, '--json'])).stdout);
}

/** Two objectives that pull apart, and a corner in which configs fail. */
export const SMALL = {
  name: 'small',
  description: 'A small problem.',
  parameters: { x: { type: 'float', low: 0, high: 1 }, y: { type: 'int', low: 0, high: 100 } },
  objectives: [
    { name: 'time', goal: 'min', unit: 'ms' },
    { name: 'quality', goal: 'max' },
  ],
  evaluator: {
    language: 'javascript',
    source: `function evaluate({ x, y }) {
      if (y > 70) throw new Error('too hot at ' + y + ' degrees');
      return { time: x * x + y / 100, quality: x - y / 300 };
    }`,
  },
};
