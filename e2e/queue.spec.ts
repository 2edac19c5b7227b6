import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { expect, mergeTests } from '@playwright/test';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { certificateFor } from './support/certificate';
import { test as cliTest } from './support/cli';
import { printed, startCluster, startQueueServer, type QueueServer } from './support/queue';
import { findQueueServer } from './support/queue-server.js';
import { candidates, view } from './support/views';
import { expectSound, headline, test as pageTest, SMALL, start } from './support/workbench';

const test = mergeTests(cliTest, pageTest).extend<{ queue: QueueServer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async queue({}, use) {
    const server = await startQueueServer();
    await use(server);
    await server.stop();
  },
});

test.skip(!findQueueServer(), 'It needs valkey-server or redis-server.');

const joined = async (child) => (await printed(child.stderr, 'at a time'), { child });
const essence = (stdout) =>
  JSON.parse(stdout).candidates.map(({ config, objectives, failure }) => ({ config, objectives, failure }));
const linesOf = (text) => text.split('\n').filter(Boolean);

/** Each evaluation notes its start in `begun`, and ends once `allowed` holds its number or a higher one. */
function gated(write, folder) {
  write('begun', '');
  write('allowed', '0');
  write(
    'project/bench.cjs',
    `const fs = require('node:fs');
    const { x, y } = JSON.parse(fs.readFileSync(0, 'utf8'));
    const id = Number(/-(\\d+)-0$/.exec(process.env.PARETOSCOPE_ARTIFACTS)[1]);
    fs.appendFileSync(${JSON.stringify(join(folder, 'begun'))}, id + '\\n');
    setInterval(() => {
      if (id > Number(fs.readFileSync(${JSON.stringify(join(folder, 'allowed'))}, 'utf8'))) return;
      console.log(JSON.stringify({ time: x, quality: y }));
      process.exit();
    }, 30);`,
  );
  return write('project/p.json', { ...SMALL, evaluator: { command: ['node', 'bench.cjs'] } });
}

test('a run through workers equals one without, and a worker with another problem takes none of its jobs', async ({
  paretoscope,
  write,
  queue,
}) => {
  write('p.json', SMALL);
  write('other.json', {
    ...SMALL,
    evaluator: { ...SMALL.evaluator, source: 'function evaluate() { return { time: 0, quality: 9 }; }' },
  });
  const { child: stranger } = await joined(paretoscope(['worker', 'other.json', '--queue', queue.url]));
  const args = 'run p.json --budget 16 --seed 3 --json'.split(' ');
  const run = paretoscope([...args, '--queue', queue.url]);
  await printed(run.stderr, 'refuse its jobs');
  const worker = paretoscope(['worker', 'p.json', '--queue', queue.url, '--concurrency', '2']);
  const local = await paretoscope(args);
  expect(essence((await run).stdout)).toEqual(essence(local.stdout));
  expect(local.stderr).not.toMatch(/queue|worker|redis/i);

  const redis = new Redis(queue.url, { maxRetriesPerRequest: null });
  const statuses = await redis.mget(await redis.keys('paretoscope:worker:*'));
  const [one, other] = statuses.map((status) => JSON.parse(status!)).sort((a, b) => a.slots - b.slots);
  const posts = new Queue(one.fingerprint, { connection: redis, prefix: 'paretoscope' });
  const refused = printed(stranger.stderr, 'Refused a job');
  await posts.add('evaluate', {
    fingerprint: other.fingerprint,
    job: { id: 'a', config: { x: 0, y: 0 }, seed: 1 },
  });
  await refused;
  await posts.close();
  redis.disconnect();
  for (const child of [stranger, worker]) child.kill('SIGINT');
  expect([(await stranger).exitCode, (await worker).exitCode]).toEqual([0, 0]);
  expect((await stranger).stderr).not.toContain('"quality"');
});

/** Runs four evaluations through one worker, and gives what the run and the worker said. */
async function runThrough({ paretoscope, write }, url, env = {}) {
  write('p.json', SMALL);
  const worker = paretoscope(['worker', 'p.json', '--queue', url], env);
  const run = await paretoscope(
    [...'run p.json --proposer random --budget 4 --json --queue'.split(' '), url],
    env,
  );
  worker.kill('SIGINT');
  expect(run.exitCode, run.stderr).toBe(0);
  expect(essence(run.stdout).some(({ objectives }) => objectives)).toBe(true);
  return [run.stderr, (await worker).stderr];
}

test('a cluster serves as the queue, through either of its nodes', async ({ paretoscope, write, folder }) => {
  const nodes = await startCluster(folder);
  try {
    for (const { url } of nodes) await runThrough({ paretoscope, write }, url);
  } finally {
    await Promise.all(nodes.map((node) => node.stop()));
  }
});

