import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { changedParts } from '../../../run/setup/fingerprint';
import { folderWith } from '../../../test-support/commands';
import { commandFingerprinter } from './fingerprint';

function fingerprinterFor(files: Record<string, string>) {
  const { root, remove } = folderWith(files);
  onTestFinished(remove);
  const spec = { command: ['python3', './bench.py', '--token=hunter2'] };
  const take = commandFingerprinter(spec, { directory: root, link: [], excluded: [] });
  return { root, take: () => take(new AbortController().signal) };
}

test('a fingerprint holds the content of what is copied, wherever that lies, and nothing that runs write', async () => {
  const files = { 'bench.py': 'print(1)', '.gitignore': 'build' };
  const plain = await fingerprinterFor(files).take();
  const used = fingerprinterFor({
    ...files,
    'build/out.o': 'ignored',
    'old.jsonl': '{"seq":0,"time":1,"format":2,"type":"run-created"}\n',
    'result.json': '{"status":"paused","stopReason":"budget"}\n',
    ...Object.fromEntries(['input.json', 'stdout.txt', 'stderr.txt'].map((name) => [`kept/1/${name}`, '{}'])),
  });
  expect(await used.take()).toEqual(plain);
  expect(JSON.stringify(plain)).not.toMatch(/hunter2|paretoscope-test/);
  writeFileSync(join(used.root, 'bench.py'), 'print(20)');
  expect(changedParts(plain, await used.take())).toEqual([{ name: 'the file bench.py', change: 'changed' }]);
});

test.each([
  ['data/', 'the folder data'],
  ['', 'the rest of the directory'],
])('many files in "%s" share one part', async (prefix, name) => {
  const many = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`${prefix}${index}.csv`, 'a']));
  const { root, take } = fingerprinterFor({ ...many, 'bench.py': 'print(1)' });
  const before = await take();
  expect(Object.keys(before).sort()).toEqual(['the command', 'the file bench.py', name]);
  writeFileSync(join(root, `${prefix}7.csv`), 'bb');
  expect(changedParts(before, await take())).toEqual([{ name, change: 'changed' }]);
});
