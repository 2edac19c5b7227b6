import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseProblem } from '../problem/checking/parse';
import { settingsWith } from '../run/settings/settings';
import { fold } from '../searches/fold';
import { asYaml, exportCandidates } from './export';
import fc from 'fast-check';
import Papa from 'papaparse';

const { problem } = parseProblem({
  name: 'export',
  parameters: { id: { type: 'json' } },
  objectives: [
    { name: 'cost', goal: 'min' },
    { name: 'gain', goal: 'max' },
  ],
  evaluator: { language: 'javascript', source: 'code' },
});

/** A run that measured these values of its one parameter. A row without objectives failed. */
function runOf(rows) {
  const round = { generation: 1, round: 0 };
  const proposals = rows.map(([id]) => ({ config: { id }, author: 'random', parents: [], reason: null }));
  const bodies = [
    { type: 'run-created', format: 1, id: 'a', problem, settings: settingsWith({ seed: 1 }) },
    { type: 'run-started' },
    { type: 'round-proposed', ...round, kind: 'initial', proposals, unreadable: null },
    ...rows.flatMap(([, cost, gain], index) => {
      const place = { ...round, candidate: index + 1, measurement: 0 };
      const outcome =
        cost === undefined
          ? { status: 'failed', failure: { phase: 'evaluate', message: 'too "big",\nagain' } }
          : { status: 'valid', objectives: { cost, gain } };
      return [
        {
          type: 'candidate-admitted',
          ...place,
          ...proposals[index],
          verdict: { type: 'measure', evaluations: 1 },
        },
        { type: 'evaluation-started', ...place },
        { type: 'evaluation-finished', ...place, outcome, durationMs: 1 },
      ];
    }),
  ];
  return fold(bodies.map((body, seq) => ({ ...body, seq, time: 0 })));
}

const ROWS = [['off', -1e-7, 0.1 + 0.2], ['1', 1 / 3, 5], [[1, true], 2, 1e21], [1, 9, 0], [false]];
const rowsOf = (state) =>
  Papa.parse(exportCandidates(state, 'all', 'csv'), { header: true, skipEmptyLines: true }).data;

test.each([
  ['json', JSON.parse],
  ['yaml', parse],
])('%s keeps types and precision in each scope', (format, read) => {
  const exported = (scope, rows = ROWS) => read(exportCandidates(runOf(rows), scope, format));
  expect(
    exported('all').map(({ config, objectives }) => [config.id, ...Object.values(objectives ?? {})]),
  ).toEqual(ROWS);
  expect(exported('all')[4]).toMatchObject({
    objectives: null,
    failure: { phase: 'evaluate' },
    author: 'random',
  });
  expect(exported('front').map(({ id }) => id)).toEqual([1, 2, 3]);
  expect(exported('best').id).toBe(2);
  expect(exported('best', [[false]])).toBeNull();
});

test('CSV has full precision, bare negative numbers, empty cells for a failure and no column twice', () => {
  const rows = rowsOf(runOf(ROWS));
  expect(rows[0]).toMatchObject({ candidate_id: '1', id: 'off', cost: '-1e-7', gain: '0.30000000000000004' });
  expect(rows[2].id).toBe('[1,true]');
  expect(rows[4]).toMatchObject({ id: 'false', cost: '', gain: '', failure_message: 'too "big",\nagain' });
});

test('CSV escapes what a spreadsheet would run, in a way that can be undone', () => {
  const formulas = ['=1+1', '+a', '-a', '@a', '\ta', ' =a', '=a\nb', "'=a"];
  const plain = ["'a", 'a=b'];
  const cells = rowsOf(runOf([...formulas, ...plain].map((text) => [text, 1, 1]))).map(({ id }) => id);
  expect(cells).toEqual([...formulas.map((text) => `'${text}`), ...plain]);
});

test.each([
  [1e-7, '1.0e-7'],
  [-1.5e300, '-1.5e+300'],
  ...['off', '1_000', '12:30', '2001-01-01', '=', '<<', 'a\tb', ' \n'].map((text) => [
    text,
    JSON.stringify(text),
  ]),
  ['a\u2028\x85\x7f', '"a\\u2028\\u0085\\u007f"'],
])('YAML writes %j as %s, which readers of YAML 1.1 take the same way', (value, written) => {
  expect(asYaml({ value })).toBe(`value: ${written}\n`);
});

test('any JSON value comes back from YAML', () => {
  const stringUnit = fc.constantFrom(...' \n\r\t:#-"\'a1.e_\\\ufeff\u2028🙂');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), (value) => {
      expect(JSON.stringify(parse(asYaml(value)))).toBe(JSON.stringify(value));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
