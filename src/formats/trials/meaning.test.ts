import { describe, expect, test } from 'vitest';
import { parseProblem } from '../../problem/checking/parse';
import { normaliseConfig } from '../../problem/config';
import { finished } from '../../test-support/runs';
import { edited } from '../documents/edit';
import { readProblem } from '../documents/problem-file';
import { exportCandidates } from '../export';
import { forProblem, withOwnProblem } from './convert';
import { readSheet } from './read';

function imported(text, options = {}) {
  const sheet = readSheet(text, options);
  return withOwnProblem(sheet, sheet.roles, 'trials', options);
}
const problemWith = (objective, x = { type: 'int', low: 0, high: 9000 }) =>
  parseProblem({
    name: 'p',
    parameters: { x },
    objectives: [{ name: 'latency', goal: 'min', ...objective }],
    evaluator: { manual: true },
  }).problem;
const resultsOf = ({ trials }) =>
  trials.map(({ outcome }) => outcome.failure?.message ?? Object.values(outcome.objectives)[0]);
const configsOf = ({ problem, trials }) =>
  trials.map(({ config }) => normaliseConfig(problem.parameters, config));
/** A table in which the column has these cells, and x and the latency count up. */
const tableWith = (name, cells) =>
  `x\t${name}\tlatency\n${cells.map((cell, row) => `${row}\t${cell}\t${row + 1}`).join('\n')}`;

describe('a column of settings', () => {
  test.each([
    ['v', ['3.9', '3.10', '3.1']],
    ['v', ['3.9', '3.10', '3.11']],
    ['python_version', ['3.10', '3.11', '3.12']],
    ['go', ['1.19', '1.20', '1.21']],
    ['v', ['3.9', '3.10.2', '4']],
    ['v', ['3,9', '3,10', '3,1']],
    ['code', ['007', '7', '008']],
    ['size', ['7', '7b', '13']],
  ])('%s with %j holds texts', (name, cells) => {
    expect(imported(tableWith(name, cells)).problem.parameters[name]).toEqual({
      type: 'categorical',
      choices: cells,
    });
  });

  test.each([
    [['0.10', '0.25', '0.50'], [0.1, 0.25, 0.5], 0],
    [['1.10', '1.90', '2.50'], [1.1, 1.9, 2.5], 0],
    [['1', '1.0', '2'], [1, 1, 2], 1],
    [['0.1', '0.10', '0.2'], [0.1, 0.1, 0.2], 1],
    [['sqrt', 'log2', '0.5'], ['sqrt', 'log2', 0.5], 0],
  ])('with %j holds %j', (cells, values, asked) => {
    const { trials, questions } = imported(tableWith('v', cells));
    expect([trials.map(({ config }) => config.v), questions.length]).toEqual([values, asked]);
  });

  test('is read as the user says', () => {
    const valuesOf = (cells, v) =>
      configsOf(imported(tableWith('v', cells), { readAs: { v } })).map((one) => one.v);
    expect(valuesOf(['01', '02', '10'], 'number')).toEqual([1, 2, 10]);
    expect(valuesOf(['1.20', '1.25', '2'], 'text')).toEqual(['1.20', '1.25', '2']);
    expect(() => imported(tableWith('v', ['1']), { readAs: { w: 'text' } })).toThrow('no column "w"');
  });

  test('is matched to choices that are texts by its spelling', () => {
    const problem = problemWith({}, { type: 'categorical', choices: ['3.1', '3.20', '4'] });
    const read = forProblem(readSheet('x;latency\n3.10;1\n3,20;2\n4.0;3'), problem);
    expect(configsOf(read).map(({ x }) => x)).toEqual(['3.10', '3.20', '4']);
  });

  test('that misses a bound by a rounding is at the bound', () => {
    const problem = problemWith({}, { type: 'float', low: 1e-5, high: 1 });
    const read = forProblem(readSheet('x,latency\n9.999999999999999e-06,1\n9.99e-06,2'), problem);
    expect(configsOf(read).map(({ x }) => x)).toEqual([1e-5, 9.99e-6]);
  });

  const VERSIONS = `name: p
parameters:
  v: { type: categorical, choices: [3.9, 3.10, 3.1], default: 3.10 }
  lot: { type: categorical, choices: [007, 7, 008], when: { v: [3.10, 3.1] } }
objectives: [{ name: latency, goal: min }]
seeds: [{ v: 3.10, lot: 007 }, { v: 3.1, lot: 7 }, { v: 3.10, lot: 008 }, { v: 3.9 }]
evaluator: { language: javascript, source: 'function evaluate() {}' }
`;

  test('keeps its spelling from a problem file through a run, its exports and their import', async () => {
    const { problem } = readProblem(VERSIONS);
    expect(problem.parameters.v).toMatchObject({ choices: ['3.9', '3.10', '3.1'], default: '3.10' });
    expect(problem.seeds[0]).toEqual({ v: '3.10', lot: '007' });
    expect(readProblem(edited(VERSIONS, [{ path: ['name'], value: 'p' }])).problem).toEqual(problem);
    const { state } = await finished({
      problem,
      evaluate: () => ({ latency: 1 }),
      settings: { proposer: 'random', generations: 1 },
    });
    const configs = state.candidates.map(({ config }) => config);
    for (const format of ['csv', 'json']) {
      const text = exportCandidates(state, 'all', format);
      expect(configsOf(forProblem(readSheet(text), problem))).toEqual(configs);
      expect(imported(text).trials.map(({ config }) => config)).toEqual(configs);
    }
  });

  test('in a problem file stays numbers where none collide, with a warning', () => {
    const { problem, warnings } = readProblem(VERSIONS.replaceAll(/3\.1\b/g, '3.11'));
    expect(problem.parameters.v.choices).toEqual([3.9, 3.1, 3.11]);
    expect(warnings).toMatchObject([
      { line: 3, message: expect.stringContaining('"3.10" would become 3.1') },
    ]);
  });
});

