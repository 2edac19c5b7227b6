import { readFile, writeFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { execaNode } from 'execa';
import {
  blocksIn,
  isReflection,
  scriptedPrompts,
  teamRows,
  TEAMS,
} from '../src/test-support/scripted-prompts';
import {
  BIN,
  button,
  cliResult,
  connect,
  details,
  expectSound,
  exported,
  headline,
  openProblem,
  test,
} from './support/workbench';

const CSV = ['Ticket;Team', ...teamRows(70, 12).map(({ text, team }) => `${text} <b>now</b>;${team}`)].join(
  '\r\n',
);
const verdict = (page: Page) => page.getByRole('region', { name: 'Verdict' });

test('from a dropped table to a verdict, with a note, an edit and a reload on the way', async ({
  page,
  provide,
}, info) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  const provider = await provide(async (request) => {
    if (isReflection(request)) await held;
    return scriptedPrompts(request);
  });
  await button(page, 'Improve a prompt').click();
  await page
    .getByRole('region', { name: 'Data' })
    .locator('input[type=file]')
    .setInputFiles({ name: 'tickets.csv', mimeType: 'text/csv', buffer: Buffer.from(CSV) });
  await expect(page.getByLabel('Expected column')).toHaveValue('Team');
  await page.getByLabel('Seed prompt').fill('Name the team.');
  await connect(page, provider.url, { model: 'reflector' });
  await button(page, 'Choose the task model').click();
  await page.getByRole('combobox', { name: 'Model', exact: true }).fill('worker');
  await button(page, 'Use this model').click();
  await button(page, 'Try it').click();
  await expect(page.getByText(/Wrong: the answer is "team\d+"/)).toHaveCount(3);
  await page.getByLabel('Budget (metric calls)').fill('50');
  await expect(page.getByRole('alert')).toContainText('at least 90 metric calls');
  await page.getByLabel('Budget (metric calls)').fill('110');
  await page.getByText('More settings').click();
  await page.getByRole('textbox', { name: 'Random seed', exact: true }).fill('1');
  await expect(page.getByRole('note', { name: 'Estimate' })).toContainText('110 metric calls');
  await expectSound(page);
  await button(page, 'Start the run').click();

  await expect(headline(page)).toHaveText('Reflecting on candidate 1');
  await page.getByLabel('Note to the reflections').fill('Be brief.');
  await button(page, 'Send').click();
  await expect(page.getByText('is given this note')).toBeVisible();
  await page.reload();
  await expect(headline(page)).toHaveText('Paused');
  await page
    .getByRole('button', { name: /^Candidate 1 on row/ })
    .first()
    .click();
  await expect(page.getByRole('dialog')).toContainText(/<b>now<\/b>.*no idea.*Wrong/);
  await page.keyboard.press('Escape');
  release();
  await button(page, 'Resume').click();
  await expect(verdict(page)).toContainText('Better than the seed');
  await expect(headline(page)).toContainText('no room');
  expect(provider.requests.filter(isReflection).at(-1)!.prompt).toContain('Be brief.');
  expect(
    new Set(provider.requests.map((request) => `${isReflection(request)} ${request.body.model}`)),
  ).toEqual(new Set(['true reflector', 'false worker']));
  await expect(details(page).locator('ins')).toContainText('Send thing');
  await expect(details(page)).toContainText(/The text lacks \d rules.*so it was accepted.*Fixed \d/s);
  await page.getByRole('radio', { name: 'Latency' }).check();
  await page.getByRole('slider', { name: 'Iteration' }).fill('0');
  await expect(page.locator('.front-dot')).toHaveCount(1);
  await page.getByRole('slider', { name: 'Iteration' }).press('End');
  await expectSound(page);

  await button(page, 'Edit as a new candidate').click();
  const system = Array.from({ length: 12 }, (_, number) => `thing${number} `).join('\n') + '.';
  await page.getByRole('textbox', { name: 'system' }).fill(system);
  await button(page, 'Add it').click();
  await expect(page.getByText('1 edit of yours')).toBeVisible();
  await button(page, 'Continue with more').click();
  await button(page, 'Continue').click();
  await expect(verdict(page)).toContainText(/scores 1 and.*used for an earlier verdict/);
  expect(JSON.parse(await exported(page, 'The best prompt as JSON'))).toMatchObject({
    author: 'user',
    config: { system },
  });
  expect(await exported(page, "The run's log, redacted")).not.toContain('Ticket 1');
  await writeFile(info.outputPath('run.jsonl'), await exported(page, "The run's log as JSONL"));
  expect((await cliResult('resume', info.outputPath('run.jsonl'))).test).toMatchObject({
    best: 1,
    reused: true,
  });
});

test('the example says that it needs a model', async ({ page }) => {
  await page.getByRole('link', { name: /Routing customer messages/ }).click();
  await expect(page.getByText('This needs a model, to run the prompt')).toBeVisible();
  await expect(page.getByText('30 rows to learn from')).toBeVisible();
});

