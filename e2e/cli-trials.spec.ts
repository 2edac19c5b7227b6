import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { readLog } from '../src/formats/log/read';
import { retryReasonSchema } from '../src/models/call';
import { randomFrom, sample } from '../src/numeric/random';
import type { RunEvent } from '../src/searches/events';
import type { Answer } from '../src/test-support/provider-server';
import { scriptedModel } from '../src/test-support/scripted-model';
import { KILN } from './fixtures/kiln';
import { modelAt, test } from './support/cli';

const FULL = Boolean(process.env.PARETOSCOPE_FULL_TRIALS);
const RUN = 'run kiln.json --json --seed 1 --population 4 --concurrency 2'.split(' ');
const model = scriptedModel(KILN);
const eventsIn = (text: string) => readLog(Buffer.from(text)).events;

/** Calls that were cut off and made again are counted, so only the usage may differ. */
function withoutUsage(stdout: string) {
  return { ...JSON.parse(stdout), usage: undefined };
}

test.beforeEach(({ write }) => {
  if (FULL) test.setTimeout(900_000);
  write('kiln.json', KILN);
});

const FAULTS: readonly Answer[] = [
  ...[429, 500, 502, 503, 529].map((status) => ({
    status,
    body: { error: { message: 'Not now.' } },
    headers: FULL ? undefined : { 'retry-after-ms': '1' },
  })),
  ...(['reset', 'cut-stream', 'reset-in-stream', 'error-in-stream', 'hang', 'stall'] as const).map(
    (fault) => ({ fault }),
  ),
];

test('a provider that fails 30% of requests in every passing way gives the same run', async ({
  paretoscope,
  provider,
  read,
}) => {
  const args = [...RUN, '--generations', FULL ? '30' : '7', '--retries', '10', '--call-timeout', '2'];
  const calm = await provider(model);
  // Three in each ten, so that the share holds in a short run too.
  const random = randomFrom('faults');
  let failing = new Set<number>();
  let faults = 0;
  const rough = await provider((request) => {
    if (request.index % 10 === 0) failing = new Set(sample([0, 1, 2, 3, 4, 5, 6, 7, 8, 9], 3, random));
    return (failing.has(request.index % 10) && FAULTS[faults++ % FAULTS.length]) || model(request);
  });
  const expected = await paretoscope([...args, ...modelAt(calm.url)]);
  const { stdout, exitCode } = await paretoscope([...args, '--log', 'run.jsonl', ...modelAt(rough.url)]);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(expected.stdout));
  expect(faults).toBeGreaterThanOrEqual(FAULTS.length);
  const reasons = eventsIn(read('run.jsonl')).flatMap((event) =>
    event.type === 'call-retried' ? event.reason : [],
  );
  expect(new Set(reasons)).toEqual(new Set(retryReasonSchema.exclude(['schemaMismatch']).options));
  if (FULL)
    console.log(
      `${faults} of ${rough.requests.length} requests failed; ${JSON.parse(stdout).candidates.length} candidates.`,
    );
});

function answeredPrompts(events: readonly RunEvent[]): Set<string> {
  const answered = new Set(events.flatMap((event) => (event.type === 'call-finished' ? event.call : [])));
  return new Set(
    events.flatMap((event) =>
      event.type === 'call-started' && answered.has(event.call) ? event.prompt : [],
    ),
  );
}

