import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test as base } from '@playwright/test';
import { execa } from 'execa';
import { startProvider, type Provider } from '../../src/test-support/provider-server';

const BIN = resolve(
  process.env.PARETOSCOPE_BIN ?? fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url)),
);

export const modelAt = (url: string) => [
  '--proposer',
  'model',
  '--provider',
  'compatible',
  '--base-url',
  url,
  '--model',
  'scripted',
];

/** With `fileBlocks`, a write fails once its file has that many blocks of 512 bytes. */
export function launch(
  cwd: string,
  args: readonly string[],
  env: Record<string, string> = {},
  fileBlocks?: number,
) {
  const limit = fileBlocks ? ['/bin/sh', '-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh'] : [];
  const [program = '', ...rest] = [...limit, process.execPath, BIN, ...args];
  // None of the developer's own keys may reach the program.
  return execa(program, rest, {
    cwd,
    env: { PATH: process.env.PATH, XDG_STATE_HOME: resolve(cwd, '.state'), ...env },
    extendEnv: false,
    reject: false,
    stdin: 'ignore',
  });
}

/** The address that a server prints as it starts. */
export async function addressOf(server: ReturnType<typeof launch>) {
  const [line] = await once(server.stdout, 'data');
  return /http\S+/.exec(String(line))![0];
}

interface Fixtures {
  /** Starts the built program in the test's folder, and ends it with the test. */
  paretoscope: (
    args: readonly string[],
    env?: Record<string, string>,
    fileBlocks?: number,
  ) => ReturnType<typeof launch>;
  /** Writes a file in that folder, as JSON unless it is a text, and gives its name back. */
  write: (name: string, content: string | object) => string;
  read: (name: string) => string;
  provider: typeof startProvider;
  folder: string;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async folder({}, use, { outputDir }) {
    mkdirSync(outputDir, { recursive: true });
    await use(outputDir);
  },
  async paretoscope({ folder }, use) {
    const started: ReturnType<typeof launch>[] = [];
    await use((args, env, fileBlocks) => {
      const child = launch(folder, args, env, fileBlocks);
      started.push(child);
      return child;
    });
    for (const child of started) child.kill('SIGKILL');
    await Promise.all(started);
  },
  async write({ folder }, use) {
    await use((name, content) => {
      const path = resolve(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
      return name;
    });
  },
  async read({ folder }, use) {
    await use((name) => readFileSync(resolve(folder, name), 'utf8'));
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  async provider({}, use) {
    const started: Provider[] = [];
    await use(async (...args) => {
      const provider = await startProvider(...args);
      started.push(provider);
      return provider;
    });
    await Promise.all(started.map((provider) => provider.close()));
  },
});
