import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { execa } from 'execa';
import { addressOf, test } from './support/cli';
import { button, connect, details, expectSound, exported, headline, start } from './support/workbench';

const NEXT_FIT = [
  'IDEA: Try only the latest bin.',
  '<<<<<<< SEARCH',
  '    const bin = bins.find((items) => fits([...items, item]));',
  '=======',
  '    const bin = bins.slice(-1).find((items) => fits([...items, item]));',
  '>>>>>>> REPLACE',
  'NOTES:',
  '- Fewer bins to try means fewer operations.',
].join('\n');

test("a model's edit is shown as a diff, edited by hand, and exported", async ({
  page,
  provider,
  paretoscope,
  write,
  folder,
}) => {
  await page.goto(await addressOf(paretoscope(['--port', '0', '--no-open'])));
  await connect(page, (await provider(() => NEXT_FIT)).url);
  await page.getByRole('link', { name: 'Bin-packing heuristic' }).click();
  await page.getByText('Form', { exact: true }).click();
  await page.getByLabel('Best known').last().fill('5');
  await start(page, { Budget: 2 }, 'Model');
  await expect(headline(page)).toContainText('is spent');
  await page.getByRole('cell', { name: 'Try only the latest bin.' }).click();
  await expect(details(page).locator('ins mark')).toHaveText('slice(-1).');
  await expect(details(page)).toContainText('Too good to be true?');
  await expectSound(page);

  await button(page, 'Edit').click();
  const editor = page.getByRole('textbox', { name: 'pack.js' });
  await editor.getByText('function', { exact: true }).dblclick();
  await page.keyboard.type('let');
  await expect(page.getByRole('dialog')).toContainText('changes the protected line 4');
  await page.keyboard.press('ControlOrMeta+z');
  await editor.getByText('1', { exact: true }).dblclick();
  await page.keyboard.type('3');
  await button(page, 'Measure it').click();
  await expect(headline(page)).toContainText('3 evaluations is spent');
  await expect(details(page).locator('del')).toContainText('slice(-1)');
  await details(page).getByLabel('Show the code').selectOption('Against the seed');
  await expect(details(page).locator('ins mark')).toHaveText('slice(-3).');

  const log = write('run.jsonl', await exported(page, "The run's log as JSONL"));
  const exportCode = (...flags: string[]) => paretoscope(['export', log, '--format', ...flags]);
  const patch = await exported(page, 'The code of candidate 3 as a patch');
  expect((await exportCode('patch', '--ids', '3')).stdout.trim()).toBe(patch.trim());
  await exportCode('files', '--ids', '1', '--out', folder);
  await execa('git', ['apply'], { cwd: folder, input: patch });
  expect(readFileSync(join(folder, 'pack.js'), 'utf8')).toBe(await exported(page, 'pack.js'));

  write('pack.js', 'my own work');
  expect((await exportCode('files', '--out', folder)).stderr).toContain('nothing was written');
});

test("the page asks once before a served command runs a model's code", async ({ page, paretoscope }) => {
  const server = paretoscope(['serve', resolve('examples/circles/problem.yaml'), '--port', '0']);
  await page.goto(await addressOf(server));
  await button(page, 'Try it').click();
  await expect(page.getByRole('dialog')).toContainText(/pack\.mjs.*your rights.*node measure\.mjs/s);
  await button(page, 'Cancel').last().click();
  await button(page, 'Try it').click();
  await button(page, 'Run the code').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('radii2.167');
  await page.reload();
  await button(page, 'Try it').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('radii2.167');
});
