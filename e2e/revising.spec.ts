import { once } from 'node:events';
import { expect } from '@playwright/test';
import { test as cliTest } from './support/cli';
import { button, expectSound, headline, openProblem, start, test } from './support/workbench';

/** The loss is lowest at an `x` of 30, which the range does not reach. */
const RAMP = {
  name: 'ramp',
  parameters: { x: { type: 'int', low: 1, high: 12 }, y: { type: 'int', low: 0, high: 2 } },
  objectives: [{ name: 'loss', goal: 'min' }],
  evaluator: {
    language: 'javascript',
    source: 'function evaluate({ x, y }) { return { loss: (x - 30) ** 2 + y, size: x }; }',
  },
};

test('a range is widened in one click, an objective is changed, and the past stays as it was', async ({
  page,
}) => {
  await openProblem(page, RAMP);
  await start(page, { Budget: 16 });
  await button(page, 'Widen x to 23').click();
  await expect(page.getByRole('status').filter({ hasText: 'The problem is revised' })).toContainText(
    '1 to 23',
  );

  await button(page, 'Edit the problem').click();
  const preview = page.getByRole('region', { name: 'Revision' });
  await button(page, 'Add a parameter').click();
  await expect(preview).toContainText('Give it a "default"');
  await expect(button(page, 'Revise the problem')).toBeDisabled();
  await page.getByRole('textbox', { name: 'Default' }).fill('1');
  await page.getByRole('group', { name: 'Objective 1' }).getByRole('textbox', { name: 'Name' }).fill('size');
  await expect(preview).toContainText('The metric size becomes an objective');
  await expect(preview).toContainText('count as measured with parameter = 1');
  await expectSound(page);
  await button(page, 'Revise the problem').click();

  await button(page, 'Continue with more').click();
  await button(page, 'Continue').click();
  await expect(headline(page)).toContainText('24 evaluations is spent');
  await page.reload();
  const chart = page.getByRole('region', { name: 'Pareto front' });
  await expect(chart.getByRole('group')).toHaveAccessibleName(/^size against/);
  await chart.getByRole('slider').fill('1');
  await expect(chart.getByRole('group')).toHaveAccessibleName(/^loss against/);
  await chart.getByRole('slider').press('End');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await expect(page.getByRole('region', { name: 'Revision 2' })).toContainText(
    'The objective loss is removed',
  );
});

cliTest(
  'a run of a command stays whole when a narrower problem is served, and offers it',
  async ({ page, paretoscope, write }) => {
    write(
      'project/bench.cjs',
      "const { x } = JSON.parse(require('fs').readFileSync(0)); console.log(JSON.stringify({ loss: x }));",
    );
    async function serve(low: number, port: string) {
      const parameters = { x: { type: 'int', low, high: 12 } };
      const seeds = [{ x: 11 }, ...(low === 1 ? [{ x: 2 }] : [])];
      const file = write('project/p.json', {
        ...RAMP,
        parameters,
        seeds,
        evaluator: { command: ['node', 'bench.cjs'] },
      });
      const server = paretoscope(['serve', file, '--port', port]);
      const [line] = await once(server.stdout, 'data');
      await page.goto(/http\S+/.exec(String(line))![0]);
      return { server };
    }
    const { server: first } = await serve(1, '0');
    await start(page, { Budget: 2 });
    await expect(headline(page)).toContainText('is spent');
    first.kill();
    await first;

    await serve(10, new URL(page.url()).port);
    await page.getByRole('link', { name: 'ramp' }).click();
    await button(page, 'Review the revised problem').click();
    await expect(page.getByRole('region', { name: 'Revision' })).toContainText(
      '1 of 2 results still applies',
    );
    await button(page, 'Revise the problem').click();
    await button(page, 'Continue with more').click();
    await button(page, 'Continue').click();
    await expect(headline(page)).toContainText('3 evaluations is spent');
    await expect(page.getByRole('row', { name: /Excluded/ })).toHaveCount(1);
    await expect(page.getByText('The set-up has changed')).toHaveCount(0);
  },
);
