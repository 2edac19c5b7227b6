import { once } from 'node:events';
import { join } from 'node:path';
import { expect, mergeTests } from '@playwright/test';
import { test as cliTest } from './support/cli';
import { startQueueServer } from './support/queue';
import { findQueueServer } from './support/queue-server.js';
import { candidates, panel } from './support/views';
import { button, details, expectSound, headline, test as pageTest, SMALL, start } from './support/workbench';

const test = mergeTests(cliTest, pageTest);

/** A training that notes each SIGTERM. It hangs after step 4 if `hangs` holds of its config, so only a stop ends it. */
function training(write, folder, hangs) {
  write('ended', '');
  write(
    'project/train.cjs',
    `const fs = require('fs'), { x, y } = JSON.parse(fs.readFileSync(0));
    process.on('SIGTERM', () => { fs.appendFileSync(${JSON.stringify(join(folder, 'ended'))}, 'SIGTERM\\n'); process.exit(1); });
    const last = ${hangs} ? 4 : 8;
    for (let step = 1; step <= last; step++) console.log(JSON.stringify({ step, time: y + 1 / step, quality: 1 }));
    if (last === 4) setInterval(() => {}, 1000);`,
  );
  return write('project/p.json', {
    ...SMALL,
    steps: 8,
    evaluator: { command: ['node', 'train.cjs'], noisy: false },
  });
}

test('the example draws its curves, and a stopped candidate is measured in full', async ({ page }) => {
  await page.getByText('Small neural network').click();
  await start(page, { Budget: 14 });
  await expect(headline(page)).toContainText('is spent');
  const curves = panel(page, 'Learning curves');
  await expect(curves.locator('g.curve')).toHaveCount(14);
  await expect(curves).toContainText(/stopped early, which saved \d+ of 420 steps/);
  await page
    .getByRole('row', { name: /Stopped at step/ })
    .first()
    .click();
  await expect(details(page)).toContainText(/At best it would end with loss/);
  await expectSound(page);
  await button(page, 'Measure in full').click();
  await expect(details(page)).toContainText('held-out points wrong');
  await expect(curves).toContainText('of 450 steps');
});

test('a person stops a served command, which gets SIGTERM', async ({
  page,
  paretoscope,
  write,
  read,
  folder,
}) => {
  const [line] = await once(
    paretoscope(['serve', training(write, folder, 'true'), '--port', '0']).stdout,
    'data',
  );
  await page.goto(/http\S+/.exec(String(line))![0]);
  await start(page, { Budget: 1 });
  await expect(panel(page, 'Learning curves')).toContainText('4 of 8');
  await button(page, 'Stop candidate 1').click();
  await expect(headline(page)).toContainText('is spent');
  expect(read('ended')).toBe('SIGTERM\n');
  expect(await candidates(page)).toMatchObject([{ stoppedAt: 4, failure: null }]);
});

test("a queue's workers report and are stopped, as a local command is", async ({
  paretoscope,
  write,
  read,
  folder,
}) => {
  test.skip(!findQueueServer(), 'It needs valkey-server or redis-server.');
  const queue = await startQueueServer();
  try {
    const problem = training(write, folder, 'y > 60 && !/-[1-4]-0$/.test(process.env.PARETOSCOPE_ARTIFACTS)');
    const args = [
      'run',
      problem,
      ...'--proposer random --population 4 --budget 10 --seed 1 --json'.split(' '),
    ];
    const stopsIn = ({ stdout }) => JSON.parse(stdout).candidates.map(({ stoppedAt }) => stoppedAt);
    const local = stopsIn(await paretoscope(args));
    expect(local).toContain(3);
    write('ended', '');
    void paretoscope(['worker', problem, '--queue', queue.url, '--concurrency', '2']);
    expect(stopsIn(await paretoscope([...args, '--queue', queue.url]))).toEqual(local);
    await expect.poll(() => read('ended')).toContain('SIGTERM');
  } finally {
    await queue.stop();
  }
});
