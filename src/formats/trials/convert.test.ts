import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { finished, prepare, PROBLEM } from '../../test-support/runs';
import { exportCandidates } from '../export';
import { forProblem, withOwnProblem } from './convert';
import { readSheet } from './read';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const BEST = JSON.parse(String(fixture('best-trials.json')));

function imported(input, goals = [], options = {}) {
  const sheet = readSheet(input, options);
  const left = [...goals];
  return withOwnProblem(
    sheet,
    sheet.roles.map((role) => (role === 'objective' ? left.shift() : role)),
    'trials',
  );
}

async function runOf({ problem, trials }) {
  const { run, state, parts } = await prepare({ problem, settings: { proposer: 'builtin' } });
  await run.importTrials({ source: 'file', trials }, parts);
  return state;
}

test.each([
  ['kiln', 'kiln.log', []],
  ['kiln', 'kiln.csv', ['min', 'max']],
  ['awkward', 'studies.log', []],
  ['awkward', 'awkward.csv', ['min', 'min']],
  ['limited', 'studies.log', []],
  ['limited', 'limited.csv', ['min', 'min']],
  ['added', 'studies.log', []],
  ['added', 'added.csv', ['max']],
])("the study %s from %s has the front of Optuna's best_trials", async (study, file, goals) => {
  const { front, evaluations } = await runOf(imported(fixture(file), goals, { study }));
  expect(front.map(({ reason }) => reason)).toEqual(
    BEST[study].map((number) => `From file, trial ${number}.`),
  );
  expect(evaluations).toBe(0);
});

test('a journal gives its ranges, choices and conditions', () => {
  const { problem, notes } = imported(fixture('kiln.log'));
  expect(problem.parameters).toMatchObject({
    peak: { type: 'int', low: 900, high: 1300, step: 25 },
    ramp: { type: 'float', low: 0.01, high: 10, log: true },
    glaze: { choices: [null, 2, 'salt'] },
    damper: { step: 0.1, when: { fuel: expect.arrayContaining(['gas', 'wood']) } },
    soak: { log: true, when: { reduce: [true] } },
  });
  expect(notes).toEqual(['It is read as a journal of Optuna.', '2 trials had not ended, and are left out.']);
});

test('a journal that is still being written opens, and a damaged one names its line', () => {
  const text = String(fixture('kiln.log'));
  expect(imported(`${text}{"op_code":4,"work`).notes[1]).toMatch(/half written/);
  expect(() => readSheet(text.replace('"trial_id":0,"param_name":"peak"', '"trial_id":0'))).toThrow(
    /Line 5: .*param_name/,
  );
  expect(() => readSheet(text, { study: 'oven' })).toThrow('no study "oven", only "kiln"');
});

test("a table's columns are guessed, and a row without a result is a failure", () => {
  const { problem, trials } = imported(
    'Trial,max_time,mode,level,Latency (ms),accuracy,status,notes\n1,5,a,,10,0.9,ok,fine\n2,6,b,3,,0.8,ok,\n3,7,b,4,OOM,0.8,ok,\n4,8,a,,9,0.1,crashed,\n5,9,b,2,7,0.5,ok,\n6,9,a,,8,0.6,OK,\n7,4,b,1,6,0.4,ok,',
  );
  expect(problem.objectives).toEqual([
    { name: 'Latency (ms)', goal: 'min' },
    { name: 'accuracy', goal: 'max' },
  ]);
  expect(problem.parameters).toEqual({
    max_time: { type: 'int', low: 4, high: 9 },
    mode: { type: 'categorical', choices: ['a', 'b'] },
    level: { type: 'int', low: 1, high: 4, when: { mode: ['b'] } },
  });
  expect(trials.slice(0, 4).map(({ outcome }) => outcome.failure?.message ?? outcome.feedback)).toEqual([
    'fine',
    'Latency (ms) is empty or not a finite number',
    'Latency (ms) is "OOM"',
    'crashed',
  ]);
});

test.each(['csv', 'json'])(
  'our own %s export comes back as it was, with its formulas unescaped',
  async (format) => {
    const parameters = {
      ...PROBLEM.parameters,
      flag: { type: 'categorical', choices: ['=1+1', '-O2', "'@x", 'yes', '007'] },
    };
    const { state } = await finished({
      problem: { parameters },
      settings: { proposer: 'random', population: 30 },
    });
    const text = exportCandidates(state, 'all', format);
    const essence = ({ candidates }) =>
      candidates.map(({ config, objectives, failure }) => ({ config, objectives, failure }));
    expect(state.failed.length).toBeGreaterThan(0);
    expect(essence(await runOf(forProblem(readSheet(text), state.problem)))).toEqual(essence(state));
    expect(essence(await runOf(imported(text)))).toEqual(essence(state));
  },
);

test('trials for a problem are matched by name, and a mismatch is named', () => {
  expect(forProblem(readSheet('Cost,X,Y,Latency [ms],extra\n1,2,3,4,5'), PROBLEM)).toMatchObject({
    trials: [{ config: { x: 2, y: 3 }, outcome: { objectives: { latency: 4, cost: 1 } } }],
    notes: [
      expect.stringContaining('is in ms, and the problem names no unit'),
      'The problem has no use for "extra".',
    ],
  });
  expect(() => forProblem(readSheet('x,y,latncy,cost\n1,2,3,4'), PROBLEM)).toThrow(
    'no column "latency". The nearest is "latncy"',
  );
  const kiln = imported(fixture('kiln.log')).problem;
  const objectives = kiln.objectives.map((objective) => ({ ...objective, goal: 'min' }));
  expect(() => forProblem(readSheet(fixture('kiln.log')), { ...kiln, objectives })).toThrow(
    /"strength" is to be maximised there/,
  );
});

test('the limits of a run are named', () => {
  expect(() => imported(`x,cost\n${'1,2\n'.repeat(100_001)}`)).toThrow('the limit is 100,000 candidates');
  const names = (count, end) => Array.from({ length: count }, (_, index) => `c${index}${end}`);
  expect(() => imported(`x,${names(9, '-')}\n${Array(10).fill(1)}`)).toThrow('the limit is 8 objectives');
  expect(() => imported(`y-,${names(201, '')}\n${Array(202).fill(1)}`)).toThrow(
    'the limit is 200 parameters',
  );
});
