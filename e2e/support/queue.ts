import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { findQueueServer } from './queue-server.js';

export interface QueueServer {
  readonly url: string;
  /** Kills it and starts it again on the same port. It has forgotten everything. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** A real Valkey or Redis on loopback that stores nothing. */
export async function startQueueServer(...flags: string[]): Promise<QueueServer> {
  const port = await freePort();

  async function start(): Promise<() => Promise<void>> {
    const child = execa(
      findQueueServer()!,
      ['--port', String(port), '--bind', '127.0.0.1', '--save', '', ...flags],
      { reject: false },
    );
    await printed(child.stdout, 'Ready to accept');
    return async () => {
      child.kill('SIGKILL');
      await child;
    };
  }
  let kill = await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    async restart() {
      await kill();
      kill = await start();
    },
    stop: () => kill(),
  };
}

/** Two servers that form a cluster, each with half of the slots. They keep its layout in this folder. */
export async function startCluster(folder: string): Promise<QueueServer[]> {
  const nodes = [];
  for (const first of [0, 8192]) {
    const bus = String(await freePort());
    const layout = join(folder, `nodes-${first}.conf`);
    const server = await startQueueServer(
      '--cluster-enabled',
      'yes',
      '--cluster-port',
      bus,
      '--cluster-config-file',
      layout,
    );
    const redis = new Redis(server.url);
    await redis.call('CLUSTER', 'ADDSLOTSRANGE', first, first + 8191);
    for (const other of nodes)
      await redis.call('CLUSTER', 'MEET', '127.0.0.1', new URL(other.server.url).port, other.bus);
    nodes.push({ server, redis, bus });
  }
  for (const { redis } of nodes) {
    await expect.poll(() => redis.cluster('INFO'), { timeout: 20_000 }).toContain('cluster_state:ok');
    redis.disconnect();
  }
  return nodes.map(({ server }) => server);
}

/** Resolves once the stream has given this text, and rejects if it ends first. */
export function printed(stream: NodeJS.ReadableStream, text: string): Promise<void> {
  let all = '';
  return new Promise((resolve, reject) => {
    stream.on('data', (chunk) => (all += String(chunk)).includes(text) && resolve());
    stream.on('end', () => reject(new Error(`It ended without "${text}":\n${all}`)));
  });
}
