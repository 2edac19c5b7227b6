import { expect, test } from 'vitest';
import { finished } from '../test-support/runs';
import { asOptunaJournal } from './optuna-export';
import { withOwnProblem } from './trials/convert';
import { readSheet } from './trials/read';

test('the journal reads back with the same configs, results and directions, and without values that Optuna would refuse', async () => {
  const parameters = {
    x: { type: 'int', low: 0, high: 1000, step: 7 },
    y: { type: 'int', low: 1, high: 1000, log: true },
    on: { type: 'bool' },
    mode: { type: 'categorical', choices: ['a', 2], when: { on: [true] } },
  };
  const objectives = [
    { name: 'latency', goal: 'min' },
    { name: 'cost', goal: 'max' },
  ];
  const { state } = await finished({
    problem: { parameters, objectives, seeds: [{ x: 3, y: 1, on: false }] },
    settings: { proposer: 'random', generations: 3 },
  });
  const journal = asOptunaJournal(state, state.candidates);
  const sheet = readSheet(journal);
  const { problem, trials } = withOwnProblem(sheet, sheet.roles, '');
  expect(problem.objectives).toEqual(objectives);
  expect(trials.slice(1).map(({ config, outcome }) => [config, outcome.objectives])).toEqual(
    state.candidates.slice(1).map(({ config, objectives }) => [config, objectives]),
  );
  expect(JSON.parse(journal.split('\n')[2])).toMatchObject({
    state: 3,
    values: null,
    params: { y: 1, on: 0 },
  });
  expect(journal.split('\n')[2]).not.toContain('"x"');
  expect(JSON.parse(journal.split('\n')[2]).datetime_complete).toMatch(/\.\d{6}\+00:00$/);
  expect(journal).toContain('\\"high\\":994');
});
