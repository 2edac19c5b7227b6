import { expect, type Page } from '@playwright/test';
import { randomFrom } from '../src/numeric/random';
import { scriptedModel } from '../src/test-support/scripted-model';
import { eventsIn, killWorkers, storedText } from './support/stored';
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

const LOG = "The run's log as JSONL";
const ALL = 'All candidates as JSON';
const KEY = 'sk-marked-0123456789abcdef';
const KILLS = process.env.PARETOSCOPE_FULL_TRIALS ? 50 : 4;

const withSource = (source: string, limits = {}) => ({
  ...SMALL,
  evaluator: { language: 'javascript', source, ...limits },
});
const evaluations = async (page: Page) => parseInt(await page.locator('.meters dd').first().innerText());

/** A provider that holds each call until it is let through. */
function gated(respond) {
  let open = false;
  const held: (() => void)[] = [];
  return {
    respond: async (request) => {
      if (!open) await new Promise<void>((resolve) => held.push(resolve));
      return respond(request);
    },
    open() {
      open = true;
      for (const release of held) release();
    },
    passOne: async () => {
      await expect.poll(() => held.length).toBeGreaterThan(0);
      held.shift()!();
    },
  };
}

test('a run that is reloaded or loses its worker at random moments equals one that never stopped', async ({
  page,
  provide,
}) => {
  test.setTimeout(120_000 + KILLS * 20_000);
  const random = randomFrom('kills');
  const slow = withSource(`${SMALL.evaluator.source.replace('evaluate', 'measure')}
    function evaluate(config) { for (const end = Date.now() + 60; Date.now() < end; ); return measure(config); }`);
  const respond = scriptedModel(slow);
  const budget = 12 * KILLS;
  const calm = await provide(respond);
  await connect(page, calm.url);
  await openProblem(page, slow);
  await start(page, { Budget: budget }, 'Model');
  await expect(headline(page)).toContainText('is spent', { timeout: 300_000 });
  const whole = await exported(page, ALL);

  // The provider answers only a few calls between two kills, so the run can't outrun them on any machine.
  let allowance = 0;
  const server = await provide((request) => (allowance-- > 0 ? respond(request) : { fault: 'hang' }));
  await page.goto('/#/');
  await connect(page, server.url);
  await openProblem(page, slow);
  for (let kill = 0; kill < KILLS; kill++) {
    const allowed = (allowance = 1 + Math.floor(random() * 3));
    await (kill === 0 ? start(page, { Budget: budget }, 'Model') : button(page, 'Resume').click());
    await expect.poll(() => allowance, { intervals: [5] }).toBeLessThan(allowed);
    // Half of the kills wait for an evaluation to be in flight, since calls would otherwise take nearly all.
    const running = page.locator('.status-headline', { hasText: 'Evaluating' });
    if (random() < 0.5) await running.waitFor({ timeout: 1500 }).catch(() => undefined);
    await page.waitForTimeout(random() * 150);
    const shown = await evaluations(page);
    await (random() < 0.5 ? page.reload() : killWorkers(page));
    await expect(headline(page)).toHaveText('Paused');
    expect(await evaluations(page)).toBeGreaterThanOrEqual(shown);
    await expect(page.getByRole('cell', { name: 'Running' })).toHaveCount(0);
  }
  allowance = Infinity;
  await button(page, 'Resume').click();
  await expect(headline(page)).toContainText('is spent', { timeout: 300_000 });
  expect(await exported(page, ALL)).toBe(whole);

  const events = eventsIn(await exported(page, LOG));
  const ofType = (wanted: string) => events.filter(({ type }) => type === wanted);
  expect(ofType('run-started')).toHaveLength(KILLS + 1);
  const paid = new Set();
  for (const event of events) {
    const work = event.call ? ofType('call-started')[event.call - 1].key : event.candidate;
    if (/^(call|evaluation)-started/.test(event.type))
      expect(paid.has(work), `${work} is asked for again`).toBe(false);
    if (/^(call|evaluation)-finished/.test(event.type)) paid.add(work);
  }
  expect(server.requests.length).toBeLessThanOrEqual(ofType('call-started').length);
  expect(ofType('call-finished')).toHaveLength(calm.requests.length);
  const cut = (kind: string) => ofType(`${kind}-started`).length - ofType(`${kind}-finished`).length;
  console.log(`${KILLS} kills cut ${cut('call')} calls and ${cut('evaluation')} evaluations short.`);
});

test('another tab follows a run live, takes it over, and sees it paused when its driver closes', async ({
  page,
  context,
  provide,
}) => {
  const gate = gated(scriptedModel(SMALL, { invalid: 0, duplicates: 0 }));
  const server = await provide(gate.respond);
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { Budget: 20 }, 'Model');
  await expect(headline(page)).toContainText('Calling');

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByText('Running in another tab')).toBeVisible();
  await gate.passOne();
  await expect.poll(() => evaluations(other)).toBe(8);

  await button(other, 'Take over').click();
  await expect(page.getByText('Running in another tab')).toBeVisible();
  await expect(button(other, 'Pause')).toBeVisible();
  await other.close();
  await expect(headline(page)).toHaveText('Paused');
  gate.open();
  await button(page, 'Resume').click();
  await expect(headline(page)).toContainText('is spent');
  const events = eventsIn(await exported(page, LOG));
  expect(events.filter(({ type }) => type === 'evaluation-finished')).toHaveLength(20);
});

