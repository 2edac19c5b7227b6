import { readFile, writeFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { readLog } from '../src/formats/log/read';
import { FORMAT_VERSION } from '../src/run/log/versions';
import { eventsIn, storedText } from './support/stored';
import { button, cliResult, exported, headline, openProblem, SMALL, start, test } from './support/workbench';

const LOG = "The run's log as JSONL";
const ALL = 'All candidates as JSON';
const entries = (page: Page) => page.locator('.run-list > li');
const toRuns = (page: Page) => page.getByRole('link', { name: 'Runs', exact: true }).click();
const configsOf = (candidates) => candidates.map(({ config, objectives }) => ({ config, objectives }));

async function finishedRun(page: Page, name: string, budget = 10) {
  await page.goto('/#/');
  await openProblem(page, { ...SMALL, name });
  await start(page, { Budget: budget });
  await expect(headline(page)).toContainText('is spent');
}

async function act(page: Page, run: string, action: string) {
  await button(page, `Actions for ${run}`).click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('each run has its own URL, which survives a reload, and back and forward work', async ({ page }) => {
  await finishedRun(page, 'first');
  const [url, candidates] = [page.url(), await exported(page, ALL)];
  await finishedRun(page, 'second', 6);
  await toRuns(page);
  await expect(entries(page)).toHaveText([
    /second.*Budget spent6 of 6 evaluations.*free/,
    /first.*10 of 10 evaluations/,
  ]);
  expect(await entries(page).last().locator('.thumbnail circle').count()).toBeGreaterThan(0);
  await page.getByRole('link', { name: 'first' }).click();
  expect(page.url()).toBe(url);
  await page.reload();
  expect(await exported(page, ALL)).toBe(candidates);
  await page.goBack();
  await expect(entries(page)).toHaveCount(2);
  await page.goForward();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('first');
  await page.goto('/#/run/unknown');
  await expect(page.getByRole('alert')).toContainText('not stored in this browser');
});

test('runs are renamed, duplicated, searched, deleted and restored, until the bin is emptied', async ({
  page,
}) => {
  await finishedRun(page, 'alpha');
  await toRuns(page);
  await act(page, 'alpha', 'Rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('Tuesday');
  await page.keyboard.press('Enter');
  await act(page, 'Tuesday', 'Duplicate');
  await expect(entries(page)).toHaveText([/Tuesday \(copy\)alpha.*10 of 10/, /Tuesdayalpha/]);
  await page.getByRole('searchbox').fill('COPY alpha');
  await expect(entries(page)).toHaveCount(1);
  await page.getByRole('searchbox').clear();

  await act(page, 'Tuesday', 'Move to the bin');
  await act(page, 'Tuesday (copy)', 'Move to the bin');
  await page.getByRole('radio', { name: 'Bin (2)' }).check();
  await entries(page).first().getByRole('button', { name: 'Restore' }).click();
  await expect(entries(page)).toHaveCount(1);
  await button(page, 'Empty the bin').click();
  await button(page, 'Remove for good').click();
  await expect(page.getByText('The bin is empty')).toBeVisible();
  expect((await storedText(page)).match(/run-created/g)).toHaveLength(1);

  await page.getByRole('radio', { name: 'Stored (1)' }).check();
  await page.getByRole('link', { name: 'Tuesday (copy)' }).click();
  expect(JSON.parse(await exported(page, ALL))).toHaveLength(9);
});

for (const granted of [true, false]) {
  test(`persistent storage is asked for, and the library ${granted ? 'is quiet once granted' : 'says that it was refused'}`, async ({
    page,
  }) => {
    await page.evaluate((answer) => (navigator.storage.persist = async () => answer), granted);
    await finishedRun(page, 'kept', 2);
    await toRuns(page);
    await expect(entries(page)).toHaveCount(1);
    await expect(page.getByText('has not granted persistent storage')).toHaveCount(granted ? 0 : 1);
  });
}

test('a log goes from the page to the command line and back, and continues in each', async ({
  page,
}, info) => {
  const [problem, log] = [info.outputPath('problem.json'), info.outputPath('run.jsonl')];
  await writeFile(problem, JSON.stringify(SMALL));
  await finishedRun(page, 'small');
  const url = page.url();
  await writeFile(log, await exported(page, LOG));
  expect((await cliResult('resume', log, '--budget', '20')).evaluations).toBe(20);

  await toRuns(page);
  await openProblem(page, await readFile(log), 'run.jsonl');
  await expect(headline(page)).toHaveText('The budget of 20 evaluations is spent');
  expect(page.url()).toBe(url);
  await button(page, 'Continue with more').click();
  await button(page, 'Continue').click();
  await expect(headline(page)).toHaveText('The budget of 30 evaluations is spent');
  const whole = await cliResult('run', problem, '--budget', '30', '--seed', '1');
  expect(configsOf(JSON.parse(await exported(page, ALL)))).toEqual(configsOf(whole.candidates));

  // The file and the stored run now go separate ways, so opening the file must replace nothing.
  await cliResult('resume', log, '--budget', '22');
  await toRuns(page);
  await openProblem(page, await readFile(log), 'run.jsonl');
  await expect(headline(page)).toContainText('22 evaluations');
  await toRuns(page);
  await expect(entries(page)).toHaveText([/small \(from a file\).*22 of 22/, /30 of 30/]);
});

test('a torn, damaged or newer log says what is wrong, and opens as far as it can', async ({ page }) => {
  const text = await readFile('e2e/fixtures/log-v1.jsonl', 'utf8');
  const lines = text.split('\n');
  await openProblem(page, text.replace('"format":1', '"format":99'), 'newer.jsonl');
  await expect(page.getByRole('alert')).toContainText(/newer\.jsonl.*version 99/);

  await openProblem(page, lines.with(20, '{"seq":20,"ti').join('\n'), 'damaged.jsonl');
  await expect(page.getByText('Line 21 of damaged.jsonl is damaged')).toBeVisible();
  await expect(headline(page)).toHaveText('Paused');
  expect(eventsIn(await exported(page, LOG))).toHaveLength(20);

  await toRuns(page);
  await openProblem(page, `${text}{"seq":`, 'torn.jsonl');
  await expect(page.getByText(/only half written/)).toBeVisible();
  // The fixture is of an older version, so its events come out upgraded.
  expect(eventsIn(await exported(page, LOG))).toEqual(readLog(Buffer.from(text)).events);
});

for (const version of [1, 2])
  test(`a database of version ${version} opens whole, and as one from a newer version is left untouched`, async ({
    page,
  }) => {
    const { runs, events, problems } = JSON.parse(
      await readFile(`e2e/fixtures/database-v${version}.json`, 'utf8'),
    );
    const install = async (version: number) => {
      // A file of the same origin that is not the workbench, and so holds no connection.
      await page.goto('/icon.svg');
      await page.evaluate(
        async ([version, runs, events, problems]) => {
          await new Promise((resolve) => (indexedDB.deleteDatabase('paretoscope').onsuccess = resolve));
          const request = indexedDB.open('paretoscope', version);
          request.onupgradeneeded = () => {
            for (const [name, records] of Object.entries({ runs, ...(problems && { problems }) })) {
              const store = request.result.createObjectStore(name, { keyPath: 'id' });
              for (const record of records) store.add(record);
            }
            const store = request.result.createObjectStore('events');
            for (const [key, value] of events) store.add(value, key);
          };
          await new Promise((resolve) => (request.onsuccess = resolve));
          request.result.close();
        },
        [version, runs, events, problems],
      );
      await page.goto('/#/runs');
    };

    await install(version);
    await page.getByRole('link', { name: runs[0].name }).click();
    expect(eventsIn(await exported(page, LOG))).toMatchObject(
      events
        .flatMap(([, value]) => JSON.parse(value))
        .map((record) => ({ ...record, format: FORMAT_VERSION })),
    );
    await button(page, 'Continue with more').click();
    await button(page, 'Continue').click();
    await expect(headline(page)).toHaveText('The budget of 6 evaluations is spent');

    await page.goto('/#/');
    await button(page, 'New problem').click();
    await expect(page.getByText('Saved in this browser')).toBeVisible();
    for (const { id, name } of problems ?? []) {
      await page.goto(`/#/problem/${id}`);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
      await expect(button(page, 'Start the run')).toBeEnabled();
    }

    await install(99);
    await expect(page.getByRole('alert')).toContainText('newer version');
    expect(await storedText(page)).toContain(runs[0].id);
  });
