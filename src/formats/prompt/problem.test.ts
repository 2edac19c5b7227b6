import { expect, test } from 'vitest';
import { PARTS } from '../../searches/prompt/problem/schema';
import { sizesOf } from '../../searches/prompt/problem/split';
import { teamRows, TEAMS } from '../../test-support/scripted-prompts';
import { describeFault, readProblem } from '../documents/problem-file';
import { asFiles } from './problem';
import fc from 'fast-check';

const read = (change, files = {}) =>
  readProblem(JSON.stringify({ ...TEAMS, dataset: { file: 'rows', id: 'id' }, ...change }), {
    readData: (name) => Buffer.from(files[name]),
  });
const rowsOf = ({ problem }) =>
  PARTS.flatMap((part) => problem.original.dataset[part]).sort((a, b) => a.id.localeCompare(b.id));

const CSV =
  'id,text,team\n1234567890123456789,"Café, ""now""\nplease",a\n2,two\u2028lines,b\n3,{{system}},c\n';
const ROWS = [
  { id: '1234567890123456789', text: 'Café, "now"\nplease', team: 'a' },
  { id: '2', text: 'two\u2028lines', team: 'b' },
  { id: '3', text: '{{system}}', team: 'c' },
];

test.each(
  Object.entries({
    CSV,
    'a byte-order mark and CRLF': `\uFEFF${CSV.replaceAll('\n', '\r\n')}`,
    'a title with commas': `Tickets, March, all teams\n${CSV}`,
    'a header in capitals': CSV.replace('id,text,team', 'ID, Text ,TEAM'),
    'UTF-16': Buffer.from(`\uFEFF${CSV}`, 'utf16le'),
    'JSON Lines with a bare long id': ROWS.map((row) => JSON.stringify(row))
      .join('\n')
      .replace('"1234567890123456789"', '1234567890123456789'),
  }),
)('rows in %s are read as they were meant', (_, rows) => {
  expect(rowsOf(read({}, { rows }))).toEqual(ROWS.map((fields) => ({ id: fields.id, fields })));
});

test("a spreadsheet's decimal commas are numbers to the number metric", () => {
  const parsed = read(
    { metric: { type: 'number', expected: 'team' } },
    { rows: 'id;text;team\n1;a;1,5\n2;b;1.250,25\n3;c;7\n' },
  );
  expect(rowsOf(parsed).map(({ fields }) => fields.team)).toEqual(['1.5', '1250.25', '7']);
});

test.each([
  ['id;text;team\n1;a;12,50 €\n2;b;1.250 €\n3;c;(7 kg)\n', ['12.5 €', '1250 €', '-7 kg']],
  [
    ['12,5', '1.250', 7],
    ['12.5', '1250', 7],
  ],
  [
    ['1,250', 'so 2 * 3\n#### 6', 7],
    ['1,250', 'so 2 * 3\n#### 6', 7],
  ],
])('the number metric reads %j, whatever its units and marks', (given, expected) => {
  const rows = Array.isArray(given)
    ? given.map((team, id) => JSON.stringify({ id, text: `row ${id}`, team })).join('\n')
    : given;
  const parsed = read({ metric: { type: 'number', expected: 'team' } }, { rows });
  expect(rowsOf(parsed).map(({ fields }) => fields.team)).toEqual(expected);
});

test('a component that hides a column is a warning', () => {
  const rows = teamRows(80).map((row) => ({ ...row, system: 'Be kind.' }));
  expect(read({ dataset: { rows } }).warnings.map(describeFault)).toEqual([
    expect.stringMatching(/components.system has the name of a column/),
  ]);
});

