import { once } from 'node:events';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { scriptedPrompts, TEAMS } from '../src/test-support/scripted-prompts';
import { test } from './support/cli';
import { details, exported, headline, SMALL, start } from './support/workbench';

test("the page shows the traces and the examples of a program's own pipeline", async ({
  page,
  paretoscope,
  provider,
}) => {
  const { optimize } = await import(resolve('dist/library/index.js'));
  const { url } = await provider(() => '```\nName the team.\n```');
  let log = '';
  const { candidates, best } = await optimize(
    { ...TEAMS, steps: undefined, metric: undefined, examples: 6 },
    {
      ...{ seed: 1, generations: 4, save: (line) => (log += line) },
      model: { provider: 'compatible', baseUrl: url, model: 'scripted' },
      evaluate(_, { text, team }, { examples }) {
        const output = scriptedPrompts({ system: examples.map((row) => row.text).join(' '), prompt: text });
        const trace = [
          { name: 'search', found: '<b>a page</b>' },
          { component: 'system', output },
        ];
        return { score: Number(output.toLowerCase() === `${team}.`), output, trace };
      },
    },
  );
  const [line] = await once(paretoscope(['--port', '0', '--no-open']).stdout, 'data');
  await page.goto(/http\S+/.exec(String(line))![0]);
  await page
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'run.jsonl', mimeType: 'text/plain', buffer: Buffer.from(log) });
  await expect(details(page).getByRole('list', { name: 'Examples' })).toContainText(
    `Training row ${candidates[best - 1].exampleRows[0]}`,
  );
  await page
    .getByRole('button', { name: /^Candidate 1 on row/ })
    .first()
    .click();
  await expect(page.getByRole('list', { name: 'Trace' })).toContainText(
    /search.*<b>a page<\/b>.*2\. system.*Component/,
  );
});

test('configs for which a served command builds the same thing are measured once', async ({
  page,
  paretoscope,
  write,
}) => {
  const evaluator = {
    prepare: ['sh', '-c', 'echo $(({{y}} > 50)) > built'],
    materialize: ['cat', 'built'],
    command: ['sh', '-c', 'echo "{\\"time\\": $(cat built), \\"quality\\": 1}"'],
    noisy: false,
  };
  const seeds = [10, 20, 90].map((y) => ({ x: 0, y }));
  const server = paretoscope([
    'serve',
    write('project/p.json', { ...SMALL, seeds, evaluator }),
    '--port',
    '0',
  ]);
  await page.goto(/http\S+/.exec(String((await once(server.stdout, 'data'))[0]))![0]);
  await start(page, { Budget: 2 });
  await expect(headline(page)).toContainText('is spent');
  const all = JSON.parse(await exported(page, 'All candidates as JSON'));
  expect(all.map(({ measured, objectives }) => [measured, objectives.time])).toEqual([
    [true, 0],
    [false, 0],
    [true, 1],
  ]);
});
