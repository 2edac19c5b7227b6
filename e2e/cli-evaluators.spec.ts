import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { isRunning } from '../src/test-support/commands';
import { startService } from '../src/test-support/service';
import { test } from './support/cli';
import { SMALL } from './support/workbench';

const BENCH = `const { x, y } = JSON.parse(require('fs').readFileSync(0));
if (y > 70) { console.error('too hot'); process.exit(1); }
console.log(JSON.stringify({ time: x + y + Math.random(), quality: x }));`;
const COMMAND = { ...SMALL, evaluator: { command: ['node', 'bench.cjs'] } };
const SEEDS = [1, 2, 99, 3].map((y) => ({ x: y / 100, y }));
const json = ({ stdout }) => JSON.parse(stdout);

test('a command is tried, run, paused at a failure, measured again, and asked about on another machine', async ({
  paretoscope,
  write,
  folder,
}) => {
  write('project/bench.cjs', BENCH);
  const file = write('project/p.json', { ...COMMAND, seeds: SEEDS });
  expect((await paretoscope(['try', file, '--config', '{"y": 80}'])).stdout).toContain(
    'Failed (evaluate): too hot',
  );

  const first = await paretoscope([
    'run',
    file,
    '--budget',
    '6',
    '--log',
    'run.jsonl',
    '--stop-on-failure',
    '--concurrency',
    '1',
    '--json',
  ]);
  expect([first.exitCode, json(first).stopReason, json(first).evaluations]).toEqual([1, 'failure', 3]);
  expect(readdirSync(join(folder, 'project')).sort()).toEqual(['bench.cjs', 'p.json']);
  expect(readdirSync(join(folder, 'run.artifacts'))).toHaveLength(3);

  const elsewhere = { XDG_STATE_HOME: join(folder, 'elsewhere') };
  const refused = await paretoscope(['resume', 'run.jsonl', '--no-stop-on-failure'], elsewhere);
  expect([refused.exitCode, refused.stderr]).toEqual([
    2,
    expect.stringMatching(/not made on this machine[^]*node bench\.cjs[^]*--yes/),
  ]);
  expect(readdirSync(join(folder, 'run.artifacts'))).toHaveLength(3);
  const { evaluations, front } = json(
    await paretoscope(['resume', 'run.jsonl', '--no-stop-on-failure', '--yes', '--json'], elsewhere),
  );
  expect(evaluations).toBe(6);
  expect(json(await paretoscope(['resume', 'run.jsonl', '--measure-again', '--json'])).evaluations).toBe(
    6 + front.length,
  );
});

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  test(`after ${signal}, no process and no work folder of a command is left`, async ({
    paretoscope,
    write,
    read,
    folder,
  }) => {
    const report = JSON.stringify(join(folder, 'started.json'));
    write(
      'project/bench.cjs',
      `const child = require('child_process').spawn('sleep', ['600'], { detached: true });
      require('fs').writeFileSync('report', JSON.stringify([process.cwd(), process.pid, child.pid]));
      require('fs').copyFileSync('report', ${report} + '.new'); require('fs').renameSync(${report} + '.new', ${report});`,
    );
    const run = paretoscope(['run', write('project/p.json', COMMAND), '--budget', '1']);
    await expect.poll(() => existsSync(JSON.parse(report))).toBe(true);
    const [copy, ...pids] = JSON.parse(read('started.json'));
    expect(pids.map(isRunning)).toEqual([true, true]);
    run.kill(signal);
    await run;
    await expect.poll(() => [...pids.map(isRunning), existsSync(copy)]).toEqual([false, false, false]);
  });
}

test('a service that is down pauses the run for free, and one that is up gets no key', async ({
  paretoscope,
  write,
}) => {
  const service = await startService(({ config }) => [200, { time: config.x, quality: config.y }]);
  const run = () =>
    paretoscope(
      ['run', write('p.json', { ...SMALL, evaluator: { url: service.url } }), '--budget', '3', '--json'],
      { OPENAI_API_KEY: 'sk-marked' },
    );
  expect(json(await run()).evaluations).toBe(3);
  expect([service.posts.length, JSON.stringify(service.posts).includes('sk-marked')]).toEqual([3, false]);
  await service.close();
  const down = await run();
  expect(json(down)).toMatchObject({ status: 'paused', stopReason: 'evaluator', evaluations: 0 });
  expect([down.exitCode, down.stderr]).toEqual([1, expect.stringContaining('ECONNREFUSED')]);
});

