import { readFile } from 'node:fs/promises';
import { expect, type Locator, type Page } from '@playwright/test';
import { button, exported, headline, openProblem, SMALL, start } from './workbench';

export const view = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();
export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true }).first();
export const chips = (page: Page) => page.getByRole('list', { name: 'In force' });
export const candidates = async (page: Page) => JSON.parse(await exported(page, 'All candidates as JSON'));

/** A run of the small problem that has spent its budget. */
export async function spent(
  page: Page,
  budget: number,
  changes: object = {},
  fields = {},
  proposer?: string,
) {
  await openProblem(page, { ...SMALL, ...changes });
  await start(page, { Budget: budget, ...fields }, proposer);
  await expect(headline(page)).toContainText('is spent');
}

export async function continueTo(page: Page, budget: number) {
  await button(page, 'Continue with more').click();
  await page.getByRole('textbox', { name: 'Budget' }).fill(String(budget));
  await button(page, 'Continue').click();
}

/** The places are shares of the element's width and height. */
export async function drag(element: Locator, from: number[], to: number[]) {
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = (await element.boundingBox())!;
  const { mouse } = element.page();
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
  await mouse.up();
}

export async function downloaded(page: Page, action: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFile(await download.path());
}
