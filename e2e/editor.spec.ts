import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { parse } from 'yaml';
import { button, connect, expectSound, headline, openProblem, SMALL, start, test } from './support/workbench';

const field = (scope, name: string) => scope.getByRole('textbox', { name, exact: true });
const group = (page: Page, name: string) => page.getByRole('group', { name, exact: true });

async function downloaded(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  return readFile(await download.path(), 'utf8');
}

test('the form and the text are one problem, which is saved, duplicated, deleted and restored', async ({
  page,
}) => {
  await button(page, 'New problem').click();
  await field(page, 'Name of the problem').fill('Pool');
  const workers = group(page, 'Parameter workers');
  await field(workers, 'From').fill('99');
  await expect(field(workers, 'From')).toHaveAccessibleDescription('Must not be above high (32), but is 99.');
  await expect(button(page, 'Start the run')).toBeDisabled();
  await field(workers, 'From').fill('2');
  await button(page, 'More about cache_share').click();
  await field(page, 'Only when').fill('workers: { min: 4 }');
  await field(workers, 'Name').fill('threads');
  await button(page, 'Add a parameter').click();
  await page.keyboard.type('mode\n');
  await expect(field(group(page, 'Parameter mode'), 'Name')).toBeFocused();
  await group(page, 'Parameter mode').getByLabel('Type').selectOption('Choice');
  await page.getByLabel('Choices').fill('');
  await page.getByLabel('Choices').pressSequentially('fast, 2, "3"');
  await button(page, 'Remove objective 2').click();
  await expect(button(page, 'Add an objective')).toBeFocused();
  await button(page, 'Undo').click();
  await expect(button(page, 'Add a constraint')).toBeHidden();
  await page.getByText('More about the evaluator').click();
  await field(page, 'Measurements of each').fill('2');
  await field(page, "The evaluator's code").press('Space');
  await expectSound(page);

  await page.reload();
  await expect(field(page, 'Measurements of each')).toBeVisible();
  const problem = parse(await downloaded(page));
  expect(problem.simulated).toBeUndefined();
  expect(problem.objectives).toHaveLength(2);
  expect(problem.parameters).toMatchObject({
    threads: { low: 2 },
    cache_share: { when: { threads: { min: 4 } } },
    mode: { choices: ['fast', 2, '3'] },
  });
  await button(page, 'Duplicate').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Pool (copy)');
  await page.getByRole('link', { name: 'Paretoscope' }).click();
  const saved = page.getByRole('region', { name: 'Your problems' }).getByRole('link');
  await expect(saved).toHaveText(['Pool (copy)', 'Pool']);
  await button(page, 'Delete Pool').click();
  await expect(saved).toHaveText(['Pool (copy)']);
  await button(page, 'Undo').click();
  await expect(saved).toHaveText(['Pool (copy)', 'Pool']);
});

test('one config is tried, with its result, its console output or its failure, and can become a seed', async ({
  page,
}) => {
  await openProblem(page, {
    ...SMALL,
    evaluator: {
      ...SMALL.evaluator,
      source: SMALL.evaluator.source.replace('if (', 'console.log("<b>" + y); if ('),
    },
  });
  const result = page.getByRole('region', { name: 'Result' });
  await field(page, 'y').fill('80');
  await button(page, 'Try it').click();
  await expect(result).toContainText(/too hot at 80 degrees.*Console output<b>80/);
  await field(page, 'y').fill('0');
  await button(page, 'Try it').click();
  await expect(result).toContainText('time0.2500 ms');
  await button(page, 'Keep it as a seed').click();
  expect(parse(await downloaded(page)).seeds).toEqual([{ x: 0.5, y: 0 }]);

  await field(page, 'y').fill('1');
  await button(page, 'Try it').click();
  await expect(button(page, 'Keep it as a seed')).toBeVisible();
  await page.getByRole('tab', { name: 'Form' }).click();
  await field(group(page, 'Parameter y'), 'From').fill('5');
  await expect(page.getByText('The problem has changed since this result.')).toBeVisible();
  await expect(button(page, 'Keep it as a seed')).toBeHidden();
});

test('a pasted config gives parameters, a seed and a template, and the page says how to run a command', async ({
  page,
}) => {
  await button(page, 'New problem').click();
  await button(page, 'Paste a config').click();
  await field(page, 'Your config').fill('pool:\n  size: 16\n  jit: true\nhost: db\npassword: hunter2\n');
  await page.getByRole('checkbox', { name: 'jit' }).uncheck();
  await button(page, /^Replace the parameters/).click();
  const { parameters, seeds, evaluator, constraints } = parse(await downloaded(page));
  expect([parameters, seeds, constraints]).toEqual([
    { size: { type: 'int', low: 4, high: 64, log: true } },
    [{ size: 16 }],
    undefined,
  ]);
  expect(evaluator.files).toEqual({
    'config.yaml': 'pool:\n  size: {{size}}\n  jit: true\nhost: db\npassword: {{env.PASSWORD | yaml}}\n',
  });
  await expect(page.getByRole('form', { name: 'Run settings' })).toContainText('paretoscope serve');
});

test("a model's draft is mended once, shown for review, and never sets the evaluator", async ({
  page,
  provide,
}) => {
  const draft = (high) =>
    JSON.stringify({
      ...SMALL,
      description: undefined,
      parameters: { heat: { type: 'int', low: 5, high } },
      evaluator: { url: 'http://example.test/' },
    });
  const provider = await provide(({ index }) => `Here it is:\n${draft(index === 0 ? 1 : 9)}`);
  await connect(page, provider.url);
  await button(page, 'New problem').click();
  await button(page, 'Describe it in words').click();
  await field(page, 'What you want to tune').fill('An oven.');
  await page.getByRole('dialog').getByLabel('Thinking effort').selectOption('low');
  await button(page, 'Draft the problem').click();
  await expect(field(page, 'The draft')).toContainText('high: 9');
  expect(provider.requests.map(({ prompt }) => /must not be above high/.test(prompt))).toEqual([false, true]);
  expect(provider.requests.map(({ body }) => body.reasoning_effort)).toEqual(['low', 'low']);
  await button(page, 'Use this draft').click();
  await page.getByRole('radio', { name: 'By hand' }).check();
  expect(parse(await downloaded(page))).toMatchObject({
    name: 'small',
    description: 'An oven.',
    parameters: { heat: { high: 9 } },
  });
  expect(await downloaded(page)).not.toContain('example.test');
  await start(page, {}, 'Random');
  await expect(headline(page)).toHaveText('Waiting for your results');
});
