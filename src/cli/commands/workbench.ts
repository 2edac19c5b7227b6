import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { codeOf } from '../../base/errors';
import { BadInput } from '../exit';
import { port } from '../flags/numbers';
import { print } from '../output/standard-output';
import { say } from '../output/terminal';
import { pageFiles } from './serve/page-files';

/** A browser keeps what it stores for one address, so the port stays the same from one day to the next. */
const DEFAULT_PORT = 4780;

const PORTS_TRIED = 10;

export interface ServerFlags {
  readonly port?: number;
  readonly open: boolean;
}

/** What `serve` or a Python program adds to the workbench. */
interface Extension {
  readonly api: RequestListener;
  /** Where the page opens. */
  readonly route: string;
}

export function addServerFlags(command: Command): void {
  command
    .option(
      '--port <n>',
      `the workbench's port on 127.0.0.1; 0 takes a free one (default: ${DEFAULT_PORT})`,
      port,
    )
    .option('--no-open', 'do not open a browser');
}

export function addWorkbench(program: Command): void {
  addServerFlags(program);
  program.allowExcessArguments().action(async (flags: ServerFlags) => {
    const [stray] = program.args;
    if (stray !== undefined) {
      const commands = program.commands.map((command) => command.name()).join(', ');
      throw new BadInput(`"${stray}" is not a command. The commands are: ${commands}.`);
    }
    await serveWorkbench(flags);
  });
}

export async function serveWorkbench(flags: ServerFlags, extension?: Extension): Promise<Server> {
  const { server, url } = await listenWithWorkbench(flags.port, extension);
  print(`Paretoscope is at ${url}\n`);
  if (flags.open && process.stdout.isTTY) {
    const { default: open } = await import('open');
    await open(url).catch(() => say('No browser could be opened. Go to the address above.'));
  }
  return server;
}

export async function listenWithWorkbench(
  wanted: number | undefined,
  extension?: Extension,
): Promise<{ server: Server; url: string }> {
  const page = fileURLToPath(new URL('../page', import.meta.url));
  if (!existsSync(page)) throw new Error('The page has not been built. Run "npm run build".');
  const files = pageFiles(page);
  const server = createServer((request, response) => {
    // Another site can point its own name at this machine, and would then count as the same origin.
    const local = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(request.headers.host ?? '');
    if (extension && !local) response.writeHead(403).end('Unknown host.');
    else if (extension && request.url?.startsWith('/api/')) extension.api(request, response);
    else files(request, response);
  });
  await listen(server, wanted ?? DEFAULT_PORT, extension && wanted === undefined ? PORTS_TRIED : 1);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${extension?.route ?? ''}`;
  return { server, url };
}

async function listen(server: Server, wanted: number, tries: number): Promise<void> {
  try {
    await once(server.listen(wanted, '127.0.0.1'), 'listening');
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    if (tries === 1) {
      throw new Error(
        `Port ${wanted} is in use. If the workbench is running, open http://127.0.0.1:${wanted}/. Otherwise choose a port with --port.`,
        { cause: error },
      );
    }
    say(`Port ${wanted} is in use, so the next is tried. A browser keeps separate runs for each port.`);
    await listen(server, wanted + 1, tries - 1);
  }
}
