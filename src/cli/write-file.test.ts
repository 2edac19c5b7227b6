import {
  linkSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { writeWholeFile } from './write-file';

async function oldFile() {
  const folder = await mkdtemp(join(tmpdir(), 'write-file-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'out');
  writeFileSync(path, 'old', { mode: 0o600 });
  return { folder, path };
}

/** Runs `script` in a shell, where `write PATH SIZE` writes that many letters from a process of its own. */
function inShell(script, path) {
  const code = `require(${JSON.stringify(resolve('src/cli/write-file.ts'))}).writeWholeFile(process.argv[1], 'x'.repeat(process.argv[2]))`;
  const write = 'write() { "$NODE" --require tsx/cjs -e "$CODE" "$@"; }';
  const env = { NODE: process.execPath, CODE: code, OUT: path, TSX_DISABLE_CACHE: '1' };
  return execa('sh', ['-c', `${write}; ${script}`], { env, reject: false });
}

test('a replaced file keeps its permissions, and nothing is left beside it', async () => {
  const { folder, path } = await oldFile();
  writeWholeFile(path, 'new');
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['new', 0o600]);
  expect(readdirSync(folder)).toEqual(['out']);
});

test.each([symlinkSync, linkSync])('a link is written through (%#)', async (link) => {
  const { path } = await oldFile();
  link(path, `${path}.link`);
  writeWholeFile(`${path}.link`, 'new');
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test('/dev/stdout reaches a pipe', async () => {
  expect((await inShell('write /dev/stdout 3 | cat')).stdout).toBe('xxx');
});

test('a link to a file that is not there yet stays a link', async () => {
  const { path } = await oldFile();
  symlinkSync('later', `${path}.link`);
  writeWholeFile(`${path}.link`, 'new');
  expect([readlinkSync(`${path}.link`), readFileSync(`${path}.link`, 'utf8')]).toEqual(['later', 'new']);
});

test.each([symlinkSync, linkSync])(
  'a write through a link that does not fit leaves the old file (%#)',
  async (link) => {
    const { path } = await oldFile();
    link(path, `${path}.link`);
    expect((await inShell('ulimit -f 8; write "$OUT.link" 100000', path)).stderr).toContain('EFBIG');
    expect(readFileSync(path, 'utf8')).toBe('old');
  },
);

test('a write that does not fit fails, and leaves the old file', async () => {
  const { folder, path } = await oldFile();
  expect((await inShell('ulimit -f 8; write "$OUT" 100000', path)).stderr).toContain('EFBIG');
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['old', ['out']]);
});
