import { describe, expect, test } from 'vitest';
import { hasValue, mapValues } from '../../base/json';
import { objectSchema } from '../../models/text/layout';
import { anthropicSchema, geminiSchema, isClosed, strictSchema } from '../../models/transport/schemas';
import { parseProblem } from '../../problem/checking/parse';
import { faultsIn, normaliseConfig } from '../../problem/config';
import { domainOf } from '../../problem/parameters/table';
import { finished } from '../../test-support/runs';
import { exportCandidates } from '../export';
import { asOptunaJournal } from '../optuna-export';
import { forProblem, withOwnProblem } from './convert';
import { readSheet } from './read';

const raw = {
  name: 'values',
  parameters: {
    order: { type: 'permutation', items: ['=a', 'b, c', 'say "d"', 4] },
    flags: { type: 'subset', items: ['-x', 'y', 'z'] },
    depth: { type: 'categorical', choices: [null, 5] },
    layers: { type: 'categorical', choices: [[64], [64, 32]] },
    x: { type: 'int', low: 0, high: 20 },
    extra: { type: 'categorical', choices: [null, 'on'], when: { x: { min: 10 } } },
  },
  objectives: [{ name: 'ph', goal: 'target', target: 7 }],
  evaluator: { language: 'javascript', source: 'function evaluate() {}' },
};
const { problem } = parseProblem(raw);
const evaluate = ({ x, flags }) => ({ ph: x + flags.length / 4 });
const run = (proposer) =>
  finished({ problem, evaluate, settings: { proposer, generations: 2, population: 8 } });
const configsOf = ({ problem: { parameters }, trials }) =>
  trials.map(({ config }) => normaliseConfig(parameters, config));

test.each(['random', 'builtin', 'model', 'hybrid'])(
  'the %s proposer keeps the values as they are, and the nearest result is best',
  async (proposer) => {
    const { result } = await run(proposer);
    const measured = result.candidates.filter(({ objectives }) => objectives);
    expect(measured.length).toBeGreaterThanOrEqual(16);
    for (const { config, objectives } of measured) {
      expect(faultsIn(problem.parameters, config)).toEqual([]);
      expect(hasValue([[64], [64, 32]], config.layers)).toBe(true);
      expect('extra' in config).toBe(config.x >= 10);
      expect(objectives).toEqual(evaluate(config));
    }
    const distance = ({ objectives }) => Math.abs(objectives.ph - 7);
    expect(distance(result.candidates[result.best - 1])).toBe(Math.min(...measured.map(distance)));
  },
);

describe.each(['csv', 'optuna'])('an export as %s', (format) => {
  test('comes back with the same configs and results', async () => {
    const { state } = await run('random');
    const sheet = readSheet(
      format === 'csv' ? exportCandidates(state, 'all', format) : asOptunaJournal(state, state.candidates),
    );
    const imported = forProblem(sheet, problem);
    expect(configsOf(imported)).toEqual(state.candidates.map(({ config }) => config));
    expect(imported.trials.map(({ outcome }) => outcome.objectives)).toEqual(
      state.candidates.map(({ objectives }) => objectives),
    );

    const roles = sheet.table.columns.map((name) =>
      name === 'ph' ? 'min' : name in raw.parameters ? 'parameter' : 'ignore',
    );
    const own = withOwnProblem(sheet, roles, 'own');
    expect(own.problem.parameters).toMatchObject({
      order: { type: 'permutation' },
      flags: { type: 'subset' },
      layers: { type: 'categorical' },
    });
    expect(configsOf(own).flatMap((config) => faultsIn(own.problem.parameters, config))).toEqual([]);
    expect(configsOf(own).map(({ depth }) => depth)).toEqual(
      state.candidates.map(({ config }) => config.depth),
    );
  });
});

test('a table may write the values as people and Python do', () => {
  const table = `order;flags;depth;layers;x;ph\n4 > =a > 'b, c' > 'say "d"';z y;None;(64,);1;7\n['=a', 'b, c', 'say "d"', 4];;;[64, 32];2;8\n`;
  expect(configsOf(forProblem(readSheet(table), problem))).toEqual([
    { order: [4, '=a', 'b, c', 'say "d"'], flags: ['y', 'z'], depth: null, layers: [64], x: 1 },
    { order: ['=a', 'b, c', 'say "d"', 4], flags: [], depth: null, layers: [64, 32], x: 2 },
  ]);
});

test.each([
  [{ x: { min: 21 } }, 'can never hold: x is a whole number from 0 to 20'],
  [{ x: { min: 1.2, max: 1.8 } }, 'can never hold: x is a whole number from 0 to 20'],
  [{ x: { min: 3, max: 2 } }, 'has a min above its max'],
  [{ x: {} }, 'needs a min, a max or both'],
  [{ x: { low: 3 } }, 'may only have the keys "min" and "max"'],
  [{ flags: { min: 1 } }, "can't depend on a subset parameter"],
])('the condition %j is refused', (when, message) => {
  const { errors } = parseProblem({
    ...raw,
    parameters: { ...raw.parameters, extra: { type: 'bool', when } },
  });
  expect(errors).toMatchObject([{ message }]);
});

test('the values in a reply have a closed schema, with no list or null in an enum', () => {
  const schema = objectSchema(
    mapValues(problem.parameters, (parameter) => domainOf(parameter).forModel().schema),
  );
  expect(isClosed(schema)).toBe(true);
  for (const forProvider of [strictSchema, anthropicSchema, geminiSchema]) {
    expect(forProvider(schema).properties).toMatchObject({
      order: { type: 'array', items: { anyOf: [{ type: 'string' }, { type: 'number' }] } },
      depth: { anyOf: [{ type: 'null' }, { type: 'number', enum: [5] }] },
      layers: { type: 'string', enum: ['[64]', '[64,32]'] },
    });
    expect(JSON.stringify(forProvider(schema))).not.toContain('[null');
  }
});
