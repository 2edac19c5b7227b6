import { readFile, writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { execaNode } from 'execa';
import { scriptedModel } from '../src/test-support/scripted-model';
import {
  BIN,
  button,
  cliResult,
  connect,
  details,
  expectSound,
  headline,
  openProblem,
  SMALL,
  start,
  test,
} from './support/workbench';

test('the page says what a comparison costs, makes it, and gives the verdict of the command line', async ({
  page,
}, info) => {
  await openProblem(page, SMALL);
  await start(page, { Budget: 14 });
  await expect(headline(page)).toContainText('is spent');
  await page.getByRole('link', { name: 'Is it helping?' }).click();
  await page.getByLabel('Seeds of each').selectOption('4');
  await expect(page.getByRole('note')).toContainText(
    '7 runs to make. Expect 98 evaluations and no model calls.',
  );
  await button(page, 'Start the comparison').click();
  const problem = info.outputPath('problem.json');
  await writeFile(problem, JSON.stringify(SMALL));
  const { ours, theirs, verdict } = await cliResult(
    'compare',
    problem,
    '--budget',
    '14',
    '--seeds',
    '4',
    '--seed',
    '1',
  );
  expect([verdict, ours.finals.length, theirs.name]).toEqual(['better', 4, 'random']);
  const shown = page.getByRole('region', { name: 'Verdict' });
  await expect(shown).toContainText('Yes: Built-in beats Random');
  await page.reload();
  await expect(shown).toContainText(`${Number((100 * theirs.median.at(-1)).toPrecision(3))}%`);
  await expect(button(page, /Start|Go on/)).toHaveCount(0);
  await expectSound(page);
});

test('a comparison with a model asks first, and its logs keep it from paying twice', async ({
  provide,
}, info) => {
  const provider = await provide(scriptedModel(SMALL));
  const [problem, logs, plot] = ['problem.json', 'logs', 'plot.svg'].map((name) => info.outputPath(name));
  await writeFile(problem, JSON.stringify({ ...SMALL, name: '<b>' }));
  const compare = (...more) =>
    execaNode(
      BIN,
      [
        'compare',
        problem,
        '--base-url',
        provider.url,
        '--model',
        'm',
        '--budget',
        '9',
        '--seeds',
        '2',
        '--logs',
        logs,
        ...more,
      ],
      { reject: false },
    );
  expect(await compare()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(
      /4 runs to make. Expect 36 evaluations, \d+( to \d+)? model calls[^]*--yes/,
    ),
  });
  expect(provider.requests).toHaveLength(0);
  const first = await compare('--yes');
  const calls = provider.requests.length;
  expect(first.stdout).toMatch(/hybrid +random[^]*at least 4 seeds/);
  expect((await compare('--plot', plot)).stdout).toBe(first.stdout);
  expect(provider.requests).toHaveLength(calls);
  expect(await readFile(plot, 'utf8')).not.toContain('<b>');
  expect(await compare('--model', 'other', '--yes')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('model is "m" there and "other" here'),
  });
});

test('a comparison goes on from its logs with more budget or seeds, and refuses other settings', async () => {
  const [problem, logs] = ['problem.json', 'logs'].map((name) => test.info().outputPath(name));
  await writeFile(problem, JSON.stringify(SMALL));
  const compare = (...more) =>
    execaNode(BIN, ['compare', problem, '--logs', logs, ...more], { reject: false });
  await compare('--budget', '6', '--seeds', '1');
  const before = await readFile(`${logs}/random-0.jsonl`, 'utf8');
  expect(await compare('--budget', '6', '--seeds', '1', '--population', '3')).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(/population is 8 there and 3 here.*another folder for --logs/),
  });
  expect(await readFile(`${logs}/random-0.jsonl`, 'utf8')).toBe(before);
  expect(await compare('--budget', '8', '--seeds', '2', '--concurrency', '1')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('4 runs to make. Expect 20 evaluations'),
  });
  expect(await readFile(`${logs}/random-0.jsonl`, 'utf8')).toContain(before);
});

test("hybrid is the default with a model, and the page shows each author's share and what was screened out", async ({
  page,
  provide,
}) => {
  const provider = await provide(scriptedModel(SMALL, { invalid: 0, duplicates: 0 }));
  await connect(page, provider.url);
  await openProblem(page, SMALL);
  await expect(page.getByRole('radio', { name: 'Hybrid' })).toBeChecked();
  await start(page, { Budget: 20 });
  await expect(headline(page)).toContainText('is spent');
  await expect(page.getByRole('group', { name: 'Share of the progress' })).toContainText(
    /Model \d+%.*screened out.*Built-in \d+%/,
  );
  await page.getByRole('cell', { name: 'Screened out' }).last().click();
  await expect(details(page)).toContainText(/Not measured, at no costComputedThe surrogate expects/);
});

test('a comparison that meets a limit on spending goes on once it is raised, and names its model', async ({
  page,
  provide,
}) => {
  const provider = await provide(scriptedModel(SMALL, { invalid: 0, duplicates: 0 }));
  await connect(page, provider.url);
  await openProblem(page, SMALL);
  await page.getByRole('textbox', { name: 'Budget' }).fill('3');
  await page.getByText('More settings').click();
  await page.getByRole('textbox', { name: 'Token limit' }).fill('1');
  await page.getByRole('radio', { name: 'Random' }).check();
  await button(page, 'Start the run').click();
  await expect(headline(page)).toContainText('is spent');
  await page.getByRole('link', { name: 'Is it helping?' }).click();
  await page.getByLabel('Against').selectOption('model');
  await page.getByLabel('Seeds of each').selectOption('4');
  await button(page, 'Start the comparison').click();
  await expect(page.getByRole('alert')).toContainText('Raise the ceiling');
  await page.getByLabel('Token limit of each').fill('1000000');
  await button(page, /Start the comparison|Go on/).click();
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Model (scripted)');
});
