import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { NO_PREFERENCES } from '../analysis/preferences';
import { resultOf } from '../analysis/result';
import { manualEvaluator } from '../evaluators/manual/evaluator';
import { normal, randomFrom } from '../numeric/random';
import { memoryLog } from '../run/log/journal';
import { settingsWith } from '../run/settings/settings';
import { Run } from '../searches/run';
import { at, plainParts, PROBLEM } from '../test-support/runs';
import { axisPairs, frontAsSvg } from './chart/front';
import { exportCandidates } from './export';
import { asOptunaJournal } from './optuna-export';
import { reportOf } from './report';
import { readResults, waitingAsCsv } from './results';

const TIME = { ...PROBLEM, objectives: [{ name: 'time', goal: 'min' }], seeds: [at(0)] };
const rowsOf = (csv) => Papa.parse(csv.trim(), { header: true, dynamicTyping: true }).data;
const create = (problem, settings) =>
  Run.create(problem, settingsWith({ proposer: 'random', seed: 1, ...settings }), { log: memoryLog() });

test('the exports of a noisy run carry its verdict, and hand on plain means', async () => {
  const run = await create(TIME, { budget: 30 });
  const evaluate = ({ x }, { seed }) => (x > 500 ? 70 : 100) * (1 + 0.05 * normal(randomFrom(seed)));
  await run.start(plainParts(TIME, { evaluate }));
  const { state } = run;
  const { confirmation, candidates, best } = resultOf(state);
  const journal = asOptunaJournal(state, state.candidates);
  const chart = frontAsSvg(state, axisPairs(state)[0], null);
  const report = reportOf(state, NO_PREFERENCES);
  const lists = ['json', 'yaml', 'csv'].map((format) => exportCandidates(state, 'front', format));
  for (const file of [journal, chart, report, ...lists]) expect(file).toContain(confirmation.text);
  expect(chart).toMatch(/class="error-bars" d="M/);
  expect(report).toContain(`The pick: candidate ${best}`);
  expect(report).not.toMatch(/the pick is [\d.]+%/);

  const means = candidates.map(({ objectives }) => objectives.time);
  expect(candidates.map(({ estimates }) => estimates.time.value)).not.toEqual(means);
  const lines = journal.trim().split('\n');
  expect(lines.flatMap((line) => JSON.parse(line).values ?? [])).toEqual(means);
  expect(rowsOf(exportCandidates(state, 'all', 'csv'))).toMatchObject(
    candidates.map(({ objectives, estimates, measurements }) => ({
      time: objectives.time,
      time_estimate: estimates.time.value,
      time_standard_error: estimates.time.error,
      measurements,
    })),
  );
});

test('a report computes its insights from the last state, since later events can make the logged ones false', async () => {
  const problem = { ...TIME, requirements: [{ name: 'size', max: 500 }] };
  const run = await create(problem, { proposer: 'builtin', budget: 10 });
  await run.start(plainParts(problem, { evaluate: ({ x }) => ({ time: 2000 - x, size: x }) }));
  expect(reportOf(run.state, NO_PREFERENCES)).toContain('size ≤ 500 binds');
  await run.steer({ type: 'requirements', requirements: [{ name: 'size', max: 5000 }] });
  expect(reportOf(run.state, NO_PREFERENCES)).not.toContain('binds');
});

test('a sheet lists further measurements in their order, and counts equal results once each', async () => {
  const problem = { ...TIME, seeds: [at(0), at(1)], evaluator: { manual: true } };
  const run = await create(problem, { generations: 0 });
  const parts = { ...plainParts(problem), evaluator: manualEvaluator };
  const filled = () => Papa.unparse(rowsOf(waitingAsCsv(run.state)).map((row) => ({ ...row, time: 5 })));
  await run.start(parts);
  await run.enter(readResults(run.state, filled()).entries);
  await run.test(parts, { candidate: 2, comparedWith: 1, pairs: 3 });

  const sheet = filled();
  const order = rowsOf(sheet).map(({ id, measurement }) => `${id}.${measurement}`);
  expect(order).toEqual(['1.2', '2.2', '2.3', '1.3', '1.4', '2.4']);
  await run.enter(readResults(run.state, sheet).entries);
  expect(readResults(run.state, sheet).entries).toEqual([]);
  await run.start(parts);
  expect(run.state.confirmations).toMatchObject([{ counts: { candidate: 3 }, text: 'Same time.' }]);
});
