import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { optimize } from '../../../library';
import { parseProblem } from '../../../problem/checking/parse';
import { prepare } from '../../../test-support/runs';
import { forProblem, withOwnProblem } from '../convert';
import { withDatabaseAsJournal } from '../optuna/database';
import { readSheet } from '../read';
import { parsePython } from './python';

const fixture = (name) => readFileSync(new URL(`../fixtures/tools/${name}`, import.meta.url));

async function imported(input, options = {}) {
  const sheet = readSheet(await withDatabaseAsJournal(Buffer.from(input)), options);
  const roles = sheet.roles.map((role) => (role === 'objective' ? 'min' : role));
  const { problem, trials, notes } = withOwnProblem(sheet, roles, 'trials');
  const { run, state, parts } = await prepare({ problem, settings: { proposer: 'builtin' } });
  await run.importTrials({ source: 'file', trials }, parts);
  const statuses = state.candidates.map(({ status }) => status[0]).join('');
  return { sheet, problem, notes, state, statuses };
}

// The last item has the first letter of each candidate's status: valid, failed or stopped.
test.each([
  ['sklearn-grid.csv', 'scikit-learn', 'max_depth min_samples_leaf', 'mean_test_score', 'fvvfvvfvv'],
  ['sklearn-pipeline.csv', 'scikit-learn', 'scale svc__gamma svc__kernel', 'mean_test_score', 'vvvvv'],
  ['sklearn-halving.csv', 'scikit-learn', 'max_depth', 'mean_test_score', 'ssssvv'],
  ['sklearn-random.csv', 'scikit-learn', 'max_depth', 'mean_test_accuracy mean_test_neg_log_loss', 'vvvvv'],
  ['mlflow-search.csv', 'MLflow', 'depth lr optimizer', 'latency_ms val_loss', 'sfvvvv'],
  ['mlflow-command.csv', 'MLflow', 'depth lr optimizer', 'latency_ms val_loss', 'sfvvvv'],
  ['mlflow-page.csv', 'MLflow', 'depth lr optimizer', 'latency_ms val_loss', 'fvvvv'],
  ['wandb-api.csv', 'Weights & Biases', 'lr model.depth optimizer', 'latency_ms val_loss', 'vvvvf'],
  ['wandb-page.csv', 'Weights & Biases', 'depth lr optimizer', 'latency_ms val_loss', 'sfvvvv'],
  ['ray-results.csv', 'Ray Tune', 'lr model/depth', 'latency_ms val_loss', 'vvvv'],
  ['ray-result.jsonl', 'Ray Tune', 'lr model/depth', 'latency_ms val_loss', 'vv'],
  ['optuna-named.csv', 'Optuna', 'depth lr', 'loss', 'vvvsvvvsvvfs'],
  ['optuna-dashboard.csv', 'Optuna', 'depth lr', 'loss', 'vvvsvvvsvvfs'],
])('%s is read by the marks of %s', async (file, tool, parameters, objectives, expected) => {
  const { sheet, problem, notes, statuses } = await imported(fixture(file));
  expect(notes[0]).toBe(`It is read as an export of ${tool}.`);
  expect(Object.keys(problem.parameters).sort().join(' ')).toBe(parameters);
  expect(
    problem.objectives
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe(objectives);
  expect(sheet.declared).toBe(['scikit-learn', 'Optuna'].includes(tool));
  expect(statuses).toBe(expected);
});

test.each([
  ['sklearn-grid.csv', { max_depth: null, min_samples_leaf: 9 }],
  ['sklearn-pipeline.csv', { scale: 'MinMaxScaler(clip=True)', svc__kernel: 'linear' }],
  ['sklearn-halving.csv', { max_depth: 1 }],
])("the best of %s is scikit-learn's best_params_", async (file, config) => {
  expect((await imported(fixture(file))).state.front.map((best) => best.config)).toEqual([config]);
});

test.each([
  ['mlflow-search.csv', 'depth'],
  ['wandb-api.csv', 'model.depth'],
  ['ray-results.csv', 'model/depth'],
  ['optuna-named.csv', 'depth'],
])('None is a choice in %s', async (file, name) => {
  const { problem, state } = await imported(fixture(file));
  expect(problem.parameters[name].choices).toContain(null);
  expect(state.candidates.some(({ config, status }) => config[name] === null && status === 'valid')).toBe(
    true,
  );
});

test("a problem's names are found without the tool's prefixes, and None is not its default", () => {
  const { problem } = parseProblem({
    name: 'tree',
    parameters: { max_depth: { type: 'categorical', choices: [2, 4, null], default: 2 } },
    objectives: [{ name: 'accuracy', goal: 'max' }],
    evaluator: { manual: true },
  });
  const { trials, notes } = forProblem(readSheet(fixture('sklearn-grid.csv')), problem);
  expect(trials[1]).toMatchObject({ config: { max_depth: 'None' }, outcome: { status: 'valid' } });
  expect(notes).toContain('"mean_test_score" is read as "accuracy".');
});

test.each([
  'Name,State,Created,User,Runtime,size\na,Ohio,2020,ada,3,4',
  'param_a,score\n1,2',
  'config,summary,cost\nfast,fine,2',
  'value,state,x\n1,on,2',
])("a person's own table is no tool's: %s", (text) => {
  expect(readSheet(text).tool).toBeUndefined();
});

test.each([
  ['beta,kind,accuracy,matrix.path,top5', 'parameter parameter max ignore metric'],
  ['lr,batch_size,optimizer,val_loss,zeta', 'parameter parameter parameter min metric'],
  ['zeta,val/top1,kind,beta,loss', 'parameter metric parameter parameter min'],
])('the unmarked columns %s are told apart by their order, or else their names', (headers, roles) => {
  const cells = headers.split(',').map((name) => (/kind|path|optimizer/.test(name) ? 'a' : 1));
  const sheet = readSheet(`Name,State,Created,Runtime,${headers}\nrun,finished,2026-03-02,5,${cells}`);
  expect(sheet.roles.slice(4).join(' ')).toBe(roles);
});

test.each(['tuned', 'limited'])(
  "the study %s from a database has the front of Optuna's best_trials",
  async (study) => {
    const { state, sheet } = await imported(fixture('optuna.db'), { study });
    const best = JSON.parse(String(fixture('optuna-best.json')))[study];
    expect(sheet.studies).toEqual(['tuned', 'limited']);
    expect(state.front.map(({ reason }) => reason).sort()).toEqual(
      best.map((number) => `From file, trial ${number}.`).sort(),
    );
  },
);

test('a database that may have a write-ahead log says so, and a damaged one is refused', async () => {
  const { notes } = await imported(fixture('optuna.db').fill(2, 18, 20));
  expect(notes[1]).toContain('ends in -wal');
  await expect(imported(fixture('optuna.db').subarray(0, 5000))).rejects.toThrow("studies can't be read");
});

test('the library starts from a database, whose pruned trials are stopped at their last step', async () => {
  const problem = {
    name: 'tuned',
    parameters: {
      lr: { type: 'float', low: 0.001, high: 1 },
      depth: { type: 'categorical', choices: [null, 4, 8] },
    },
    objectives: [{ name: 'loss', goal: 'min' }],
  };
  const notes = [];
  const trials = { content: fixture('optuna.db'), name: 'optuna.db', onNote: (note) => notes.push(note) };
  const options = { evaluate: ({ lr }) => ({ loss: lr }), budget: 2 };
  await expect(optimize(problem, { ...options, trials })).rejects.toThrow(
    'optuna.db: It has several studies',
  );
  const { candidates } = await optimize(problem, { ...options, trials: { ...trials, study: 'tuned' } });
  expect(candidates).toHaveLength(14);
  expect(candidates[3]).toMatchObject({ stoppedAt: 3 });
  expect(candidates[6]).toMatchObject({ failure: null, config: { depth: null } });
  expect(notes).toContain('It is read as a database of Optuna.');
});

test('what Python prints is read without running it', () => {
  expect(
    parsePython(
      `{'a': (1, np.float64(2.5)), "it's": f(x={1: 2}, y=','), 3: {'n': nan, 's': 'a\\n: b'}, 'e': None}`,
    ),
  ).toEqual({
    a: [1, 2.5],
    "it's": "f(x={1: 2}, y=',')",
    3: { n: 'nan', s: 'a\n: b' },
    e: null,
  });
});

test('a slash in the name of a metric is no unit, and a tuple is a list', async () => {
  const logged = await imported('params.lr,metrics.val/loss\n1,2\n3,4');
  expect(logged.problem.objectives).toEqual([{ name: 'val/loss', goal: 'min' }]);
  const rows = ['(8,)', '(8, 4)', '(8,)', '(8, 4)'].map((sizes) => `"${sizes}","{'sizes': ${sizes}}",0.5`);
  const searched = await imported(['param_sizes,params,mean_test_score', ...rows].join('\n'));
  expect(searched.problem.parameters.sizes.choices).toEqual([[8], [8, 4]]);
});

test('an export that was edited in a spreadsheet keeps its states, its None and its results', async () => {
  const typed = await imported('value, params_w, state\n1, None, Complete.\n2, even, ＣＯＭＰＬＥＴＥ');
  expect([typed.statuses, typed.problem.parameters.w.choices]).toEqual(['vv', [null, 'even']]);
  const moved = await imported(
    'Name,State,Runtime,Sweep,width,val_loss,gflops,alpha\na,finished,1,s,8,0.5,2,1\nb,crashed,1,s,4,,,2',
  );
  expect(Object.keys(moved.problem.parameters)).toEqual(['width', 'alpha']);
});
