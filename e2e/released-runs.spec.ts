/**
 * The logs in `fixtures/runs-v1` were written by the release with log version 1, beside the results that it
 * printed for them. They stand for users' files, and are never written again.
 */
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { resultOf } from '../src/analysis/result';
import { readLog } from '../src/formats/log/read';
import { scriptedModel } from '../src/test-support/scripted-model';
import { scriptedPrompts } from '../src/test-support/scripted-prompts';
import { KILN } from './fixtures/kiln';
import { test } from './support/cli';

const fixture = (name: string) => readFileSync(new URL(`fixtures/runs-v1/${name}`, import.meta.url), 'utf8');

const RUNS = [
  { name: 'builtin', flags: '--budget 20' },
  { name: 'hybrid', flags: '--budget 20', model: scriptedModel(KILN) },
  { name: 'model', flags: '--budget 20', model: scriptedModel(KILN) },
  { name: 'by-hand', flags: '--results results.csv' },
  { name: 'imported', flags: '--budget 12' },
  { name: 'steered', flags: '--budget 32' },
  { name: 'prompt', flags: '--budget 120', model: scriptedPrompts },
];

const identity = ({ id, config, author }) => ({ id, config, author });

for (const { name, flags, model } of RUNS) {
  const log = fixture(`${name}.jsonl`);
  const released = JSON.parse(fixture(`${name}.result.json`));

  test(`a released ${name} run opens whole, and gives the result that it gave then`, () => {
    const { state, notice, damage } = readLog(Buffer.from(log));
    expect({ notice, damage }).toEqual({ notice: null, damage: null });
    expect(resultOf(state)).toMatchObject(released);
  });

  test(`a released ${name} run continues in its own file`, async ({ paretoscope, provider, write, read }) => {
    write('run.jsonl', log);
    write('results.csv', 'id,hours,fuel\n4,70,90\n');
    const url = model && (await provider(model)).url;
    const modelFlags = url ? ` --provider compatible --base-url ${url} --model scripted` : '';
    const { stdout, stderr } = await paretoscope(`resume run.jsonl --json ${flags}${modelFlags}`.split(' '));

    const result = JSON.parse(stdout);
    expect(result.evaluations, stderr).toBeGreaterThan(released.evaluations);
    expect(result.candidates.slice(0, released.candidates.length).map(identity)).toEqual(
      released.candidates.map(identity),
    );
    expect(read('run.jsonl').startsWith(log)).toBe(true);
    expect(resultOf(readLog(Buffer.from(read('run.jsonl'))).state)).toMatchObject(result);
  });
}
