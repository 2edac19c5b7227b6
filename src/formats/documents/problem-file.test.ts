import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeFault, readProblem } from './problem-file';

const YAML = `name: serving
parameters:
  batch: { type: int, low: 1, high: 256, log: true }
  fast: { type: bool }
objectives:
  - { name: cost, goal: min }
evaluator: { language: javascript, source: code }
`;
const RAW = {
  name: 'serving',
  parameters: { batch: { type: 'int', low: 1, high: 256, log: true }, fast: { type: 'bool' } },
  objectives: [{ name: 'cost', goal: 'min' }],
  evaluator: { language: 'javascript', source: 'code' },
};
const JSON_TEXT = JSON.stringify(RAW, null, 2);
const lines = (findings) => findings.map((finding) => `${finding.line}: ${describeFault(finding)}`);
const errorsIn = (text, options) => lines(readProblem(text, options).errors);
const containing = (...parts) => parts.map((part) => expect.stringContaining(part));
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

test.each([
  ['YAML', YAML],
  ['JSON', JSON_TEXT],
  ['JSON with comments and a trailing comma', `// a\n${JSON_TEXT.replace('"code"', '"code", /* b */')}`],
  ['a byte-order mark and Windows line ends', `\uFEFF${YAML.replaceAll('\n', '\r\n')}`],
  ['document markers', `---\n${YAML}---\n`],
  ['a fence around YAML', `\`\`\`yaml\n${YAML}\`\`\`\n`],
  ['a fence around JSON', `\`\`\`json\n${JSON_TEXT}\n\`\`\``],
  ['numbers in quotes', YAML.replace('256', '"256"')],
  [
    'other spellings of keywords',
    YAML.replace('int', 'Int').replace('min }', 'Minimize }').replace('true', 'yes'),
  ],
  ['keys with nothing after them', `${YAML.replace('bool', 'bool, unit: ')}seeds:\n`],
  ['a merge', YAML.replace('{ type: bool }', '{ <<: { type: bool } }')],
])('the same problem is read from %s', (_, text) => {
  const problem = { ...RAW, description: '', constraints: [], seeds: [] };
  expect(readProblem(text)).toEqual({ problem, errors: [], warnings: [] });
});

