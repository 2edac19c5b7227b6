import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import sirv from 'sirv';
import { BadInput } from './exit';
import { port } from './numbers';
import { say } from './terminal';

/** A browser keeps what it stores for one address, so the port stays the same from one day to the next. */
const DEFAULT_PORT = 4780;

export function addWorkbench(program: Command): void {
  program
    .option('--port <n>', "the workbench's port on 127.0.0.1; 0 takes a free one", port, DEFAULT_PORT)
    .option('--no-open', 'do not open a browser')
    .allowExcessArguments()
    .action(async (flags: { port: number; open: boolean }) => {
      const [stray] = program.args;
      if (stray !== undefined) {
        const commands = program.commands.map((command) => command.name()).join(', ');
        throw new BadInput(`"${stray}" is not a command. The commands are: ${commands}.`);
      }
      await serveWorkbench(flags);
    });
}

async function serveWorkbench(flags: { port: number; open: boolean }): Promise<void> {
  const page = fileURLToPath(new URL('../page', import.meta.url));
  if (!existsSync(page)) throw new Error('The page has not been built. Run "npm run build".');
  // Files are looked up at each request, so that a rebuild needs no restart.
  const files = sirv(page, { dev: true, etag: true, setHeaders });
  const server = createServer((request, response) => files(request, response));
  try {
    await once(server.listen(flags.port, '127.0.0.1'), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(
      `Port ${flags.port} is in use. If the workbench is running, open http://127.0.0.1:${flags.port}/. Otherwise choose a port with --port.`,
      { cause: error },
    );
  }
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  process.stdout.write(`Paretoscope is at ${url}\n`);
  if (flags.open && process.stdout.isTTY) {
    const { default: open } = await import('open');
    await open(url).catch(() => say('No browser could be opened. Go to the address above.'));
  }
}

/** A worker takes its policy from its own script's response. It may call any provider, but runs only our code. */
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src http: https:";

function setHeaders(response: ServerResponse, path: string): void {
  const asset = path.startsWith('/assets/');
  response.setHeader('X-Content-Type-Options', 'nosniff');
  response.setHeader('Content-Security-Policy', asset ? WORKER_POLICY : "frame-ancestors 'none'");
  // An asset's name holds its hash. From the cache, a run can start new threads even after this server has gone.
  if (asset) response.setHeader('Cache-Control', 'public, max-age=31536000, immutable');
}
