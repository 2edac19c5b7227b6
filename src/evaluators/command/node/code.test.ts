import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../../test-support/commands';
import { opened, problemWith, signal } from '../../../test-support/sandbox-problems';

const SEED = 'exports.f = () => 1;\n';

function withCode() {
  const { root, remove } = folderWith({
    'lib/f.cjs': SEED,
    'measure.cjs': "console.log(JSON.stringify({ latency: require('./lib/f.cjs').f(), cost: 1 }));",
    'check.cjs':
      "if (require('./lib/f.cjs').f() < 0) { console.log('FAILED: f is negative'); process.exit(1); }",
  });
  onTestFinished(remove);
  const { evaluator } = opened(
    problemWith(
      '',
      {},
      {
        parameters: { program: { type: 'code', file: 'lib/f.cjs', source: SEED } },
        evaluator: { command: ['node', 'measure.cjs'], check: ['node', 'check.cjs'], directory: root },
      },
    ),
  );
  return { evaluator, file: join(root, 'lib/f.cjs') };
}

test("a command finds the version at the file's path, and the user's file is no part of the set-up", async () => {
  const { evaluator, file } = withCode();
  const job = { id: crypto.randomUUID(), config: { program: 'exports.f = () => 7;' }, seed: 1 };
  expect(await evaluator.evaluate(job, signal)).toMatchObject({ objectives: { latency: 7 } });
  expect(readFileSync(file, 'utf8')).toBe(SEED);
  const before = await evaluator.fingerprint(signal);
  writeFileSync(file, job.config.program);
  expect(await evaluator.fingerprint(signal)).toEqual(before);
});

test('a check refuses a version with its failed test, or with the line of its error', async () => {
  const { evaluator } = withCode();
  const failureOf = async (program: string) => (await evaluator.inspect({ program }, signal)).failure;
  expect(await failureOf(SEED)).toBeUndefined();
  expect(await failureOf('exports.f = () => -1;')).toEqual({
    phase: 'validate',
    message: 'FAILED: f is negative',
  });
  expect((await failureOf('\n\nexports.f = () => missing;'))?.message).toMatch(
    /lib\/f.cjs:3[^]*missing is not defined/,
  );
});