describe('errors and warnings', () => {
  test('every error comes at once, with its path and line', () => {
    const text = `${YAML.replace('low: 1', 'low: 300').replace('type: bool', 'type: bool, when: { bach: 1 }').replace('min }', 'up }')}constraints:
  - abs(batch) > 1
reference:
  point: { price: 1 }`;
    expect(errorsIn(text)).toEqual([
      '3: parameters.batch.low must not be above high (256), but is 300',
      '4: parameters.fast.when.bach names no parameter. Did you mean "batch"?',
      '6: objectives[0].goal must be one of "min", "max", "target", not "up"',
      '9: constraints[0] uses "abs", which is not a parameter. Did you mean Math.abs?',
      '11: reference.point.cost is missing: give a number',
      '11: reference.point.price names no objective. Did you mean "cost"?',
    ]);
  });

  test.each([
    ['6: parameters.batch.low must be a number, not "one"', JSON_TEXT.replace('"low": 1', '"low": "one"')],
    ['7: Invalid JSON: a comma is missing', JSON_TEXT.replace('"low": 1,', '"low": 1')],
    ['6: Invalid JSON: NaN is not allowed', JSON_TEXT.replace('"low": 1', '"low": NaN')],
    ['7: Invalid JSON: Infinity is not allowed', JSON_TEXT.replace('256', 'Infinity')],
    ['7: The key "low" appears twice', JSON_TEXT.replace('"high"', '"low"')],
    ['4: The key "batch" appears twice', YAML.replace('fast', 'batch')],
    ['3: parameters.batch.low must be above 0 on a log scale', YAML.replace('low: 1', 'low: 0')],
    ['3: parameters.batch has a number with a comma', YAML.replace('256', '1,000')],
    ['4: parameters.fast.type must be one of', YAML.replace('bool', '{ toString: 1 }')],
    [
      '4: parameters.fast.when.fast makes fast depend on itself',
      YAML.replace('bool', 'bool, when: { fast: true }'),
    ],
    ['4: parameters.fast.when.batch[0] can never hold', YAML.replace('bool', 'bool, when: { batch: 0 }')],
    ['4: parameters.fast.schema.type must be one of', YAML.replace('bool', 'json, schema: { type: list }')],
    [
      '2: Invalid YAML: this line has a no-break space',
      YAML.replace('name: serving', '\nname:\u00a0serving'),
    ],
    ['8: Invalid YAML: the file must hold one document', `${YAML}---\na: 1`],
    ['8: Invalid YAML: the alias *a has no anchor', `${YAML}checks: *a`],
    ['1: The problem file is empty', ' \n'],
    ['1: A problem is a mapping', '# nothing'],
  ])('a file is refused with "%s"', (message, text) => {
    expect(errorsIn(text)).toEqual(containing(message));
  });

  test.each([
    '!fast && batch < 3',
    '!fast || batch < 3',
    '!(fast && batch)',
    '! fast',
    'fast ? batch < 3 : true',
    '[1].includes(batch)',
  ])('the constraint %s, which YAML would read as something else, is told to take quotes', (constraint) => {
    expect(errorsIn(`${YAML}constraints:\n  - ${constraint}`)).toEqual([
      expect.stringMatching(/^9: .*quote/),
    ]);
    expect(readProblem(`${YAML}constraints:\n  - '${constraint}'`).problem.constraints).toEqual([constraint]);
  });

  test('unknown keys and seeds that do not fit are warnings', () => {
    const { problem, warnings } = readProblem(
      `${YAML.replace('log:', 'max:')}constrains:\nseeds:\n  - { batch: 0, fast: true }`,
    );
    expect(problem.name).toBe('serving');
    expect(lines(warnings)).toEqual([
      '3: parameters.batch.max is not a known key, and is ignored. Did you mean "high"?',
      '8: constrains is not a known key, and is ignored. Did you mean "constraints"?',
      '10: seeds[0] is not a valid config: batch must be a whole number from 1 to 256, not 0',
    ]);
  });

  test("the name and the evaluator's source may come from outside the text", () => {
    const text = YAML.replace('serving', '').replace('source: code', 'file: a.js');
    const { problem } = readProblem(text, { name: 'file', readFile: (path) => `from ${path}` });
    expect(problem).toMatchObject({ name: 'file', evaluator: { source: 'from a.js' } });
    expect(errorsIn(text, { name: 'file' })).toEqual(containing("7: evaluator.file can't be read"));
  });

  test('any edit gives either a problem or errors', () => {
    const junk = fc.oneof(
      fc.string(),
      fc.json({ maxDepth: 1 }),
      fc.constantFrom('&a ', '*a', '!!set ', '<<: ', '? ', '\n---\n'),
    );
    fc.assert(
      fc.property(fc.constantFrom(YAML, JSON_TEXT), fc.nat(300), fc.nat(12), junk, (text, at, cut, added) => {
        const { problem, errors } = readProblem(text.slice(0, at) + added + text.slice(at + cut));
        expect(problem === null).toBe(errors.length > 0);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('limits', () => {
  const bomb = (copy) =>
    `a0: &a0 { x: 1 }\n${many(40, (n) => `a${n + 1}: &a${n + 1} ${copy(`*a${n}`)}`).join('\n')}`;

  test.each([
    [
      'limit is 200 parameters',
      JSON.stringify({ ...RAW, parameters: { ...many(201, () => ({ type: 'bool' })) } }),
    ],
    ['limit is 8 objectives', JSON.stringify({ ...RAW, objectives: many(9, () => ({})) })],
    ['limit is 100000 seeds', JSON.stringify({ ...RAW, seeds: many(100_001, () => 0) })],
    ['limit of 10 MB', ' '.repeat(10 * 1024 * 1024 + 1)],
    ['limit of 64 levels', `{"checks": ${'['.repeat(64)}${']'.repeat(64)}}`],
    ['limit of 64 levels', '['.repeat(1e6)],
    ['limit of 64 levels', `a: ${'['.repeat(1e6)}`],
    ['limit of 64 levels', '- '.repeat(1e6)],
    ['limit of 64 levels', many(70, (n) => `${' '.repeat(n)}a:`).join('\n')],
    ['aliases written out', bomb((alias) => `[${alias}, ${alias}]`)],
    ['aliases written out', bomb((alias) => `{ <<: [${alias}, ${alias}] }`)],
    ['more aliases than the limit', `a: &a 1\nb: [${'*a, '.repeat(2001)}]`],
    ['inside its own anchor', 'a: &a [*a, *a]'],
    ['inside its own anchor', 'a: &a { <<: *a }'],
  ])('the refusal says "%s"', (limit, text) => {
    expect(errorsIn(text)).toEqual(containing(limit));
  });

  test('200 parameters may share one anchor', () => {
    const shared = `&flag { type: bool }\n${many(198, (n) => `  p${n}: *flag`).join('\n')}`;
    expect(Object.keys(readProblem(YAML.replace('{ type: bool }', shared)).problem.parameters)).toHaveLength(
      200,
    );
  });

  test('past 1000 findings, the rest are counted', () => {
    const { warnings } = readProblem(JSON.stringify({ ...RAW, ...many(1500, () => 0) }));
    expect(warnings).toHaveLength(1001);
    expect(warnings[0].message).toBe('Only the first 1000 of 1500 are shown.');
  });
});