describe('a column that marks failures', () => {
  test.each([
    ['failed', ['0', '1', '0'], false],
    ['is_crashed', ['False', 'True', 'False'], false],
    ['OOM', ['', 'x', ''], false],
    ['error', ['0', '1', '0'], false],
    ['error', ['none', 'disk full', '-'], false],
    ['ok', ['1', '0', '1'], false],
    ['Success', ['TRUE', 'FALSE', 'TRUE'], false],
    ['passed', ['✓', '✗', '✓'], false],
    ['exit_code', ['0', '137', '0'], false],
    ['status', ['yes', 'no', '✓'], false],
    ['status', ['ｏｋ', 'crashed', 'OK.'], false],
    ['result', ['pass', 'FAIL', 'pass'], false],
    ['compile_failed', ['0', '1', '0'], false],
    ['oom_killed', ['false', 'true', 'false'], false],
    ['all_tests_pass', ['1', '0', '1'], false],
    ['link_error', ['', 'undefined symbol', ''], false],
    ['solver_status', ['optimal', 'infeasible', 'optimal'], false],
    ['status', ['no errors', 'did not converge', 'Passed ✓'], false],
    ['status', ['👍', '👎', 'OK'], false],
    ['passed', ['✓', '', '✓'], true],
    ['status', ['1', '0', '1'], true],
    ['status', ['200', '503', '200'], true],
    ['status', ['ok', 'slow', 'ok'], true],
  ])('%s with %j fails the second trial', (name, cells, isAsked) => {
    const read = imported(tableWith(name, cells));
    expect(Object.keys(read.problem.parameters)).toEqual(['x']);
    expect(resultsOf(read)).toEqual([1, expect.any(String), 3]);
    expect(read.questions.length > 0).toBe(isAsked);
  });

  test.each([
    ['timeout', ['1', '30', '60']],
    ['state', ['solid', 'liquid', 'solid']],
    ['pass', ['1', '2', '2']],
    ['two_pass', ['0', '1', '1']],
    ['skip_failed', ['0', '1', '1']],
    ['on_error', ['raise', 'ignore', 'raise']],
    ['smoking_status', ['0', '1', '1']],
  ])('is not %s with %j', (name, cells) => {
    expect(imported(tableWith(name, cells)).problem.parameters).toHaveProperty(name);
  });

  test('has the values that the user names, and leaves out what has not ended', () => {
    const read = imported(tableWith('status', ['ok', 'slow', 'running', 'lost']), {
      failedIf: { Status: ['LOST'] },
    });
    expect(resultsOf(read)).toEqual([1, 2, 'lost']);
    expect(resultsOf(imported(tableWith('qa', ['a', 'b']), { failedIf: { qa: ['a'] } }))).toEqual([
      'qa is "a"',
      2,
    ]);
  });

  test('is never one that the problem names', () => {
    const problem = { ...problemWith({}), parameters: { timeout: { type: 'bool' } } };
    const read = forProblem(readSheet(tableWith('timeout', ['0', '1'])), problem);
    expect([configsOf(read), resultsOf(read)]).toEqual([
      [{ timeout: false }, { timeout: true }],
      [1, 2],
    ]);
  });
});