test('a host that routes TLS by name serves as the queue, and eviction is warned of once', async ({
  paretoscope,
  write,
  folder,
  queue,
}) => {
  const { file, ...certificate } = await certificateFor('localhost', folder);
  const front = createServer(certificate, (socket) => {
    if (socket.servername !== 'localhost') return void socket.destroy();
    const back = connect(Number(new URL(queue.url).port), '127.0.0.1');
    socket
      .on('error', () => back.destroy())
      .pipe(back.on('error', () => socket.destroy()))
      .pipe(socket);
  });
  await once(front.listen(0, '127.0.0.1').unref(), 'listening');
  const redis = new Redis(queue.url);
  await redis.config('SET', 'maxmemory-policy', 'allkeys-lru').finally(() => redis.disconnect());

  const url = `rediss://localhost:${front.address().port}`;
  const said = await runThrough({ paretoscope, write }, url, {
    NODE_EXTRA_CA_CERTS: file,
  });
  front.close();
  for (const text of said)
    expect(linesOf(text).filter((line) => /evict/i.test(line))).toEqual([
      expect.stringContaining('allkeys-lru'),
    ]);
});

test('each candidate gets one result though a worker, the run and the server are killed in mid-job', async ({
  paretoscope,
  write,
  read,
  folder,
  queue,
}) => {
  const problem = gated(write, folder);
  const worker = (name) => paretoscope(['worker', problem, '--queue', queue.url, '--name', name]);
  const begun = (count) => expect.poll(() => linesOf(read('begun')).length).toBe(count);
  const doomed = worker('doomed');
  const first = paretoscope([
    'run',
    problem,
    ...'--proposer random --budget 8 --log run.jsonl --queue'.split(' '),
    queue.url,
  ]);
  await begun(1);
  doomed.kill('SIGKILL');
  void worker('steady');
  await begun(2);

  first.kill('SIGKILL');
  await first;
  write('allowed', '4');
  await expect.poll(() => linesOf(read('begun')).filter((id) => Number(id) > 4).length).toBe(1);
  const second = paretoscope(['resume', 'run.jsonl', '--json', '--queue', queue.url]);
  await expect.poll(() => read('run.jsonl').match(/evaluation-finished/g)?.length ?? 0).toBeGreaterThan(2);

  await queue.restart();
  write('allowed', '99');
  const { stdout, exitCode } = await second;
  expect([exitCode, JSON.parse(stdout).evaluations]).toEqual([0, 8]);
  const results = linesOf(read('run.jsonl'))
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'evaluation-finished');
  expect(results.map(({ candidate }) => candidate).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(new Set(results.map(({ outcome }) => `${outcome.status} ${outcome.worker.name}`))).toEqual(
    new Set(['valid steady']),
  );
  expect(linesOf(read('begun')).sort().join('')).toBe('112345678');
});

test('a bad address or password is named, and the password is never shown', async ({
  paretoscope,
  write,
  folder,
}) => {
  const server = await startQueueServer('--requirepass', 'right-secret');
  write('p.json', SMALL);
  const run = (url, env?) => paretoscope(['run', 'p.json', '--budget', '0', '--queue', url], env);
  const [bad, wrong, right] = await Promise.all([
    paretoscope(['run', 'p.json', '--log', 'run.jsonl', '--queue', 'http://:wrong-secret@127.0.0.1']),
    run(server.url.replace('//', '//:wrong-secret@')),
    run(server.url, { PARETOSCOPE_QUEUE_PASSWORD: 'right-secret' }),
  ]);
  await server.stop();
  const gone = await run(server.url);
  expect([bad, wrong, right, gone].map(({ exitCode }) => exitCode)).toEqual([2, 1, 0, 1]);
  expect(wrong.stderr).toContain('it wants another password');
  expect(gone.stderr).toMatch(/The queue at 127.0.0.1:\d+ can't be used: .*ECONNREFUSED/);
  expect(bad.stderr + wrong.stderr + right.stderr).not.toContain('secret');
  expect(existsSync(join(folder, 'run.jsonl'))).toBe(false);
});

test('the page shows the workers and their timeline, and keeps more of them busy than it has connections', async ({
  page,
  paretoscope,
  write,
  read,
  folder,
  queue,
}) => {
  const problem = gated(write, folder);
  const server = paretoscope(['serve', problem, '--port', '0', '--queue', queue.url]);
  const address = await new Promise<string>((resolve) =>
    server.stdout.once('data', (line) => resolve(/http\S+/.exec(String(line))![0])),
  );
  await page.goto(address);
  await expect(page.getByRole('alert')).toContainText('No worker has this problem yet');
  for (const name of ['<b>east</b>', 'west'])
    void paretoscope(['worker', problem, '--queue', queue.url, '--name', name, '--concurrency', '4']);
  await expect(page.getByText('2 workers, for 8 evaluations at once')).toBeVisible();
  await start(page, { Budget: 8 }, 'Random');
  await view(page, 'Workers');
  await expect.poll(() => linesOf(read('begun')).length).toBe(8);
  await expect(page.locator('.workers li')).toHaveText([/^<b>east<\/b>#\d/, /^west#\d/]);
  write('allowed', '99');
  await expect(headline(page)).toContainText('is spent');
  await expect(page.locator('.bars > text')).toHaveText(['<b>east</b>', 'west']);
  expect((await candidates(page)).filter(({ objectives }) => objectives)).toHaveLength(8);
  await expectSound(page);
});
