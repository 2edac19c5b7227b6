import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { execa } from 'execa';
import { findQueueServer } from './queue-server.js';

export interface QueueServer {
  readonly url: string;
  /** Kills it and starts it again on the same port. It has forgotten everything. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** A real Valkey or Redis on loopback that stores nothing. */
export async function startQueueServer(...flags: string[]): Promise<QueueServer> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));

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

/** Resolves once the stream has given this text, and rejects if it ends first. */
export function printed(stream: NodeJS.ReadableStream, text: string): Promise<void> {
  let all = '';
  return new Promise((resolve, reject) => {
    stream.on('data', (chunk) => (all += String(chunk)).includes(text) && resolve());
    stream.on('end', () => reject(new Error(`It ended without "${text}":\n${all}`)));
  });
}
