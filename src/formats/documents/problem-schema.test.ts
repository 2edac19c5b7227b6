import { readdirSync, readFileSync } from 'node:fs';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { problemJsonSchema } from '../../test-support/problem-schema';

const fits = (problem) => new Validator(problemJsonSchema(), '7').validate(problem).valid;
const FILES = ['public/examples', 'bench/problems'].flatMap((folder) =>
  readdirSync(folder)
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => `${folder}/${file}`),
);
const compression = parse(readFileSync('examples/compression/problem.yaml', 'utf8'));

test('the published schema is the current one (vitest -u rewrites it)', async () => {
  await expect(`${JSON.stringify(problemJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../../public/problem.schema.json',
  );
});

test('every problem that ships fits the schema, with any kind of evaluator', () => {
  expect(FILES.filter((file) => !fits(parse(readFileSync(file, 'utf8'))))).toEqual([]);
  for (const evaluator of [
    compression.evaluator,
    { file: 'e.py' },
    { url: 'http://localhost/' },
    { manual: true },
  ])
    expect(fits({ ...compression, evaluator })).toBe(true);
});

test.each([
  { parameters: { x: { type: 'int', low: 1 } } },
  { parameters: { x: { type: 'bool', lo: 1 } } },
  { objectives: [{ name: 'a', goal: 'most' }] },
  { evaluator: { command: 'python bench.py' } },
  { evaluator: { url: 'http://localhost/', manual: true } },
])('the schema refuses %j', (change) => {
  expect(fits({ ...compression, ...change })).toBe(false);
});
