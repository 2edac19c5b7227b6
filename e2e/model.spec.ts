import { expect } from '@playwright/test';
import { afterThinking, refusal } from '../src/test-support/provider-harness';
import { keysAsked, scriptedModel } from '../src/test-support/scripted-model';
import {
  button,
  connect,
  details,
  exported,
  headline,
  openProblem,
  SMALL,
  start,
  test,
} from './support/workbench';

const KEY = 'sk-marked-0123456789abcdef';

// Ollama is called as any compatible server is, and the other tests use one of those.
for (const provider of ['anthropic', 'openai', 'azure', 'google', 'openrouter']) {
  test(`a model at ${provider} drives a run from the worker`, async ({ page, provide }) => {
    const server = await provide(scriptedModel(SMALL));
    await connect(page, provider === 'azure' ? new URL(server.url).origin : server.url, {
      provider,
      key: KEY,
    });
    await openProblem(page, SMALL);
    await start(page, { Budget: '', Generations: 2 }, 'Model');
    await expect(headline(page)).toHaveText('Finished 2 generations');

    const text = await exported(page, 'All candidates as JSON');
    expect(new Set(JSON.parse(text).map(({ author }) => author))).toEqual(
      new Set(['model-initial', 'model-offspring']),
    );
    expect(text).not.toContain(KEY);
    expect(
      server.requests.every(
        ({ headers, path }) => JSON.stringify(headers).includes(KEY) && !path.includes(KEY),
      ),
    ).toBe(true);
    await expect(page.locator('.meters')).toContainText(
      new RegExp(`Calls${server.requests.length}Tokens[\\d.]+K?Costnot reported`),
    );
  });
}

test("a model's reasons, parents and insights are shown as the model's", async ({ page, provide }) => {
  const server = await provide(scriptedModel(SMALL));
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { Budget: '', Generations: 3 }, 'Model');
  await expect(headline(page)).toContainText('Finished');
  expect(new Set(server.requests.flatMap(keysAsked)).size).toBe(4);
  const candidates = JSON.parse(await exported(page, 'All candidates as JSON'));

  const failed = candidates.find(({ failure }) => failure);
  await page.getByRole('tab', { name: 'Failures' }).click();
  await page
    .getByRole('tabpanel')
    .last()
    .getByRole('button', { name: `Candidate ${failed.id}`, exact: true })
    .click();
  await expect(details(page)).toContainText(`InsightBy the model${failed.insight}`);
  await expect(details(page)).toContainText(`ReasonBy the model${failed.reason}`);

  await page.getByRole('tab', { name: 'Candidates' }).click();
  await page.getByRole('columnheader', { name: '#' }).getByRole('button').click();
  const child = candidates.findLast(({ parents }) => parents.length > 0);
  await page.locator('.table-scroller').evaluate((table) => table.scrollTo(0, 0));
  await page.locator(`tr[data-id="${child.id}"]`).click();
  await details(page)
    .getByRole('button', { name: `Candidate ${child.parents[0]}`, exact: true })
    .click();
  await expect(details(page).getByRole('heading').first()).toHaveText(`Candidate ${child.parents[0]}`);

  await page.getByRole('tab', { name: 'Insights' }).click();
  await expect(page.getByRole('tabpanel').last()).toContainText(
    /Generation 2.*Performance insightsBy the model.*Constraint guide.*By the model/,
  );
});

test('a problem whose candidates are text asks for a model, and runs with one', async ({ page, provide }) => {
  await page.getByRole('link', { name: 'Alert rule for logs' }).click();
  await expect(page.getByText('This problem needs a model')).toBeVisible();
  await expect(button(page, 'Start the run')).toHaveCount(0);
  const server = await provide(
    () => 'Try these:\n```json\n[{"pattern": "FATAL"}, {"pattern": "(open"},]\n```',
  );
  await connect(page, server.url);
  await start(page, { Generations: 1, 'Repair rounds': 0 }, 'Model');
  await expect(headline(page)).toContainText('Finished');
  const [, good, bad] = JSON.parse(await exported(page, 'All candidates as JSON'));
  expect(good.objectives.length).toBe(5);
  expect(bad).toMatchObject({ measured: false, failure: { phase: 'validate' } });
});

test('a wait shows its cause and a countdown, and "Retry now" ends it', async ({ page, provide }) => {
  const respond = scriptedModel(SMALL);
  const limited = {
    status: 429,
    body: { error: { message: 'Slow down' } },
    headers: { 'retry-after': '50', 'access-control-expose-headers': 'retry-after' },
  };
  const server = await provide((request) => (request.index === 0 ? limited : respond(request)));
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { Budget: 5 }, 'Model');
  await expect(headline(page)).toHaveText('Waiting to retry (1 of 12)');
  await expect(page.locator('.status-detail')).toContainText('Slow down');
  await expect(page.getByRole('timer')).toHaveText(/^\d+ s$/);
  await button(page, 'Retry now').click();
  await expect(headline(page)).toContainText('is spent', { timeout: 40_000 });
});