describe('a column of results', () => {
  const column = (name, cells) => `x\t${name}\n${cells.map((cell, row) => `${row}\t${cell}`).join('\n')}`;
  const read = (name, cells, unit, answers) =>
    forProblem(readSheet(column(name, cells)), problemWith({ unit }), answers);

  test.each([
    '>60',
    '≥ 60 s',
    '60+',
    '<0.1',
    'timeout',
    'OOM (32 GB)',
    'n/a',
    '#DIV/0!',
    'Err:502',
    '10-12',
    'inf',
  ])('with the cell %s has a failure that says so', (cell) => {
    const trials = read('latency', [cell, '5', '7']);
    expect(resultsOf(trials)).toEqual([expect.stringContaining(`latency is "${cell}"`), 5, 7]);
    expect(trials.notes).toEqual([expect.stringMatching(/^Line 2: .* counts as failed/)]);
  });

  test.each([
    ['latency (s)', ['1.1', '0.25'], 'ms', [1100, 250]],
    ['Latency [µs]', ['1500', '20'], 'ms', [1.5, 0.02]],
    ['latency（s）', ['2', '3'], 'ms', [2000, 3000]],
    ['latency_sec', ['2', '3'], 'ms', [2000, 3000]],
    ['latencyMs', ['500', '250'], 'seconds', [0.5, 0.25]],
    ['latency', ['900 ms', '1.2 s', '2min', '0'], 'ms', [900, 1200, 120_000, 0]],
    ['latency (ms)', ['900', '1.2 s'], 's', [0.9, 1.2]],
    ['latency', ['1m30s', '0:01:05', '1:02.5'], 's', [90, 65, 62.5]],
    ['latency', ['512 MiB', '2 GiB'], 'GiB', [0.5, 2]],
    ['latency (req/min)', ['120', '60'], 'requests/s', [2, 1]],
    ['latency (°F)', ['212', '32'], '°C', [100, 0]],
    ['latency', ['85%', '9 %'], 'fraction', [0.85, 0.09]],
    ['latency', ['900', '1.2k', '~5', '7 ± 1'], undefined, [900, 1200, 5, 7]],
  ])('%s with %j is in %s %j, with a note', (name, cells, unit, values) => {
    const trials = read(name, cells, unit);
    expect([resultsOf(trials), trials.notes.length > 0, trials.questions]).toEqual([values, true, []]);
  });

  test('has its unit in a row below the header, as a parameter may', () => {
    const problem = problemWith({ unit: 'ms' }, { type: 'int', low: 0, high: 9000, unit: 'MB' });
    const sheet = readSheet('x,latency\nGB,s\n1,2\n3,4');
    expect([configsOf(forProblem(sheet, problem)), resultsOf(forProblem(sheet, problem))]).toEqual([
      [{ x: 1024 }, { x: 3072 }],
      [2000, 4000],
    ]);
    expect(withOwnProblem(sheet, sheet.roles, 'p').problem).toMatchObject({
      parameters: { x: { unit: 'GB' } },
      objectives: [{ unit: 's' }],
    });
  });

  test.each([
    ['latency', ['12 s', '13'], 'ms', 's', [12_000, 13_000]],
    ['latency', ['2 s', '3'], undefined, 's', [2, 3]],
    ['latency', ['0.9', '85%'], undefined, 'fraction', [0.9, 0.85]],
    ['latency_min', ['1', '2'], 's', 'min', [60, 120]],
    ['latency (€)', ['1', '2'], '$', '$', [1, 2]],
  ])('%s with %j for %s is refused until it is answered', (name, cells, unit, answer, values) => {
    expect(() => read(name, cells, unit)).toThrow('Which unit');
    expect(resultsOf(read(name, cells, unit, { readAs: { [name]: answer } }))).toEqual(values);
  });

  test.each([
    [['85%', '90%'], undefined, [85, 90], [0.85, 0.9]],
    [['0.85', '0.9'], '%', [0.85, 0.9], [85, 90]],
  ])('with %j for %s is asked about', (cells, unit, assumed, answered) => {
    expect(read('latency', cells, unit).questions).toHaveLength(1);
    expect(resultsOf(read('latency', cells, unit))).toEqual(assumed);
    expect(resultsOf(read('latency', cells, unit, { readAs: { latency: 'fraction' } }))).toEqual(answered);
  });

  test('in a notation that is not known is refused', () => {
    expect(() => read('latency', ['1:30', '2:15'])).toThrow('Line 2: "1:30"');
  });
});