test('a run that is killed at random moments equals one that is not, and repeats no logged work', async ({
  paretoscope,
  provider,
  read,
  folder,
}) => {
  const kills = FULL ? 50 : 4;
  const args = [...RUN, '--generations', FULL ? '40' : '6'];
  const calm = await provider(model);
  const expected = await paretoscope([...args, '--log', 'calm.jsonl', ...modelAt(calm.url)]);
  expect(new Set(calm.requests.map(({ prompt }) => prompt)).size).toBe(calm.requests.length);
  const sizeOf = (name: string) => (existsSync(join(folder, name)) ? statSync(join(folder, name)).size : 0);

  // The last call waits for the last kill, so that a quick machine can't finish the run first.
  let killed = 0;
  const { url, requests } = await provider((request) =>
    killed < kills && request.prompt === calm.requests.at(-1)?.prompt ? { fault: 'hang' } : model(request),
  );
  const resume = ['resume', 'run.jsonl', '--json', ...modelAt(url)];
  const random = randomFrom('kills');
  const moments = Array.from({ length: kills }, () => (0.02 + 0.78 * random()) * sizeOf('calm.jsonl')).sort(
    (a, b) => a - b,
  );
  const logged: { answered: Set<string>; laterRequests: number }[] = [];
  const lastEvents: string[] = [];
  for (const moment of moments) {
    const size = Math.max(moment, sizeOf('run.jsonl') + 1);
    const running = paretoscope(killed === 0 ? [...args, '--log', 'run.jsonl', ...modelAt(url)] : resume);
    while (sizeOf('run.jsonl') < size && running.exitCode === null) await sleep(1);
    await sleep(30 * random());
    running.kill('SIGKILL');
    expect((await running).signal).toBe('SIGKILL');
    killed += 1;
    const events = eventsIn(read('run.jsonl'));
    logged.push({ answered: answeredPrompts(events), laterRequests: requests.length });
    lastEvents.push(events.at(-1)?.type ?? '');
  }
  const { stdout, exitCode } = await paretoscope(resume);
  expect(exitCode).toBe(0);
  expect(withoutUsage(stdout)).toEqual(withoutUsage(expected.stdout));

  for (const { answered, laterRequests } of logged)
    expect(requests.slice(laterRequests).filter(({ prompt }) => answered.has(prompt))).toEqual([]);
  const events = eventsIn(read('run.jsonl'));
  const measured = new Set<string>();
  for (const event of events) {
    const key = `${event.candidate} ${event.measurement}`;
    if (event.type === 'evaluation-started') expect(measured).not.toContain(key);
    if (event.type === 'evaluation-finished') measured.add(key);
  }
  expect(events.filter(({ type }) => type === 'call-finished')).toHaveLength(calm.requests.length);
  if (FULL)
    console.log(
      `${measured.size} evaluations, ${requests.length} requests for ${calm.requests.length} replies. Killed after: ${lastEvents.sort().join(' ')}`,
    );
});

test('a key that the provider echoes is in no file, export, output or URL', async ({
  paretoscope,
  provider,
  read,
}) => {
  const key = 'sk-MARKED-0123456789abcdef';
  const echo = (status: number) => ({
    status,
    body: { error: { message: `Echo of Bearer ${key}` } },
    headers: { 'retry-after-ms': '1' },
  });
  let refuses = true;
  const { url, requests } = await provider((request) => {
    if (request.index === 0) return echo(500);
    if (request.index > 1 && refuses) return echo(401);
    return model(request).replaceAll(/Scripted|Varies/g, `Echo of ${key}`);
  });
  const env = { PARETOSCOPE_API_KEY: key };
  const paused = await paretoscope(
    [...RUN, '--generations', '2', '--log', 'run.jsonl', ...modelAt(url)],
    env,
  );
  refuses = false;
  const resumed = await paretoscope(['resume', 'run.jsonl', '--json', ...modelAt(url)], env);
  expect([paused.exitCode, resumed.exitCode]).toEqual([1, 0]);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual(requests.map(() => `Bearer ${key}`));

  const echoed = [read('run.jsonl'), paused.stdout, paused.stderr, resumed.stdout];
  for (const format of ['csv', 'json', 'yaml'])
    echoed.push((await paretoscope(['export', 'run.jsonl', '--all', '--format', format], env)).stdout);
  for (const text of echoed) expect(text).toMatch(/Echo of (Bearer )?\[key\]/);
  const sent = requests.map(({ path, body }) => path + JSON.stringify(body));
  for (const text of [...echoed, resumed.stderr, ...sent]) expect(text).not.toContain('MARKED');
  expect(read('run.jsonl')).not.toContain(new URL(url).host);
});
