import { once } from 'node:events';
import { expect } from '@playwright/test';
import { z } from 'zod';
import { problemSchema } from '../src/problem/schema';
import { scriptedModel } from '../src/test-support/scripted-model';
import { modelAt, test } from './support/cli';

const KEY = 'sk-test-0123456789abcdef';
const SOURCE = `function evaluate({ x, y }) {
  console.log('chatter');
  if (y > 80) throw new Error('overheats');
  return { latency: x + y, throughput: x };
}`;
const PROBLEM = problemSchema.parse({
  name: 'trade',
  parameters: { x: { type: 'int', low: 0, high: 100 }, y: { type: 'int', low: 0, high: 100 } },
  objectives: [
    { name: 'latency', goal: 'min', unit: 'ms' },
    { name: 'throughput', goal: 'max' },
  ],
  seeds: [
    { x: 10, y: 0 },
    { x: 10, y: 90 },
  ],
  evaluator: { language: 'javascript', source: SOURCE },
  reference: { point: { latency: 200, throughput: 0 } },
});

/** What other programs rely on. */
const contract = z.object({
  status: z.enum(['completed', 'paused', 'failed']),
  stopReason: z.string(),
  evaluations: z.int(),
  cacheHits: z.int(),
  candidates: z.array(
    z.object({
      id: z.int(),
      generation: z.int(),
      config: z.record(z.string(), z.json()),
      author: z.string(),
      parents: z.array(z.int()),
      measured: z.boolean(),
      objectives: z.record(z.string(), z.number()).nullable(),
      failure: z.object({ phase: z.string(), message: z.string() }).nullable(),
      insight: z.string().nullable(),
    }),
  ),
  front: z.array(z.int()),
  best: z.int().nullable(),
  hypervolume: z.number(),
  usage: z.object({
    calls: z.int(),
    inputTokens: z.number().nullable(),
    outputTokens: z.number().nullable(),
    costUsd: z.number().nullable(),
  }),
});
const resultIn = (stdout: string) => contract.parse(JSON.parse(stdout));

test.beforeEach(({ write }) => void write('trade.json', PROBLEM));

test('--json prints the result alone, and one seed gives it at any concurrency', async ({ paretoscope }) => {
  const args = ['run', 'trade.json', '--json', '--budget', '12', '--seed', '3', '--concurrency'];
  const { stdout, stderr, exitCode } = await paretoscope([...args, '2']);
  const result = resultIn(stdout);
  expect(exitCode).toBe(0);
  expect(result).toMatchObject({
    status: 'paused',
    stopReason: 'budget',
    evaluations: 12,
    usage: { calls: 0 },
  });
  expect(result.candidates.slice(0, 3)).toMatchObject([
    { id: 1, author: 'seed', objectives: { latency: 10, throughput: 10 }, failure: null },
    {
      id: 2,
      objectives: null,
      failure: { phase: 'evaluate', message: expect.stringContaining('overheats') },
    },
    { id: 3, author: 'builtin', generation: 1 },
  ]);
  expect(result.front).toContain(result.best);
  expect(stderr).toContain('generation 0: 1 valid, 1 failed');
  expect((await paretoscope([...args, '1'])).stdout).toBe(stdout);
});

test('a run that completes prints its front, with an evaluator from a file beside the problem', async ({
  paretoscope,
  write,
}) => {
  write('deep/measure.js', SOURCE);
  const path = write('deep/trade.json', {
    ...PROBLEM,
    evaluator: { language: 'javascript', file: 'measure.js' },
  });
  const { stdout, exitCode } = await paretoscope(['run', path, '--generations', '0', '--concurrency', '1']);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/latency \(ms, min\).*\n\* 1 +10 +10 +x=10 y=0/);
  expect(stdout).toContain('Hypervolume 1900');
});

test('a bad problem gets every error with its line and path, and exit code 2', async ({
  paretoscope,
  write,
}) => {
  const lines = [
    'parameters:',
    '  x: { type: int, low: 5, high: 1 }',
    '  y: { type: colour }',
    'objectives:',
    '  - { name: latency, goal: lowest }',
    'evaluator: { file: absent.js }',
    'constrains: []',
  ];
  const { stdout, stderr, exitCode } = await paretoscope([
    'run',
    write('bad.yaml', lines.join('\n')),
    '--json',
  ]);
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 2 });
  expect(stderr).toMatch(/bad.yaml:2: error: parameters.x/);
  expect(stderr).toMatch(/bad.yaml:3: error: parameters.y.type/);
  expect(stderr).toMatch(/bad.yaml:5: error: objectives\[0\].goal/);
  expect(stderr).toMatch(/bad.yaml:6: error: evaluator.file.*no such file/);
  expect(stderr).toMatch(/bad.yaml:7: warning: constrains.*constraints/);
});

for (const [line, cause] of [
  ['run absent.json', 'absent.json: there is no such file'],
  ['run trade.json --budget -1', '--budget'],
  ['run trade.json --key secret', '--key'],
  ['run trade.json --proposer model', 'needs --provider'],
  ['run trade.json --target speed=1', '"speed", which is no objective'],
  ['run trade.json --log trade.json', 'a log is never overwritten'],
  ['resume trade.json', 'not a run log'],
  ['walk', '"walk" is not a command'],
] as const) {
  test(`"${line}" names its fault, and exits with 2`, async ({ paretoscope }) => {
    const { stdout, stderr, exitCode } = await paretoscope(line.split(' '));
    expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 2 });
    expect(stderr).toContain(cause);
  });
}