describe('the last rows', () => {
  const ROWS = 'pool,level,latency\ncls,1,10\nlast,3,5\nfirst,2,6\n';
  test.each([
    ['Min,1,5\nMax,3,10', 3, false],
    ['Mean (n=3),2.0,7.0\nStd dev,1,2.6', 3, false],
    ['Average,,7', 3, false],
    ['Min,1,5\nAvg latency,,7', 3, false],
    ['\nBest,3,5', 3, false],
    ['Total:,6,21', 3, false],
    ['Min,1,4\nMax,3,11', 3, true],
    ['max,2,4', 4, true],
    ['max,2,4\nmax,3,10', 5, false],
    ['mean,2,4\nmax,1,', 5, true],
  ])('%j leave %i trials', (end, count, isAsked) => {
    const { trials, questions, notes } = imported(ROWS + end);
    expect([trials.length, questions.length > 0]).toEqual([count, isAsked]);
    expect(notes.some((note) => note.includes('a summary'))).toBe(count === 3);
  });

  test('may have words in the columns of words', () => {
    expect(imported('x,m,time\n1,a,2\n2,b,5\nMin,a,2\nMax,b,5').trials).toHaveLength(2);
  });

  test('are kept or skipped as the user says', () => {
    expect(imported(`${ROWS}max,2,4`, { summaryRows: 'skip' }).trials).toHaveLength(3);
    expect(imported(`${ROWS}Max,3,10`, { summaryRows: 'keep' }).trials).toHaveLength(4);
  });
});

test.each([',', ';', '\t'])('a quoted cell of several lines may hold other separators than %j', (mark) => {
  const note = 'a; b, c\td\ne; f, g\th\ni; j, k\tl\nm; n, o\tp';
  const { trials } = imported(['x', 'latency', 'notes\n1', '2', `"${note}"\n3`, '4', `"${note}"`].join(mark));
  expect(trials.map(({ outcome }) => outcome.feedback)).toEqual([note, note]);
});

test.each(['{"x": [1, 3], "latency": [2, 4]}', '{"x": {"0": 1, "5": 3}, "latency": {"0": 2, "5": 4}}'])(
  '%s is a table by its columns',
  (text) => {
    const read = imported(text);
    expect([configsOf(read), resultsOf(read)]).toEqual([
      [{ x: 1 }, { x: 3 }],
      [2, 4],
    ]);
  },
);

test('the first column of a table without a header is a parameter', () => {
  const { roles } = readSheet('0.1,8,5\n0.2,4,6', { headerLine: 0 });
  expect(roles).toEqual(['parameter', 'parameter', 'objective']);
});

test("a CSV export gives an objective's target back", async () => {
  const objectives = [
    { name: 'ph', goal: 'target', target: 7.5 },
    { name: 'cost', goal: 'min' },
  ];
  const { state } = await finished({
    problem: { objectives },
    settings: { proposer: 'random' },
    evaluate: ({ x, y }) => ({ ph: x, cost: y }),
  });
  const { problem } = imported(exportCandidates(state, 'all', 'csv'));
  expect([problem.objectives, Object.keys(problem.parameters)]).toEqual([objectives, ['x', 'y']]);
});

describe('a table from a German spreadsheet', () => {
  test('1.050 beside 310 is in doubt, though a column of versions has points', () => {
    const text = 'x;release;latency\n1;15.4;1.050\n2;16.4;310';
    expect(() => imported(text)).toThrow('"1.050" in the column "latency" could be 1.05 or 1050');
    const sheet = readSheet(text, { decimal: ',' });
    expect(resultsOf(forProblem(sheet, problemWith({})))).toEqual([1050, 310]);
  });

  test('cells in € stand under a header in €/Monat', () => {
    expect(resultsOf(imported('x;cost (€/Monat)\n1;82,00 €\n2;88,50 €'))).toEqual([82, 88.5]);
  });

  test.each([
    [['02.03.2026', '03.03.2026', '04.03.2026', '05.03.2026'], ['x']],
    [
      ['2024-02-01', '2024-02-01', '2024-10-21', '2024-10-21'],
      ['x', 'Stand'],
    ],
  ])('with the dates %j, the parameters are %j', (dates, names) => {
    expect(Object.keys(imported(tableWith('Stand', dates)).problem.parameters)).toEqual(names);
  });
});
