import { expect, type Page } from '@playwright/test';
import { startService } from '../src/test-support/service';
import {
  button,
  details,
  expectSound,
  exported,
  headline,
  openProblem,
  SMALL,
  start,
  test,
} from './support/workbench';

const SEEDS = [1, 2, 3].map((y) => ({ x: y / 10, y }));
const all = async (page: Page) => JSON.parse(await exported(page, 'All candidates as JSON'));

function paste(target, text: string) {
  return target.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test('Python runs in an opaque origin without network, and a loop or a glutton fails alone', async ({
  page,
}) => {
  const service = await startService(() => [200, '']);
  const source = `import js
async def evaluate(config):
    while config["y"] == 2: pass
    if config["y"] == 3: return [bytearray(1 << 24) for _ in range(99)]
    reached = []
    for code in ["fetch('${service.url}')", "import('${service.url}')", "(async () => indexedDB.open('paretoscope'))()"]:
        try:
            await js.eval(code)
            reached.append(code)
        except Exception as error:
            print(error)
    return {"time": 1, "quality": len(reached), "feedback": js.origin}`;
  await openProblem(page, {
    ...SMALL,
    seeds: SEEDS,
    evaluator: { language: 'python', source, timeout: 5, memory: 64 },
  });
  await start(page, { Generations: 0, 'Evaluations at once': 1 });
  await expect(headline(page)).toContainText('Finished');
  expect(await all(page)).toMatchObject([
    { objectives: { quality: 0 }, feedback: 'null' },
    { failure: { phase: 'timeout' } },
    { failure: { message: expect.stringContaining('64 MB') } },
  ]);
  expect(service.posts).toEqual([]);
  await expect(page.locator('iframe')).toHaveCount(0);
  await service.close();
});

test('a service is called only once its address is allowed, also from a log, and its noise is shown', async ({
  page,
  context,
}) => {
  const service = await startService(({ config, index }) => [
    200,
    { time: config.x + index / 100, quality: config.y },
  ]);
  await openProblem(page, { ...SMALL, seeds: SEEDS, evaluator: { url: service.url } });
  await start(page, { Generations: 0 });
  await expect(page.getByRole('dialog')).toContainText(service.url);
  await button(page, 'Cancel').click();
  expect(service.posts).toEqual([]);
  await button(page, 'Start the run').click();
  await button(page, 'Allow this address').click();
  await expect(headline(page)).toContainText('Finished');
  await expect(page.locator('.whiskers')).toHaveCount(0);

  const other = await context.newPage();
  await other.goto('/');
  await openProblem(other, await exported(page, "The run's log as JSONL"), 'run.jsonl');
  await button(other, 'Measure the front again').click();
  await expect(other.getByRole('dialog')).toContainText(service.url);
  expect(service.posts).toHaveLength(3);
  await button(other, 'Allow this address').click();
  await expect(details(other)).toContainText('The mean of 2 measurements');
  await expect(other.locator('.whiskers')).toHaveCount(1);
  await expect.poll(() => service.posts.length).toBe(6);
  await service.close();
});

test('candidates wait across a reload for results that are typed, pasted, opened or taken back', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 900 });
  await openProblem(page, { ...SMALL, seeds: [...SEEDS, { x: 1, y: 9 }], evaluator: { manual: true } });
  await start(page, { Budget: 4 });
  const cell = (name: string, id: number) =>
    page.getByRole('textbox', { name: `${name} of candidate ${id}` });
  await cell('time', 1).fill('1,234');
  await expect(cell('time', 1)).toHaveAccessibleDescription('Write 1234 or 1.234.');
  await paste(cell('time', 1), '1,5\t7\r\n2.5\t8\r\n');
  await cell('Failure', 3).fill('spilt');
  await page.reload();
  await expectSound(page);
  await button(page, 'Enter 3 results').click();
  await expect(page.getByRole('heading', { name: '1 measurement to make' })).toBeVisible();

  await page.locator('tr[data-id="3"] td').first().click();
  await button(page, 'Take the result back').click();
  await expect(cell('Failure', 3)).toHaveValue('');
  await openProblem(page, 'id;time;quality\n3;3,5;9\n4;4,5;1\n', 'sheet.csv');
  await button(page, 'Enter 2 results').click();
  await expect(headline(page)).toContainText('is spent');
  expect((await all(page)).map(({ objectives }) => objectives.time)).toEqual([1.5, 2.5, 3.5, 4.5]);
});

