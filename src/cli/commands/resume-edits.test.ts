import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { memoryLog } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import { Run } from '../../searches/run';
import { loadProblem } from '../files';
import { describeIgnoredEdits } from './resume-edits';

test('a resumed run names the edits to its problem file that it does not take', async () => {
  const directory = mkdtempSync(join(tmpdir(), 'edits-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const file = join(directory, 'zip.yaml');
  const write = (unit: string, max: number): void =>
    writeFileSync(
      file,
      `parameters: { level: { type: int, low: 1, high: 9 } }
objectives: [{ name: time, goal: min, unit: ${unit} }]
requirements: [{ name: size, max: ${max} }]
evaluator: { command: [node, bench.mjs] }`,
    );
  write('ms', 300);
  writeFileSync(join(directory, 'data.json'), '{"evaluator": ');
  const problem = loadProblem(file);
  const run = await Run.create(problem, settingsWith({ proposer: 'random' }), { log: memoryLog() });
  const edits = (): string | null => describeIgnoredEdits(problem, run.state);
  expect(edits()).toBeNull();

  write('us', 200);
  expect(edits()).toMatch(
    /zip.yaml: "requirements.0..max", "objectives.0..unit". .*--requirement.*--problem zip.yaml/,
  );
  await run.steer({ type: 'requirements', requirements: [{ name: 'size', max: 200 }] });
  expect(edits()).not.toContain('requirement');
  write('ms', 300);
  expect(edits()).toBeNull();
});