test.each([
  [
    { metric: { type: 'number', expected: 'team' } },
    'id,text,team\n1,a,4\n2,b,#DIV/0!\n3,c,5\n',
    /Line 3: "team" holds no number/,
  ],
  [
    { metric: { type: 'number', expected: 'team' } },
    'id,text,team\n1,a,4\n2,b,3/4/2024\n3,c,5\n',
    /Line 3: .*not one number/,
  ],
  [{}, `${CSV}2,again,d\n`, /"2" is the id of line 4 of rows and of line 6 of rows/],
  [{}, `${CSV}4,unlabelled,\n`, /Line 6: "team" is empty/],
  [{}, CSV.replace('team', 'label'), /no column "team". The columns are "id", "text", "label"/],
  [{ metric: { type: 'number', expected: 'team' } }, CSV, /Line 2: "team" holds no number/],
  [{ metric: { type: 'regex', pattern: '(' } }, CSV, /metric.pattern can't be read/],
  [{ metric: { type: 'same' } }, CSV, /metric must have a type, which is one of "exact"/],
  [{ components: { system: '', spare: '' } }, CSV, /components.spare is in no step/],
  [
    { steps: [{ user: '{{system}} {{step2}}' }, { user: 'x' }] },
    CSV,
    /uses "step2", which is not an earlier step/,
  ],
  [{ evaluator: { url: 'http://localhost/' } }, CSV, /takes the place of "steps"/],
  [
    { dataset: { file: 'rows', split: { train: 0.8, test: 0.5 } } },
    CSV,
    /dataset.split asks for more than there is/,
  ],
  [{}, 'id,text,team\n1,a,b\n', /needs at least 3 rows/],
])('%j with its rows is refused with the cause', (change, rows, cause) => {
  expect(read(change, { rows }).errors.map(describeFault).join()).toMatch(cause);
});

test('a sample and its split follow from the ids, whatever the order of the file', () => {
  const partsOf = (rows, seed?) =>
    read({ dataset: { rows, id: 'id', limit: 50, seed } }).problem.original.dataset;
  const rows = teamRows(200);
  expect(PARTS.map((part) => partsOf(rows)[part].length)).toEqual([20, 15, 15]);
  expect(partsOf(rows.toReversed())).toEqual(partsOf(rows));
  expect(partsOf(rows, 1).test).not.toEqual(partsOf(rows).test);
});

test('a split gives each part a row, and shares out all of them', () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 500 }), fc.integer({ min: 1, max: 8 }), (total, tenths) => {
      const sizes = sizesOf(total, PARTS, total > 9 ? { train: tenths / 10 } : undefined);
      expect(Math.min(...sizes)).toBeGreaterThan(0);
      expect(sizes.reduce((a, b) => a + b)).toBe(total);
    }),
    { seed: 1 },
  );
});

test('a problem that is written out again, with a file for each part, keeps each row in its part', () => {
  const prompt = read({ dataset: TEAMS.dataset }).problem.original;
  const { file, tables } = asFiles(prompt);
  const texts = (problem) =>
    PARTS.map((part) => problem.dataset[part].map(({ fields }) => fields.text).sort());
  expect(texts(read(file, tables).problem.original)).toEqual(texts(prompt));
});

test('test rows that the search would also see are a warning', () => {
  const rows = teamRows(80).map((row) => ({ ...row, text: row.team }));
  expect(read({ dataset: { rows } }).warnings.map(describeFault)).toEqual([
    expect.stringMatching(/24 test rows with the input of a row that the search sees/),
  ]);
});

const threeOf = (fields) => ({ rows: ['1', '2', '3'].map((id) => ({ id, ...fields })) });

test('a template and the metric can name nested fields', () => {
  const parsed = read({
    steps: [{ user: '{{system}} {{user.name}}' }],
    metric: { type: 'exact', expected: 'gold.teams[0]' },
    dataset: threeOf({ user: { name: 'Ada' }, gold: { teams: ['a'] } }),
  });
  expect(rowsOf(parsed)[0].fields).toMatchObject({ 'user.name': 'Ada', 'gold.teams[0]': 'a' });
});

test.each(
  Object.entries({
    OpenAI: [
      { role: 'user', content: 'Capital of France?' },
      { role: 'assistant', content: 'Paris' },
    ],
    Gemini: [
      { role: 'user', parts: [{ text: 'Capital of France?' }] },
      { role: 'model', parts: [{ text: 'Paris' }] },
    ],
    ShareGPT: [
      { from: 'human', value: 'Capital of France?' },
      { from: 'gpt', value: 'Paris' },
    ],
    pandas: `[{'role': 'user', 'content': 'Capital of France?', 'name': None}, {'role': 'assistant', 'content': 'Paris'}]`,
  }),
)('the last message of a chat from %s is the expected value, and is no longer in the chat', (_, messages) => {
  const parsed = read({
    steps: [{ user: '{{system}} {{messages}}' }],
    metric: { type: 'exact', expected: 'messages' },
    dataset: threeOf({ messages }),
  });
  const { file, tables } = asFiles(parsed.problem.original);
  for (const one of [parsed, read(file, tables)]) {
    expect(one.problem.original.metric.expected).toBe('messages.answer');
    expect(rowsOf(one)[0].fields).toMatchObject({
      messages: 'Capital of France?',
      'messages.answer': 'Paris',
    });
  }
});

test("promptfoo's checks are read by the metric that makes them, and otherwise refused by name", () => {
  const checked = (type, __expected) =>
    read({ metric: { type, expected: '__expected' }, dataset: threeOf({ text: 'x', __expected }) });
  expect(rowsOf(checked('contains', 'icontains: paris'))[0].fields.__expected).toBe('paris');
  expect(checked('exact', 'icontains: paris').errors[0].message).toMatch(/"icontains".*metric "contains"/);
  expect(checked('exact', 'similar(0.8): paris').errors[0].message).toMatch(/"similar", which no metric/);
});