test('a ceiling in dollars without a price is refused before any call', async ({ paretoscope, provider }) => {
  const { url, requests } = await provider(scriptedModel(PROBLEM));
  const { stderr, exitCode } = await paretoscope(['run', 'trade.json', '--max-cost', '1', ...modelAt(url)]);
  expect({ exitCode, requests }).toEqual({ exitCode: 2, requests: [] });
  expect(stderr).toContain('price');
});

test('the summary shows a real message for failures that differ only in their numbers', async ({
  paretoscope,
  write,
}) => {
  const source = SOURCE.replace("'overheats'", "'needs ' + y + ' GB'");
  const seeds = [85, 90].map((y) => ({ x: 1, y }));
  const file = write('full.json', { ...PROBLEM, seeds, evaluator: { language: 'javascript', source } });
  const { stdout } = await paretoscope(['run', file, '--budget', '2']);
  expect(stdout).toContain('2 × evaluate: needs 90 GB (the numbers vary)');
});

test('an evaluator that cannot start spends nothing, and exits with 1', async ({ paretoscope, write }) => {
  const evaluator = { language: 'javascript', source: `throw new Error('no licence');\n${SOURCE}` };
  const { stdout, stderr, exitCode } = await paretoscope([
    'run',
    write('broken.json', { ...PROBLEM, evaluator }),
    '--json',
  ]);
  expect(exitCode).toBe(1);
  expect(resultIn(stdout)).toMatchObject({ stopReason: 'evaluator', evaluations: 0, best: null });
  expect(stderr).toContain('no licence');
});

test('a model gets the key from the environment, which no output shows even if it is echoed', async ({
  paretoscope,
  provider,
}) => {
  const { url, requests } = await provider((request) =>
    request.index === 1
      ? {
          status: 500,
          body: { error: { message: `No reply for ${KEY}` } },
          headers: { 'retry-after-ms': '1' },
        }
      : scriptedModel(PROBLEM)(request).replaceAll('Scripted', `Scripted ${KEY}`),
  );
  const { stdout, stderr, exitCode } = await paretoscope(
    [
      'run',
      'trade.json',
      '--json',
      '--generations',
      '2',
      '--population',
      '3',
      '--concurrency',
      '1',
      ...modelAt(url),
    ],
    { PARETOSCOPE_API_KEY: KEY },
  );
  const result = resultIn(stdout);
  expect(exitCode).toBe(0);
  expect(result).toMatchObject({ status: 'completed', usage: { calls: requests.length - 1, costUsd: null } });
  expect(result.usage.inputTokens).toBeGreaterThan(0);
  expect(result.candidates[1]?.insight).toContain('diagnosis of candidate 2');
  expect(result.candidates[2]).toMatchObject({ author: 'model-offspring', parents: [1] });
  expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${KEY}`]));
  expect(stderr).toContain('No reply for');
  expect(stdout + stderr).not.toContain(KEY);
});

test('a provider that keeps failing is retried as told, then pauses the run with exit code 1', async ({
  paretoscope,
  provider,
  write,
}) => {
  const { url, requests } = await provider(() => ({ status: 500, body: 'broken' }));
  const path = write('unseeded.json', { ...PROBLEM, seeds: [] });
  const { stdout, stderr, exitCode } = await paretoscope([
    'run',
    path,
    '--json',
    '--retries',
    '1',
    ...modelAt(url),
  ]);
  expect([exitCode, requests.length]).toEqual([1, 2]);
  expect(resultIn(stdout)).toMatchObject({ status: 'paused', stopReason: 'provider' });
  expect(stderr).toContain('retry 1 of 1');
  expect(stderr).toMatch(/^Expect .* model calls.*\nhint: with --log/);
});

test('Ctrl-C interrupts a request, and prints what the run has', async ({ paretoscope, provider }) => {
  const { url, requests } = await provider(() => ({ fault: 'hang' }));
  const running = paretoscope(['run', 'trade.json', '--json', '--concurrency', '1', ...modelAt(url)]);
  await expect.poll(() => requests.length, { timeout: 25_000, intervals: [50] }).toBeGreaterThan(0);
  running.kill('SIGINT');
  const { stdout, exitCode } = await running;
  expect(exitCode).toBe(1);
  expect(resultIn(stdout)).toMatchObject({
    status: 'paused',
    stopReason: 'paused',
    // One of these is the check for noise.
    evaluations: 3,
    front: [1],
  });
});

test('with no command it serves the workbench, and says so when its port is taken', async ({
  paretoscope,
}) => {
  const [line] = await once(paretoscope(['--port', '0', '--no-open']).stdout, 'data');
  const url = new URL(/http:\S+/.exec(String(line))?.[0] ?? '');
  expect(url.hostname).toBe('127.0.0.1');
  const html = await (await fetch(url)).text();
  expect(html).toContain('<title>Paretoscope');
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(html)?.[1] ?? '', url));
  expect(script.headers.get('content-type')).toContain('javascript');
  expect((await fetch(new URL('absent.js', url))).status).toBe(404);

  const second = await paretoscope(['--port', url.port, '--no-open']);
  expect(second.exitCode).toBe(1);
  expect(second.stderr).toContain(`Port ${url.port} is in use`);
});