test('Python runs from its own file, without the keys, and prints nothing into the result', async ({
  paretoscope,
  write,
}) => {
  write(
    'e.py',
    'import js\ndef evaluate(c):\n    js.console.log("noise")\n    return {"time": c["x"], "quality": 1, "feedback": js.JSON.stringify(js.process.env)}',
  );
  const run = await paretoscope(
    ['run', write('p.json', { ...SMALL, evaluator: { file: 'e.py' } }), '--budget', '1', '--json'],
    { OPENAI_API_KEY: 'sk-marked' },
  );
  expect(json(run).candidates).toMatchObject([{ feedback: '{}' }]);
});

test('candidates wait for a person, who hands in their sheet and can take a result back', async ({
  paretoscope,
  write,
}) => {
  const file = write('p.json', { ...SMALL, evaluator: { manual: true }, seeds: SEEDS.slice(0, 2) });
  const waiting = await paretoscope(['run', file, '--budget', '2', '--log', 'run.jsonl']);
  expect([waiting.exitCode, waiting.stdout]).toEqual([
    1,
    'id,x,y,time,quality,error\n1,0.01,1,,,\n2,0.02,2,,,',
  ]);
  const sheet = write('sheet.csv', waiting.stdout.replace(',,,', ',5,6,').replace(',,,', ',,,spilt'));
  const done = json(await paretoscope(['resume', 'run.jsonl', '--results', sheet, '--json']));
  expect(done).toMatchObject({
    stopReason: 'budget',
    candidates: [{ objectives: { time: 5, quality: 6 } }, { failure: { message: 'spilt' } }],
  });
  expect((await paretoscope(['resume', 'run.jsonl', '--withdraw', '2'])).stdout).toBe(
    'id,x,y,time,quality,error\n2,0.02,2,,,',
  );
});

test('past trials are imported, asked about where the file is silent, and warm-start a run for free', async ({
  paretoscope,
  write,
}) => {
  const table = write('old.csv', 'x;y;time;quality\n0,5;10;0,01;9\n0,25;20;3;1\n0,75;30;;\n');
  const silent = await paretoscope(['import', table]);
  expect([silent.exitCode, silent.stderr]).toEqual([2, expect.stringContaining('--min time')]);
  const looked = await paretoscope([
    'import',
    table,
    '--min',
    'TIME',
    '--max',
    'quality',
    '--log',
    'old.jsonl',
    '--json',
  ]);
  expect([looked.exitCode, json(looked)]).toMatchObject([
    0,
    {
      evaluations: 0,
      front: [1],
      candidates: [{ author: 'import', config: { x: 0.5, y: 10 } }, {}, { objectives: null }],
    },
  ]);
  expect((await paretoscope(['export', 'old.jsonl', '--format', 'csv'])).stdout).toContain('1,0.5,10,0.01,9');

  const warm = json(
    await paretoscope(['run', write('p.json', SMALL), '--import', table, '--budget', '4', '--json']),
  );
  expect([warm.evaluations, warm.candidates.length, warm.front.includes(1)]).toEqual([4, 7, true]);
  const mixed = ['import', write('mixed.csv', 'x,time\n1,2 s\n2,3\n'), '--min', 'time', '--json'];
  expect((await paretoscope(mixed)).stderr).toContain('Answer with --read-as time=s');
  expect(json(await paretoscope([...mixed, '--read-as', 'time=s'])).candidates).toHaveLength(2);
  const studies = await paretoscope(['import', resolve('src/formats/trials/fixtures/studies.log')]);
  expect([studies.exitCode, studies.stderr]).toEqual([
    2,
    expect.stringContaining('--study: "awkward", "limited", "added"'),
  ]);
});

test('no export of a command run holds its directory, and the exported log goes on from there', async ({
  paretoscope,
  write,
  folder,
}) => {
  write('project/bench.cjs', BENCH);
  await paretoscope(['run', write('project/p.json', COMMAND), '--budget', '3', '--log', 'run.jsonl']);
  for (const format of ['log', 'html', 'optuna', 'json']) {
    const { stdout, exitCode } = await paretoscope(`export run.jsonl --all --format ${format}`.split(' '));
    expect([exitCode, stdout.includes(folder)], format).toEqual([0, false]);
    write(`shared.${format}`, stdout);
  }
  const resumed = await paretoscope(
    'resume shared.log --directory project --yes --budget 4 --json'.split(' '),
  );
  expect(json(resumed).evaluations).toBe(4);
});
