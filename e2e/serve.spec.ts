import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { isRunning } from '../src/test-support/commands';
import { addressOf, test } from './support/cli';
import { button, details, exported, headline, SMALL, start } from './support/workbench';

/** Each evaluation notes its process, and ends once the file `go` exists. */
function gated(write, folder, more = {}) {
  write(
    'project/bench.cjs',
    `const fs = require('fs'), { x, y } = JSON.parse(fs.readFileSync(0));
    fs.appendFileSync(${JSON.stringify(join(folder, 'pids'))}, process.pid + '\\n');
    setInterval(() => {
      if (fs.existsSync(${JSON.stringify(join(folder, 'go'))})) { console.log(JSON.stringify({ time: x, quality: y })); process.exit(); }
    }, 20);`,
  );
  write('pids', '');
  return write('project/p.json', {
    ...SMALL,
    constraints: ['y !== 13'],
    evaluator: { command: ['node', 'bench.cjs'], ...more },
  });
}

test('the compression example runs from the page, and shows its spread', async ({ page, paretoscope }) => {
  await page.goto(
    await addressOf(paretoscope(['serve', resolve('examples/compression/problem.yaml'), '--port', '0'])),
  );
  await expect(page).toHaveURL(/#\/served$/);
  await page.getByRole('textbox', { name: 'quality' }).fill('1');
  await button(page, 'Try it').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(/size[\d.]+ KB/);
  await start(page, { Budget: 4 });
  await expect(headline(page)).toContainText('is spent');
  await expect(details(page)).toContainText('the plain mean of 2 measurements');
  await expect(page.locator('.whiskers')).toHaveCount(1);
  const [seed] = JSON.parse(await exported(page, 'All candidates as JSON'));
  expect(seed.metrics.ratio).toBeGreaterThan(2);
});

test('a command goes on through a reload and is not run twice, and a pause ends it', async ({
  page,
  paretoscope,
  write,
  read,
  folder,
}) => {
  await page.goto(await addressOf(paretoscope(['serve', gated(write, folder), '--port', '0'])));
  const pids = () => read('pids').split('\n').filter(Boolean).map(Number);
  await start(page, { Budget: 1 });
  await expect.poll(pids).toHaveLength(1);
  await button(page, 'Pause').click();
  await expect.poll(() => pids().map(isRunning)).toEqual([false]);

  await button(page, 'Resume').click();
  await expect.poll(pids).toHaveLength(2);
  await page.reload();
  await expect(headline(page)).toHaveText('Paused');
  write('go', '');
  await button(page, 'Resume').click();
  await expect(headline(page)).toContainText('is spent');
  expect(pids()).toHaveLength(2);
  expect(await exported(page, "The run's log as JSONL")).not.toContain(
    await page.evaluate(() => localStorage['paretoscope.serve-token']),
  );
});

test('a try that a reload cut off frees its slot, and the results of a run start the next', async ({
  page,
  paretoscope,
  write,
  read,
  folder,
}) => {
  await page.goto(
    await addressOf(paretoscope(['serve', gated(write, folder, { concurrency: 1 }), '--port', '0'])),
  );
  const pids = () => read('pids').split('\n').filter(Boolean).map(Number);
  await button(page, 'Try it').click();
  await expect.poll(pids).toHaveLength(1);
  await page.reload();
  await start(page, { Budget: 1 });
  await expect.poll(() => pids().map(isRunning)).toEqual([false, true]);
  write('go', '');
  await expect(headline(page)).toContainText('is spent');

  await page.getByRole('tab', { name: 'Problem' }).click();
  await button(page, 'Use it with these results').click();
  await expect(page.getByRole('group', { name: 'Past trials' })).toContainText('1 past trial');
  await button(page, 'Start the run').click();
  await expect(headline(page)).toContainText('is spent');
  expect(JSON.parse(await exported(page, 'All candidates as JSON'))).toHaveLength(2);
});

test('the server wants its token, its origin and its host, and runs only valid configs of its own command', async ({
  paretoscope,
  write,
  read,
  folder,
}) => {
  const url = new URL(await addressOf(paretoscope(['serve', gated(write, folder), '--port', '0'])));
  write('go', '');
  const authorization = `Bearer ${url.hash.split('/').at(-1)}`;
  const post = async (route, body, headers = {}) => {
    const sent = request(`${url.origin}/api/${route}`, {
      method: 'POST',
      headers: { authorization, ...headers },
    }).end(JSON.stringify(body));
    const [response] = await once(sent, 'response');
    return [response.statusCode, String(Buffer.concat(await response.toArray()))];
  };
  const { evaluator } = JSON.parse((await post('problem', {}))[1]);
  const job = {
    identity: JSON.stringify([evaluator.command, evaluator.directory, null, null, ['time', 'quality']]),
    id: 'a',
    seed: 1,
    config: { x: 0, y: 1 },
  };

  const refusals = await Promise.all([
    post('evaluate', job, { authorization: 'Bearer wrong' }),
    post('evaluate', job, { origin: 'http://example.test' }),
    post('evaluate', job, { host: `example.test:${url.port}` }),
    post('evaluate', { ...job, identity: 'another' }),
    post('evaluate', { ...job, id: '../a' }),
  ]);
  expect(refusals.map(([status]) => status)).toEqual([401, 403, 403, 409, 400]);
  for (const config of [
    { x: '; ls', y: 1 },
    { x: 0, y: 13 },
    { x: 0, y: 1, more: 1 },
  ])
    await expect
      .poll(async () => (await post('evaluate', { ...job, config }))[1])
      .toContain('"phase":"validate"');
  expect(read('pids')).toBe('');

  const marker = join(folder, 'marker');
  await expect
    .poll(async () => (await post('evaluate', { ...job, command: ['touch', marker] }))[1])
    .toContain('"quality":1');
  expect(existsSync(marker)).toBe(false);
});
