import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { execa } from 'execa';
import { candidates, chips, view } from './support/views';
import { button, headline, test } from './support/workbench';

/** Each evaluation waits for a line of input, so the test decides how far the run gets. */
const SCRIPT = `
import json, sys, paretoscope
problem = {
    "name": "From Python",
    "parameters": {name: {"type": "int", "low": 0, "high": 99} for name in "xy"},
    "objectives": [{"name": "time", "goal": "min"}, {"name": "size", "goal": "min"}],
}
def evaluate(config):
    sys.stdin.readline()
    return config["x"] + config["y"], 99 - config["x"]
result = paretoscope.optimize(problem, evaluate, budget=20, seed=1, log="run.jsonl", watch=True, port=0)
print(json.dumps([candidate.config for candidate in result.candidates]))
`;

test('the page watches and steers a run in Python, and keeps a copy of it', async ({ page }, testInfo) => {
  const cwd = testInfo.outputPath();
  cpSync('python/src', cwd, { recursive: true });
  const bundle = join(cwd, 'paretoscope/_bundle');
  mkdirSync(bundle);
  cpSync('dist/python', join(bundle, 'engine'), { recursive: true });
  symlinkSync(resolve('dist/page'), join(bundle, 'page'));
  const python = execa(process.env.PYTHON ?? 'python3', ['-c', SCRIPT], { cwd, reject: false });
  try {
    const [line] = await once(python.stderr, 'data');
    const url = /http\S+/.exec(String(line))![0];
    const stranger = await page.request.post(new URL('/api/run', url).href, { data: {} });
    expect(stranger.status()).toBe(401);
    await page.goto(url);
    python.stdin.write('\n'.repeat(4));
    await expect(page.locator('.run-header')).toContainText(/4\s*(of|\/)\s*20/);
    await button(page, 'Pause').click();
    await expect(headline(page)).toHaveText('Paused');

    await page.reload();
    await view(page, 'Steer');
    const form = page.getByRole('form', { name: 'Narrow y' });
    await form.getByLabel('Lowest y').fill('7');
    await form.getByLabel('Highest y').fill('7');
    await form.getByRole('button').click();
    await expect(chips(page)).toHaveText('y = 7');
    // Loads the code for exporting while its server is there.
    await candidates(page);
    await button(page, 'Resume').click();
    python.stdin.end();

    const { stdout, stderr, exitCode } = await python;
    expect(exitCode, stderr).toBe(0);
    const configs = JSON.parse(stdout);
    expect(configs.slice(-4).map(({ y }) => y)).toEqual([7, 7, 7, 7]);
    expect(readFileSync(join(cwd, 'run.jsonl'), 'utf8')).toContain('narrow');
    await expect(headline(page)).toContainText('20 evaluations');
    await expect(page.getByText('The program has ended')).toBeVisible();
    expect((await candidates(page)).map(({ config }) => config)).toEqual(configs);

    await view(page, 'Front');
    await expect(button(page, 'Measure the front again')).toBeDisabled();
    await button(page, 'Continue with more').click();
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^Continue/ })
      .click();
    await expect(page.getByText('This page cannot measure anything in this run')).toBeVisible();
    await expect(page.locator('.run-header')).toContainText(/20\s*(of|\/)\s*20/);
  } finally {
    python.kill();
  }
});