test('pasted trials are asked about, explored, and carried into a run', async ({ page }) => {
  await page.getByRole('link', { name: 'Import past trials' }).click();
  await paste(
    page.getByRole('textbox'),
    'Old trials\n\nx\ty\ttime\tquality\n1\t5\t1,250\t3\n0\t6\t2,500\t9\n1\t7\t3,000\t1\n',
  );
  await expect(page.getByRole('alert')).toContainText(
    'Line 4: "1,250" in the column "time" could be 1250 or 1.25',
  );
  await page.getByLabel('Decimal mark').selectOption(',');
  await page.getByLabel('Role of quality').selectOption('Maximise');
  await expect(page.getByRole('region', { name: 'Import' })).toContainText(/3 trials.*Line 1 is skipped/);
  await expectSound(page);
  await button(page, 'Explore the trials').click();
  await expect(headline(page)).toHaveText('Imported 3 trials from pasted cells');
  await expect(page.locator('.front-dot')).toHaveCount(2);

  await page.getByRole('tab', { name: 'Problem' }).click();
  await button(page, 'Use it with these results').click();
  await expect(page.getByRole('group', { name: 'Past trials' })).toContainText('3 past trials');
});

test("Optuna's database opens, and its pruned trials are no failures", async ({ page }) => {
  await page.locator('input[type=file]').setInputFiles('src/formats/trials/fixtures/tools/optuna.db');
  await page.getByLabel('Study').selectOption('tuned');
  await expect(page.getByRole('region', { name: 'Import' })).toContainText(
    /of which 1 failed.*3 trials stopped early.*database of Optuna/,
  );
  await button(page, 'Explore the trials').click();
  await expect(headline(page)).toHaveText('Imported 12 trials from optuna.db');
});

test('a table in doubt is asked about, and a target is set', async ({ page }) => {
  await page.getByRole('link', { name: 'Import past trials' }).click();
  await paste(page.getByRole('textbox'), 'lot,ph,time,status\n007,6,2 s,ok\n7,7.5,3,slow\n008,9,900 ms,ok\n');
  const asked = (text: RegExp) => page.getByRole('group', { name: text });
  await expect(button(page, 'Explore the trials')).toBeDisabled();
  await asked(/Which unit/)
    .getByRole('radio', { name: 's', exact: true })
    .check();
  await expect(asked(/texts or numbers/).getByRole('radio', { name: /texts/ })).toBeChecked();
  await asked(/mark a failure/)
    .getByRole('checkbox', { name: 'slow' })
    .uncheck();
  await page.getByLabel('Role of ph').selectOption('Hit a target');
  await page.getByLabel('Target of ph').fill('7');
  await expectSound(page);
  await button(page, 'Explore the trials').click();
  await expect(page.locator('.front-dot')).toHaveCount(3);
  expect(await all(page)).toMatchObject([
    { config: { lot: '007' } },
    { config: { lot: '7' }, objectives: { ph: 7.5, time: 3 } },
    { objectives: { time: 0.9 } },
  ]);
});

test("Optuna's journal opens from the start page, and a table warm-starts a run for free", async ({
  page,
}) => {
  await page.locator('input[type=file]').setInputFiles('src/formats/trials/fixtures/studies.log');
  await page.getByLabel('Study').selectOption('limited');
  await button(page, 'Explore the trials').click();
  await expect(page.locator('.front-dot')).toHaveCount(7);

  await page.goto('/');
  await openProblem(page, SMALL);
  const input = page.getByRole('form', { name: 'Run settings' }).locator('input[type=file]');
  await input.setInputFiles({
    name: 'old.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('X,Y,Time (ms),Quality\n0.5,3,0,9\n0.5,999,0,99'),
  });
  await expect(page.getByRole('group', { name: 'Past trials' })).toContainText('2 past trials from old.csv');
  await start(page, { Budget: 3 });
  await expect(headline(page)).toContainText('is spent');
  expect(await all(page)).toMatchObject([
    { author: 'import', objectives: { quality: 9 } },
    { failure: null, excluded: expect.stringContaining('999') },
    {},
    {},
    {},
  ]);
});
