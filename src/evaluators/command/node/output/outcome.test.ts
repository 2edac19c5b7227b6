import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { failureIn } from './outcome';

test.each([
  [
    'throw new Error(`Too many open files with ${64} workers`);',
    'Error: Too many open files with 64 workers',
  ],
  [
    "import { execFileSync } from 'node:child_process';\nexecFileSync('./loadtest');",
    expect.stringMatching(/^[^\n]*Error: spawnSync \.\/loadtest ENOENT$/),
  ],
])('of what Node prints for %s, the message is the error alone', async (source, message) => {
  const folder = mkdtempSync(join(tmpdir(), 'outcome-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'bench.mjs'), source);
  const {
    exitCode: code,
    stdout,
    stderr,
  } = await execaNode('bench.mjs', { cwd: folder, reject: false, nodeOptions: [] });
  expect(failureIn('command', { code, stdout, stderr }, { folder }).failure.message).toEqual(message);
});