test('when storage is full the run pauses, offers the paid reply for download, and goes on once there is room', async ({
  page,
  provide,
}) => {
  const gate = gated(scriptedModel(SMALL));
  const server = await provide(gate.respond);
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { Budget: 10 }, 'Model');
  await expect.poll(() => server.requests.length).toBe(1);

  // Chromium looks at a lowered quota only after half a minute, so the refusal is made where it would arise.
  const engine = page.workers().find((worker) => worker.url().includes('engine'))!;
  await engine.evaluate(() => {
    const { add } = IDBObjectStore.prototype;
    self.makeRoom = () => (IDBObjectStore.prototype.add = add);
    IDBObjectStore.prototype.add = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  gate.open();
  await expect(page.getByRole('alert')).toContainText("the browser's storage is full");
  expect(await storedText(page)).not.toContain('call-finished');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download the log').click(),
  ]);
  const rescued = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  expect(eventsIn(rescued).slice(-2)).toMatchObject([
    { type: 'call-finished' },
    { type: 'run-stopped', reason: 'storage' },
  ]);

  await engine.evaluate(() => void self.makeRoom());
  await button(page, 'Resume').click();
  await expect(headline(page)).toContainText('is spent');
  await page.reload();
  expect((await exported(page, LOG)).startsWith(rescued)).toBe(true);
  expect(server.requests.filter(({ prompt }) => prompt === server.requests[0].prompt)).toHaveLength(1);
});

test('offline, a run waits without using up retries, and goes on by itself', async ({
  page,
  context,
  provide,
}) => {
  const respond = scriptedModel(SMALL);
  const server = await provide((request) => (request.index === 0 ? { fault: 'hang' } : respond(request)));
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { Budget: 5, Retries: 0 }, 'Model');
  await expect.poll(() => server.requests.length).toBe(1);
  await button(page, 'Pause').click();
  await expect(headline(page)).toHaveText('Paused');
  await context.setOffline(true);
  await button(page, 'Resume').click();
  await expect(headline(page)).toHaveText('Waiting for the network');
  await context.setOffline(false);
  await expect(headline(page)).toContainText('is spent');
});

test('offline, a run without a model goes on, though it needs new sandbox threads', async ({
  page,
  context,
}) => {
  const source =
    'function evaluate({ x }) { for (const end = Date.now() + 100; Date.now() < end; ); return { time: x, quality: x }; }';
  await openProblem(page, withSource(source));
  await start(page, { Budget: 2 }, 'Random');
  await expect(headline(page)).toContainText('is spent');
  await context.setOffline(true);
  await button(page, 'Continue with more').click();
  await page.getByRole('textbox', { name: 'Budget' }).fill('12');
  await button(page, 'Continue').click();
  await expect(headline(page)).toHaveText('The budget of 12 evaluations is spent');
});

test('the activity view shows each call, and an echoed key is in no record, export or text', async ({
  page,
  provide,
}) => {
  const respond = scriptedModel(SMALL);
  const server = await provide((request) => {
    if (request.index === 0)
      return { status: 500, body: { error: { message: `Upstream broke for ${KEY}` } } };
    if (request.index === 1) return `Your key is ${KEY}.`;
    if (request.index === 2)
      return JSON.stringify({ candidates: [{ config: { x: 0.5, y: KEY }, reason: `Uses ${KEY}` }] });
    return request.prompt.includes('generation 2')
      ? { status: 401, body: { error: { message: `Bad key ${KEY}` } } }
      : respond(request);
  });
  await connect(page, server.url, { key: KEY });
  await openProblem(page, SMALL);
  await expect(page.getByRole('note', { name: 'Estimate' })).toContainText(/\d+ .*calls.*tokens/);
  await start(page, {}, 'Model');
  await expect(page.getByRole('alert')).toContainText('Bad key');

  await page.getByRole('tab', { name: 'Activity' }).click();
  const calls = page.locator('.calls > li');
  await expect(calls).toHaveCount(server.requests.length - 1);
  await expect(calls.first()).toContainText(/first candidates.*Unreadable1 retry\d+ in, \d+ out[\d.]+ s/);
  await expect(calls.last()).toContainText('Failed');
  await calls.first().locator('summary').click();
  await expect(calls.first()).toContainText(/Upstream broke.*Prompt.*A small problem.*ReplyYour key is/s);

  const seen = [
    await page.content(),
    page.url(),
    await storedText(page),
    ...server.requests.map(({ path, prompt }) => path + prompt),
  ];
  for (const item of [LOG, ALL, 'All candidates as YAML', 'All candidates as CSV'])
    seen.push(await exported(page, item));
  expect(seen.filter((text) => text.includes(KEY))).toEqual([]);
});

