import { expect } from '@playwright/test';
import type { Problem } from '../src/problem/schema';
import { scriptedModel } from '../src/test-support/scripted-model';
import { test as cli } from './support/cli';
import { button, expectSound, headline, openProblem, SMALL, start, test } from './support/workbench';

/** A reply as it is copied from a chat's window. */
const replyTo = (prompt: string) =>
  `Sure!\njson\nCopy code\n${scriptedModel(SMALL as unknown as Problem)({ prompt }).replace(/"([^"]*)"/g, '“$1”')}\nMore?`;

test('a run in the page asks a chat, keeps its question and the paste over a reload, and follows up', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const copied = async (label: string) => {
    await button(page, label).click();
    await expect(button(page, label)).toBeHidden();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const reply = page.getByLabel("The chat's reply");
  await button(page, 'Use any chat').click();
  await button(page, 'Use my chat').click();
  await openProblem(page, SMALL);
  await expect(page.getByLabel('Estimate')).toContainText('questions to copy into your chat');
  await expect(page.getByLabel('Cost limit')).toHaveCount(0);
  await start(page, { Budget: 30 });

  const prompt = await copied('Copy the prompt');
  await reply.fill('I would try a small x.');
  await expect(button(page, 'Go on with this reply')).toBeDisabled();
  expect(await copied('Copy the follow-up')).toContain('"x": VALUE');
  // A paste replaces a reply that is of no use. The clipboard still holds the follow-up.
  await reply.press('ControlOrMeta+v');
  await expect(reply).toHaveValue(/^A program reads/);
  await expect(page.getByRole('alert')).toContainText('Copy what the chat answers');
  await reply.fill(replyTo(prompt));
  await page.reload();
  expect(await copied('Copy the prompt')).toBe(prompt);
  await expect(page.getByLabel('Candidates in the reply').getByRole('listitem')).toHaveCount(6);
  await expectSound(page);
  await button(page, 'Go on with this reply').click();

  await expect(page.getByText('Question 2 for your chat')).toBeVisible();
  await expect(reply).toHaveValue('');
  await button(page, 'Skip, and let the surrogate go on').click();
  for (let number = 3; number <= 5; number++) {
    const question = page.getByText(`Question ${number} for your chat`);
    await expect(question.or(button(page, 'Continue with more'))).toBeVisible();
    if (!(await question.isVisible())) break;
    expect(number).toBeLessThanOrEqual(4);
    await reply.fill(replyTo(await copied('Copy the prompt')));
    await button(page, 'Go on with this reply').click();
  }
  await expect(headline(page)).toContainText('budget');
  await expect(page.locator('.meters dt')).toHaveText(['Evaluations', 'Pasted replies', 'Time']);
});

cli('the command line asks a chat through files', async ({ paretoscope, write, read }) => {
  const run = ['run', write('small.json', SMALL), ...'--provider chat --budget 14 --seed 1'.split(' ')];
  const resume = (...flags: string[]) => paretoscope(['resume', 'run.jsonl', ...flags]);
  expect(await paretoscope(run)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--log') });
  const { exitCode, stderr } = await paretoscope([...run, '--log', 'run.jsonl']);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/run\.prompt-1\.txt.*run\.reply-1\.txt/s)]);

  const prompt = read('run.prompt-1.txt');
  write('run.prompt-1.txt', '');
  expect([(await resume()).exitCode, read('run.prompt-1.txt')]).toEqual([1, prompt]);
  write('run.reply-1.txt', 'I would try a small x.');
  expect(await resume()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('run.follow-up-1.txt'),
  });
  expect(read('run.follow-up-1.txt')).toContain('"x": VALUE');

  write('run.reply-1.txt', replyTo(prompt));
  expect((await resume()).stderr).toMatch(/Read 6 candidates.*run\.prompt-2\.txt/s);
  const end = await resume('--skip');
  expect([end.exitCode, end.stdout]).toEqual([0, expect.stringContaining('1 paste from a chat')]);
  expect(end.stdout).not.toMatch(/token|cost/);
});

cli('work that takes many calls refuses a chat, and says why', async ({ paretoscope, write }) => {
  const rows = Array.from({ length: 12 }, (_, index) => `${index},${index}`);
  write('rows.csv', ['question,answer', ...rows].join('\n'));
  const problem = {
    kind: 'prompt',
    name: 'echo',
    components: { system: 'Repeat it.' },
    steps: [{ system: '{{system}}', user: '{{question}}' }],
    dataset: { file: 'rows.csv' },
    metric: { type: 'exact', expected: 'answer' },
  };
  const refusals = await Promise.all([
    paretoscope(['run', write('prompt.json', problem), '--provider', 'chat']),
    paretoscope(['compare', write('small.json', SMALL), '--provider', 'chat', '--budget', '10']),
  ]);
  for (const { exitCode, stderr } of refusals)
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("A chat can't serve")]);
});
