import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parse } from 'yaml';
import { readLog } from '../src/formats/log/read';
import { scriptedModel } from '../src/test-support/scripted-model';
import { KILN } from './fixtures/kiln';
import { modelAt, test } from './support/cli';

const RUN = 'run kiln.json --json --seed 1 --population 3 --concurrency 1'.split(' ');
const RANDOM = [...RUN, '--proposer', 'random'];
const LOGGED = [...RANDOM, '--log', 'run.jsonl'];
const RESUME = ['resume', 'run.jsonl', '--json'];
const WHOLE = { notice: null, damage: null };
const opened = (text: string) => readLog(Buffer.from(text));

test.beforeEach(({ write }) => void write('kiln.json', KILN));

test('a higher budget continues a finished run as if it had been given at the start', async ({
  paretoscope,
  write,
  read,
}) => {
  const first = await paretoscope([...LOGGED, '--generations', '1']);
  const log = read('run.jsonl');
  expect(await paretoscope([...RESUME, '--retries', '5'])).toMatchObject({
    stdout: first.stdout,
    exitCode: 0,
  });
  expect(read('run.jsonl')).toBe(log);

  write('run.jsonl', `${log}{"seq":`);
  const resumed = await paretoscope([...RESUME, '--budget', '14']);
  expect(resumed).toMatchObject({
    stdout: (await paretoscope([...RANDOM, '--budget', '14'])).stdout,
    exitCode: 0,
  });
  expect(resumed.stderr).toMatch(
    /half written[^]*To go on: paretoscope resume run.jsonl, with a higher --budget/,
  );
  expect(opened(read('run.jsonl'))).toMatchObject({ ...WHOLE, state: { evaluations: 14 } });
});

test('a damaged log and a newer one are refused untouched, and what precedes damage can be opened', async ({
  paretoscope,
  write,
  read,
}) => {
  const whole = await paretoscope([...LOGGED, '--budget', '8']);
  const lines = read('run.jsonl').split('\n');
  for (const [text, cause] of [
    [lines.join('\n').replace(/"format":\d+/, '"format":99'), /format version 99/],
    [lines.with(14, 'junk').join('\n'), /line 15 is damaged[^]*(--log NEW|--before-damage)/],
  ] as const) {
    write('run.jsonl', text);
    for (const args of [RESUME, ['export', 'run.jsonl', '--format', 'csv']])
      expect(await paretoscope(args)).toMatchObject({
        stdout: '',
        stderr: expect.stringMatching(cause),
        exitCode: 2,
      });
    expect(read('run.jsonl')).toBe(text);
  }
  const part = await paretoscope('export run.jsonl --format json --before-damage'.split(' '));
  expect(JSON.parse(part.stdout)).toMatchObject([{ id: 1 }]);
  expect(await paretoscope([...RESUME, '--log', 'new.jsonl'])).toMatchObject({
    stdout: whole.stdout,
    exitCode: 0,
  });
  expect(opened(read('new.jsonl'))).toMatchObject(WHOLE);
  expect(read('run.jsonl')).toContain('\njunk\n');
});

test('a log in use can be exported but not resumed, and is free as soon as its process is killed', async ({
  paretoscope,
  provider,
  read,
  folder,
}) => {
  const { url, requests } = await provider(() => ({ fault: 'hang' }));
  const running = paretoscope([...RUN, '--budget', '5', '--log', 'run.jsonl', ...modelAt(url)]);
  await expect.poll(() => requests.length, { intervals: [50] }).toBeGreaterThan(0);
  symlinkSync('run.jsonl', join(folder, 'link'));
  expect(await paretoscope(['resume', 'link', ...modelAt(url)])).toMatchObject({
    stderr: expect.stringContaining('another process'),
    exitCode: 2,
  });

  const exported = (flags: string) => paretoscope(`export run.jsonl --format ${flags}`.split(' '));
  expect(parse((await exported('yaml --best')).stdout)).toMatchObject({
    id: 1,
    objectives: { hours: 115, fuel: 30 },
  });
  expect(await exported('csv --all --out all.csv')).toMatchObject({ stdout: '', exitCode: 0 });
  expect(read('all.csv').trim().split('\n')).toHaveLength(4);
  expect(await exported('csv --out link')).toMatchObject({
    stderr: expect.stringContaining('never overwritten'),
    exitCode: 2,
  });

  running.kill('SIGKILL');
  await running;
  expect(await paretoscope(RESUME)).toMatchObject({
    stderr: expect.stringContaining('--provider compatible --model scripted'),
    exitCode: 2,
  });
  const { stdout, exitCode } = await paretoscope([...RESUME, '--proposer', 'random']);
  expect([exitCode, JSON.parse(stdout).evaluations]).toEqual([0, 5]);
});