test('a candidate that failed in passing is tried again, and no other is measured again', async ({
  page,
}) => {
  // With this seed, the first measurement of some configs draws the outage, and a second one draws anew.
  const source = `function evaluate({ x, y }) {
    if (Math.random() < 0.3) throw new Error('503 Service Unavailable');
    return { time: x, quality: x - y };
  }`;
  await openProblem(page, withSource(source));
  await start(page, { Budget: 20 }, 'Random');
  await expect(headline(page)).toContainText('is spent');
  const before = JSON.parse(await exported(page, ALL));
  const failed = before.filter(({ failure }) => failure).map(({ id }) => id);
  await page.getByRole('tab', { name: 'Failures' }).click();
  await expect(page.getByRole('tabpanel').last()).toContainText(`Raises the budget by ${failed.length}`);
  await button(page, `Try ${failed.length} again`).click();
  await expect.poll(() => evaluations(page)).toBe(20 + failed.length);
  await expect(button(page, 'Continue with more')).toBeVisible();

  const measured = eventsIn(await exported(page, LOG)).filter(({ type }) => type === 'evaluation-started');
  expect(measured.slice(20).map(({ candidate }) => candidate)).toEqual(failed);
  const mended = JSON.parse(await exported(page, ALL)).find(
    ({ id, objectives }) => objectives && failed.includes(id),
  );
  await page.getByRole('tab', { name: 'Candidates' }).click();
  await page.locator(`tr[data-id="${mended.id}"]`).click();
  await expect(details(page)).toContainText('Earlier failures503 Service Unavailable');
});

test('nothing is spent by accident: a double click, a run in the bin, a forgotten key, another model', async ({
  page,
  provide,
}) => {
  const server = await provide(() => ({ fault: 'hang' }));
  await connect(page, server.url, { key: KEY });
  await openProblem(page, SMALL);
  await start(page, { 'Token limit': 50_000 }, 'Model');
  await expect.poll(() => server.requests.length).toBe(1);
  await button(page, 'Pause').click();
  await button(page, 'Resume').dispatchEvent('click', { detail: 2 });
  await expect(page.locator('.meters')).toContainText(/Tokens, with reserved[\d.]+K of 50K/);

  await page.reload();
  await button(page, 'Resume').click();
  await expect(page.getByRole('dialog', { name: 'Connect a model' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Resume')).toBeFocused();
  await connect(page, server.url, { key: KEY, model: 'scripted-large' });
  await button(page, 'Resume with scripted-large').click();
  await expect
    .poll(() => server.requests.map(({ body }) => body.model))
    .toEqual(['scripted', 'scripted-large']);

  await button(page, 'Actions for small').click();
  await page.getByRole('menuitem', { name: 'Move to the bin' }).click();
  await expect(page.getByText('This run is in the bin.')).toBeVisible();
  await expect(headline(page)).toHaveText('Paused');
  await expect(button(page, /^Resume/)).toHaveCount(0);
  expect(eventsIn(await exported(page, LOG)).filter(({ type }) => type === 'run-started')).toHaveLength(2);
});

test('a target ends a run early, and a token limit pauses one within it', async ({ page, provide }) => {
  await openProblem(page, SMALL);
  await start(page, { 'Target: quality': 0.5 });
  await expect(headline(page)).toContainText(/target/i);
  expect(await evaluations(page)).toBeLessThan(60);

  const server = await provide(scriptedModel(SMALL));
  await page.goto('/#/');
  await connect(page, server.url);
  await openProblem(page, SMALL);
  await start(page, { 'Token limit': 5000 }, 'Model');
  await expect(headline(page)).toHaveText('The token limit is reached');
  const usage = eventsIn(await exported(page, LOG)).flatMap(({ reply }) => reply?.usage ?? []);
  expect(usage.length).toBeGreaterThan(0);
  expect(
    usage.reduce((sum, { inputTokens, outputTokens }) => sum + inputTokens + outputTokens, 0),
  ).toBeLessThanOrEqual(5000);
});

test('the content security policy lets the whole workbench run, and stops a foreign script and request', async ({
  page,
  provide,
}) => {
  const violations: string[] = [];
  await page.exposeFunction('report', (directive: string) => violations.push(directive));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => window.report(event.effectiveDirective)),
  );
  await page.reload();
  await button(page, 'New problem').click();
  await expect(page.getByRole('textbox', { name: "The evaluator's code" })).toBeVisible();
  await start(page, { Budget: 5 });
  await expect(headline(page)).toContainText('is spent');
  await exported(page, ALL);
  expect(violations).toEqual([]);

  const server = await provide(() => 'OK');
  await page.evaluate(async (url) => {
    document.body.append(
      Object.assign(document.createElement('script'), { textContent: 'document.title = "ran"' }),
    );
    await fetch(`${url}/models`).catch(() => undefined);
  }, server.url);
  await expect.poll(() => violations).toEqual(['script-src-elem', 'connect-src']);
  expect(server.listings).toEqual([]);
});