test('a call shows what it is doing and for how long, and a silent one can be sent again', async ({
  page,
  provide,
}) => {
  let say;
  const held = {
    raw(response) {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      say = (delta) => response.write(`data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`);
    },
  };
  const server = await provide(({ index }) => (index === 0 ? { fault: 'hang' } : held));
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { Budget: 5 }, 'Model');
  await page.getByRole('tab', { name: 'Activity' }).click();
  const status = page.locator('.status-detail');
  await expect(status).toContainText(/^Waiting \d+ s/);
  await expect(status).toContainText('Nothing has come yet', { timeout: 20_000 });
  await button(page, 'Retry now').click();
  await expect.poll(() => say !== undefined).toBe(true);
  await expect(button(page, 'Retry now')).toBeHidden();

  say({ reasoning_content: 'Let me see.' });
  await expect(status).toContainText(/^Thinking \d+ s/);
  await expect(page.locator('.calls summary')).toContainText(/Thinking1 retry\d+ s/);
  say({ content: '{"candidates": [' });
  await expect(status).toContainText(/^Writing \d+ s.*candidates/);
});

test('the dialog keeps prices through a change, and knows the key of an address that it has', async ({
  page,
}) => {
  await connect(page, 'http://127.0.0.1:1/v1', { key: KEY });
  await button(page, 'scripted').click();
  await page.getByText('Prices, to see').click();
  await page.getByLabel('Input price').fill('1');
  await page.getByLabel('Output price').fill('4');
  await page.getByRole('combobox', { name: 'Model', exact: true }).fill('scripted-large');
  await expect(page.getByText('These prices were given for scripted.')).toBeVisible();
  await page.getByLabel('Address').fill('http://127.0.0.1:1/v');
  await expect(page.getByLabel('API key')).toHaveValue('');
  await page.getByLabel('Address').fill('http://127.0.0.1:1/v1/');
  await expect(page.getByLabel('API key')).toHaveValue(KEY);
  await page.getByLabel('Provider').selectOption('azure');
  await expect(page.getByLabel('Output price')).toHaveValue('4');
});

test('pause interrupts a call, and spent credit pauses a run that then goes on with another provider', async ({
  page,
  provide,
}) => {
  const spent = {
    status: 429,
    body: { error: { code: 'insufficient_quota', message: `No quota for ${KEY}` } },
  };
  const first = await provide(({ index }) => (index === 0 ? { fault: 'hang' } : spent));
  await connect(page, first.url, { provider: 'openai', key: KEY });
  await openProblem(page, SMALL);
  await start(page, { Budget: 5 }, 'Model');
  await expect(headline(page)).toHaveText('Calling the model for first candidates');
  await expect.poll(() => first.requests.length).toBe(1);
  await button(page, 'Pause').click();
  await button(page, 'Resume').click();
  await expect(page.getByRole('alert')).toContainText(/credit/i);
  expect(first.requests).toHaveLength(2);
  expect(await page.content()).not.toContain(KEY);

  const second = await provide(scriptedModel(SMALL));
  await connect(page, second.url, { provider: 'anthropic' });
  await button(page, 'Resume').click();
  await expect(headline(page)).toContainText('is spent');
  expect(JSON.stringify(second.requests)).not.toContain(KEY);
});

test('a connection is tested and listed, and its key is kept only on request and only for its address', async ({
  page,
  provide,
}) => {
  const server = await provide(() => 'OK');
  const stored = () => page.evaluate(() => JSON.stringify({ ...localStorage }));
  await button(page, 'Connect a model').click();
  await page.getByLabel('Provider').selectOption('compatible');
  await page.getByLabel('Address').fill(server.url);
  await page.getByLabel('API key').fill(KEY);
  await button(page, 'Test connection').click();
  await page.getByLabel('Listed models').selectOption('scripted-large');
  await button(page, 'Test connection').click();
  await expect(page.getByText('It works')).toBeVisible();
  expect(server.requests.map(({ body }) => body.model)).toEqual(['scripted-large']);
  await button(page, 'Use this model').click();
  expect(await stored()).not.toContain(KEY);

  await button(page, 'scripted-large').click();
  await page.getByLabel('Remember on this device').check();
  await button(page, 'Use this model').click();
  await page.reload();
  await button(page, 'scripted-large').click();
  await expect(page.getByLabel('API key')).toHaveValue(KEY);
  await page.getByLabel('Address').fill(`${server.url}/elsewhere`);
  await expect(page.getByLabel('API key')).toHaveValue('');
  await button(page, 'Forget the key').click();
  expect(await stored()).not.toContain(KEY);
});

test('a model gets its effort and room to think, and a refused temperature is shown', async ({
  page,
  provide,
}) => {
  const server = await provide((request) =>
    'temperature' in request.body
      ? refusal(400, "Unsupported parameter: 'temperature'")
      : afterThinking(20_000, request, scriptedModel(SMALL)(request)),
  );
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await page.getByText('More settings').click();
  await page.getByLabel('Thinking effort').selectOption('low');
  await page.getByLabel('Temperature').fill('0.5');
  await page.getByText('More settings').click();
  await start(page, { Budget: '', Generations: 2 }, 'Model');
  await expect(headline(page)).toHaveText('Finished 2 generations');
  expect(server.requests.at(-1)!.body.reasoning_effort).toBe('low');
  await expect(page.locator('.meters')).toContainText(/Thinking tokens[\d.]+K/);
  await expect(page.getByText('does not take the temperature that you set')).toBeVisible();
});
