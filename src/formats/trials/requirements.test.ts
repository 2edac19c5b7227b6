import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { at, finished, prepare, PROBLEM } from '../../test-support/runs';
import { exportCandidates } from '../export';
import { asOptunaJournal } from '../optuna-export';
import { forProblem, withOwnProblem } from './convert';
import { readSheet } from './read';

const limited = (file) =>
  readSheet(readFileSync(new URL(`fixtures/${file}`, import.meta.url)), { study: 'limited' });

function ownProblemOf(sheet) {
  const roles = sheet.roles.map((role) => (role === 'objective' ? 'min' : role));
  return withOwnProblem(sheet, roles, 'trials');
}

async function resultFrom({ problem, trials }) {
  const { run, state, parts } = await prepare({ problem, settings: { proposer: 'builtin' } });
  await run.importTrials({ source: 'file', trials }, parts);
  return resultOf(state);
}

test.each(['studies.log', 'limited.csv'])("Optuna's constraints in %s become requirements", async (file) => {
  const imported = ownProblemOf(limited(file));
  const { candidates, requirements } = await resultFrom(imported);
  expect(requirements).toHaveLength(2);
  expect(candidates.filter(({ failure }) => failure)).toEqual([]);
  expect(candidates[2]).toMatchObject({
    objectives: { values_0: 0.8929469543476547 },
    missedBy: { constraint_0: 0.09294695434765465 },
  });
  expect(candidates[4].missedBy).toEqual({ heat: 0.4485327966991701 });
  expect(imported.notes.slice(1)).toEqual([expect.stringContaining('"heat" is not set in 6 trials')]);
});

test('a constraint that is no finite number is met or missed as in Optuna, and a taken name gets a prefix', async () => {
  const sheet = readSheet(
    'value,params_x,system_attrs_constraints:x,state\n1,1,nan,COMPLETE\n2,2,inf,COMPLETE\n3,3,-inf,COMPLETE\n4,4,1e-9,COMPLETE',
  );
  const { candidates } = await resultFrom(ownProblemOf(sheet));
  expect(candidates.map(({ missedBy }) => missedBy.constraint_x)).toEqual([null, null, undefined, 1e-9]);
});

test('in a warm start, a constraint that the problem does not require still keeps a trial off the front', async () => {
  const sheet = limited('studies.log');
  const problem = { ...ownProblemOf(sheet).problem, requirements: [{ name: 'heat', max: 0 }] };
  const { candidates } = await resultFrom(forProblem(sheet, problem));
  expect(candidates[2].failure?.message).toMatch(/breaks a constraint of the study: constraint_0 by 0.0929/);
  expect(candidates[4]).toMatchObject({ failure: null, unmet: ['heat'] });
});

test("a table's column that a requirement names is read, and a missing or doubtful one is named", async () => {
  const problem = { ...PROBLEM, requirements: [{ name: 'memory', max: 8 }] };
  const table = (column, cell) => readSheet(`x,y,latency,cost,${column}\n1,1,1,1,${cell}\n2,2,2,2,7`);
  expect(await resultFrom(forProblem(table('Memory (GB)', 9.5), problem))).toMatchObject({
    front: [2],
    candidates: [{ missedBy: { memory: 1.5 } }, { metrics: { memory: 7 } }],
  });
  expect(forProblem(table('ram', 9), problem).notes[0]).toMatch(/no column "memory"/);
  expect(forProblem(table('memory', '9 or 10'), problem).notes[0]).toMatch(
    /Line 2: .*misses its requirement/,
  );
});

const REQUIRING = {
  problem: {
    requirements: [
      { name: 'latency', min: 5, max: 200 },
      { name: 'x', min: 2 },
    ],
    seeds: [at(100), at(230), at(1), at(150)],
  },
  settings: { proposer: 'random', generations: 0, budget: 4 },
  evaluate: ({ x }) => ({ latency: x, cost: 1000 - x, ...(x !== 150 && { x: x / 2, spare: x / 2 }) }),
} as const;

test('a CSV export is read back with its required numbers, even one that is named like a parameter', async () => {
  const { state } = await finished(REQUIRING);
  const { candidates } = await resultFrom(
    forProblem(readSheet(exportCandidates(state, 'all', 'csv')), state.problem),
  );
  expect(candidates.map(({ missedBy }) => missedBy)).toEqual([
    {},
    { latency: 30 },
    { latency: 4, x: 1.5 },
    { x: null },
  ]);
});

test('the Optuna export carries requirements as constraints, and they come back as they were', async () => {
  const requirements = [REQUIRING.problem.requirements[0], { name: 'spare', min: 2 }];
  const { state } = await finished({ ...REQUIRING, problem: { ...REQUIRING.problem, requirements } });
  const journal = asOptunaJournal(state, state.candidates);
  const lines = journal.trim().split('\n');
  expect(lines.slice(-4).map((line) => JSON.parse(line).system_attrs.constraints)).toEqual([
    [-95, -48],
    [30, -113],
    [4, 1.5],
    [-50, 1],
  ]);
  expect(await resultFrom(ownProblemOf(readSheet(journal)))).toMatchObject({ requirements, front: [1] });

  const edited = ownProblemOf(readSheet(journal.replace('[-95,-48]', '[1,-48]')));
  expect(edited.problem.requirements?.map(({ name }) => name)).toEqual(['constraint_0', 'constraint_1']);
});
