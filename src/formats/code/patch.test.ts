import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mapValues } from '../../base/json';
import { exportedPath, patchOf } from './patch';

const numbered = (word: string, count: number): string =>
  Array.from({ length: count }, (_, index) => `${word} ${index}`).join('\n');

const FILES: Record<string, [before: string, after: string]> = {
  'plain.py': ['a\nb\nc\n', 'a\nB\nc\n'],
  'same.py': ['a\n', 'a\n'],
  'windows.c': ['a\r\nb\r\nc\r\n', 'a\r\nB\r\nnew\r\nc\r\n'],
  'windows-open.c': ['a\r\nb', 'a\r\nb\r\nc'],
  'mixed.c': ['a\r\nb\nc\r\n', 'a\r\nB\nc\r\n'],
  'open.js': ['a\nb', 'A\nb'],
  'closed.js': ['a\nb', 'a\nb\n'],
  'opened.js': ['a\nb\n', 'a\nb'],
  'empty.js': ['', 'a\n'],
  'emptied.js': ['a\n', ''],
  './src/deep/two hunks.rs': [numbered('x', 40), numbered('x', 40).replace('x 2\n', '').replace('x 30', 'y')],
  'src/größe "1".sql': ['-- a/x\n\n', '++ b/x\n\n\n'],
  'rewritten.txt': [numbered('old', 900), `${numbered('new', 900)}\n`],
};

test.each(['.', 'sub/folder'])('git apply takes the patch in %s of a repository', (place) => {
  const root = mkdtempSync(join(tmpdir(), 'patch-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const cwd = join(root, place);
  for (const [file, [before]] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), before);
  }
  const parameters = mapValues(FILES, ([source], file) => ({ type: 'code' as const, file, source }));
  const config = mapValues(FILES, ([, after]) => after);
  execFileSync('git', ['init', '-q'], { cwd: root });
  execFileSync('git', ['apply'], { cwd, input: patchOf(parameters, config), stdio: 'pipe' });
  expect(mapValues(FILES, (_, file) => readFileSync(join(cwd, file), 'utf8'))).toEqual(config);
});

test.each([
  ['../../src/a.py', 'src/a.py'],
  ['/opt/a.py', 'opt/a.py'],
  ['C:\\src\\old\\..\\a.py', 'src/a.py'],
])('%s is exported as %s', (path, exported) => {
  expect(exportedPath({ path })).toBe(exported);
});
