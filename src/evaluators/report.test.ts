import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../test-support/commands';
import { opened, problemWith, signal } from '../test-support/sandbox-problems';
import { commandEvaluator } from './command/node/evaluator';
import { stepLineReader } from './command/node/output/step-lines';
import { managed } from './managed';
import { relayedTo } from './report';

const TASK = { ...problemWith(''), steps: 5 };

/** Measures one job, and stops it at a step. */
async function reportsOf(evaluator, stopAt = Infinity) {
  const [reports, stopping] = [[], new AbortController()];
  const keep = (report) => reports.push(report) >= stopAt && stopping.abort();
  const job = { id: 'job', config: { x: 1 }, seed: 1, reporting: relayedTo(keep, TASK, stopping.signal) };
  return { outcome: await evaluator.evaluate(job, signal), reports };
}

function command(script) {
  const { root, remove } = folderWith({ 'source/train.js': script });
  const spec = { command: [process.execPath, 'train.js'], directory: join(root, 'source') };
  const evaluator = managed(() => commandEvaluator(spec, TASK, { artifacts: join(root, 'kept') }));
  onTestFinished(() => evaluator.close().then(remove));
  return evaluator;
}

test('step lines are read across pieces of output, after a progress bar, and with NaN', () => {
  const reports = [];
  const read = stepLineReader((...report) => reports.push(report));
  for (const piece of [
    'epoch "step" 1\n{"st',
    'ep": 1, "loss": NaN}\r\n50%\r100% {"step": 2, "loss": 3}\n{"loss": 2}\n',
  ])
    read(piece);
  expect(reports).toEqual([
    [1, { loss: NaN }],
    [2, { loss: 3 }],
  ]);
});

test("a command's last report serves as its result, and a kept outcome reports again", async () => {
  const evaluator = command(
    'for (let step = 1; step <= process.env.PARETOSCOPE_STEPS; step++) console.log(JSON.stringify({ step, latency: 10 / step, cost: 2 }));',
  );
  const first = await reportsOf(evaluator);
  expect(first).toMatchObject({ outcome: { objectives: { latency: 2, cost: 2 } }, reports: { length: 5 } });
  expect(await reportsOf(evaluator)).toEqual(first);
});

test('a command that counts its steps from 0 is ended, and fails with the reason', async () => {
  const { outcome } = await reportsOf(command('console.log(\'{"step": 0}\'); setInterval(() => {}, 1000);'));
  expect(outcome.failure.message).toContain('a step must be a whole number from 1 to 5, but it is 0');
});

test('JavaScript reports from its sandbox, and is ended when it is stopped', async () => {
  const source =
    'async function evaluate(config, job) { await job.report(1, { latency: 3, cost: NaN }); for (;;); }';
  const { reports } = await reportsOf(opened({ ...problemWith(source), steps: 5 }).evaluator, 1);
  expect(reports).toEqual([{ step: 1, values: { latency: 3 } }]);
});