test("GEPA's result opens in the page and on the command line", async ({ page }) => {
  const path = 'src/formats/prompt/fixtures/gepa.json';
  const { best } = await cliResult('import', path);
  await openProblem(page, await readFile(path), 'gepa.json');
  await expect(details(page).getByRole('heading', { level: 2 })).toHaveText(`Candidate ${best}`);
  await expect(details(page).locator('ins').first()).toBeVisible();
  await expect(button(page, /Continue|Resume/)).toHaveCount(0);
  await page.getByRole('button', { name: /^Candidate 1 on row 0/ }).press('ArrowRight');
  await expect(page.getByRole('button', { name: /^Candidate 2 on row 0/ })).toBeFocused();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(() => expectSound(page)).toPass();
});

test("a GEPA run's folder opens in the page and on the command line", async ({ page }) => {
  const folder = 'src/formats/prompt/fixtures/gepa-run';
  const { best } = await cliResult('import', folder);
  const input = page.locator('input[type=file]');
  await input.setInputFiles(`${folder}/candidates.json`);
  await expect(page.getByRole('alert')).toContainText('Open candidates.json, run_log.txt');
  await input.setInputFiles(
    ['candidates.json', 'run_log.txt', 'run_log.json'].map((name) => `${folder}/${name}`),
  );
  await expect(details(page).getByRole('heading', { level: 2 })).toHaveText(`Candidate ${best}`);
});

test('the command line keeps each key with its host, resumes, and takes a note and an edit', async ({
  provide,
}, info) => {
  const [main, task] = [await provide(scriptedPrompts), await provide(scriptedPrompts)];
  const [problem, log, edit] = ['problem.json', 'run.jsonl', 'edit.txt'].map((name) => info.outputPath(name));
  await writeFile(info.outputPath('rows.csv'), CSV);
  await writeFile(
    problem,
    JSON.stringify({
      ...TEAMS,
      steps: [{ system: '{{system}}', user: '{{ticket}}' }],
      dataset: { file: 'rows.csv' },
    }),
  );
  await writeFile(edit, 'thing1 thing2 .\r\n');
  const models = [
    '--base-url',
    main.url,
    '--model',
    'reflector',
    '--task-base-url',
    task.url,
    '--task-model',
    'worker',
  ];
  const cli = (...args) =>
    execaNode(BIN, args, {
      reject: false,
      env: { PARETOSCOPE_API_KEY: 'main-key-123456', PARETOSCOPE_TASK_API_KEY: 'task-key-123456' },
    });

  expect(await cli('run', problem, ...models, '--budget', '60')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('at least 90'),
  });
  expect((await cli('try', problem, ...models)).stdout.match(/Score: 0/g)).toHaveLength(3);
  const first = await cli(
    'run',
    problem,
    ...models,
    '--budget',
    '100',
    '--seed',
    '1',
    '--log',
    log,
    '--json',
  );
  expect(first.exitCode).toBe(0);
  expect(JSON.parse(first.stdout)).toMatchObject({
    status: 'paused',
    evaluations: task.requests.length - 3,
    test: { seed: 0, verdict: 'better' },
  });
  expect(
    [main, task].map(({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))]),
  ).toEqual([['Bearer main-key-123456'], ['Bearer task-key-123456']]);

  expect(await cli('resume', log, ...models.slice(0, 4), '--budget', '200')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('make worker the task model'),
  });
  const second = await cli(
    'resume',
    log,
    ...models,
    '--budget',
    '200',
    '--note',
    'Be brief.',
    '--edit',
    edit,
  );
  expect(second.stdout).toMatch(/Better than the seed.*earlier verdict/);
  expect(main.requests.at(-1)!.prompt).toContain('Be brief.');
  expect((await cli('export', log, '--format', 'csv', '--all')).stdout).toMatch(/thing1 thing2 \.,.*user/);
  expect(blocksIn(main.requests[0].prompt)).toEqual(['Name the team.']);
});

test("a command of the user's own scores each row", async ({ provide }, info) => {
  const provider = await provide(() => '```\nthing0 thing1 thing2 thing3\n```');
  await writeFile(
    info.outputPath('agent.mjs'),
    `import { readFileSync } from 'node:fs';
    const { config, row } = JSON.parse(readFileSync(0, 'utf8'));
    console.log(JSON.stringify({ score: Number(config.system.includes(row.text.match(/thing\\d/)[0])), output: 'said ' + row.id, feedback: 'Learn it.' }));`,
  );
  const problem = {
    ...TEAMS,
    steps: undefined,
    metric: undefined,
    dataset: { rows: teamRows(9, 4) },
    evaluator: { command: ['node', 'agent.mjs'] },
  };
  await writeFile(info.outputPath('problem.json'), JSON.stringify(problem));
  const result = await cliResult(
    'run',
    info.outputPath('problem.json'),
    '--base-url',
    provider.url,
    '--model',
    'm',
    '--log',
    info.outputPath('run.jsonl'),
  );
  expect(result).toMatchObject({
    status: 'completed',
    best: 2,
    test: { seed: 0, best: 1, verdict: 'unclear' },
  });
  expect(provider.requests[0].prompt).toMatch(/Output:\nsaid r\d/);

  const gate = () =>
    execaNode(BIN, ['resume', info.outputPath('run.jsonl'), '--require', 'valid', '--yes'], {
      reject: false,
    });
  expect((await gate()).exitCode).toBe(0);
  await writeFile(info.outputPath('agent.mjs'), 'console.log(0);');
  expect(await gate()).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining('agent.mjs has changed'),
  });
});