test('a write that fails pauses the run, and the reply that was paid for is rescued', async ({
  paretoscope,
  provider,
  write,
  read,
  folder,
}) => {
  test.skip(process.platform === 'win32', 'It needs ulimit.');
  // The first reply fits in a file of its own, but not in the log.
  const { url, requests } = await provider(
    (request) => scriptedModel(KILN)(request) + ' '.repeat(request.index === 0 ? 30_000 : 0),
  );
  const model = [...modelAt(url), '--call-concurrency', '1'];
  const { stdout, stderr, exitCode } = await paretoscope(
    [...RUN, '--generations', '1', '--log', 'run.jsonl', ...model],
    { TMPDIR: folder },
    64,
  );
  expect([exitCode, JSON.parse(stdout).stopReason, requests.length]).toEqual([1, 'storage', 1]);
  expect(opened(read('run.jsonl'))).toMatchObject(WHOLE);

  const tail = readdirSync(folder).find((name) => name.includes('rescue')) ?? '';
  expect(stderr).toContain(`cat ${tail} >> run.jsonl`);
  write('run.jsonl', read('run.jsonl') + read(tail));
  expect((await paretoscope([...RESUME, ...model])).exitCode).toBe(0);
  expect(requests.filter(({ prompt }) => prompt === requests[0]?.prompt)).toHaveLength(1);
});

test('a run whose log is deleted stops, and is rescued whole', async ({
  paretoscope,
  provider,
  read,
  folder,
}) => {
  const { url } = await provider((request) => {
    rmSync(join(folder, 'run.jsonl'), { force: true });
    return scriptedModel(KILN)(request);
  });
  const { stderr, exitCode } = await paretoscope([...RUN, '--log', 'run.jsonl', ...modelAt(url)]);
  expect(exitCode).toBe(1);
  const { state, ...reading } = opened(read(/paretoscope resume (\S+)/.exec(stderr)?.[1] ?? ''));
  expect(reading).toMatchObject(WHOLE);
  // One of the evaluations is the check for noise.
  expect([state.evaluations, state.calls[0]?.status]).toEqual([4, 'answered']);
});

test('--try-again measures what failed in passing, or the ids given, and nothing else', async ({
  paretoscope,
  read,
}) => {
  await paretoscope([...LOGGED, '--generations', '0', '--budget', '4']);
  const failures = async (...flags: string[]) => {
    const { stdout, exitCode } = await paretoscope([...RESUME, ...flags]);
    expect([exitCode, JSON.parse(stdout).stopReason]).toEqual([0, 'generations']);
    return opened(read('run.jsonl')).state.candidates.map(({ earlierFailures }) => earlierFailures.length);
  };
  expect(await failures('--try-again')).toEqual([0, 0, 1]);
  const log = read('run.jsonl');
  expect(await paretoscope([...RESUME, '--try-again', '2,3', '--budget', '5'])).toMatchObject({
    stderr: expect.stringContaining('at least 6'),
    exitCode: 2,
  });
  expect(read('run.jsonl')).toBe(log);
  expect(await failures('--try-again', '2', '3', '--budget', '9')).toEqual([0, 1, 2]);
});

test('a target ends a run, and without it patience does', async ({ paretoscope }) => {
  const reached = await paretoscope([
    ...LOGGED,
    '--budget',
    '200',
    '--target',
    'hours=100',
    '--target',
    'fuel=90',
  ]);
  expect(JSON.parse(reached.stdout)).toMatchObject({
    stopReason: 'target',
    stopMessage: expect.stringContaining('hours ≤ 100, fuel ≤ 90'),
  });
  const { stdout, exitCode } = await paretoscope([...RESUME, '--no-target', '--patience', '3']);
  expect([exitCode, JSON.parse(stdout).stopReason]).toEqual([0, 'patience']);
});

test('--estimate needs no key, and starts nothing', async ({ paretoscope, provider, folder }) => {
  const { url, requests } = await provider(scriptedModel(KILN));
  const { stdout, exitCode } = await paretoscope([
    ...RUN,
    '--estimate',
    '--log',
    'run.jsonl',
    ...modelAt(url),
  ]);
  expect([exitCode, requests, readdirSync(folder)]).toEqual([0, [], ['kiln.json']]);
  expect(JSON.parse(stdout).calls.low).toBeGreaterThan(0);
});
