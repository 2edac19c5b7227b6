import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { z } from 'zod';
import { resultOf } from '../src/analysis/result';
import { readLog } from '../src/formats/log/read';
import { FORMAT_VERSION } from '../src/run/log/versions';
import { EVENTS } from '../src/searches/events';
import { scriptedModel } from '../src/test-support/scripted-model';
import { modelAt, test } from './support/cli';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const LOG = fixture('log-v1.jsonl');
const CANDIDATES = JSON.parse(fixture('log-v1.candidates.json'));
const { state } = readLog(Buffer.from(LOG));
const recordsIn = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const TYPES = Object.keys(EVENTS);

const NAMES = [
  'log-v1',
  'log-v1-service',
  'log-v1-manual',
  'log-v1-prompt',
  'log-v1-gepa',
  'log-v1-steered',
  'log-v2-noisy',
  'log-v2-beliefs',
  'log-v2-by-hand',
  'log-v2-chat',
  'log-v2-code',
  'log-v2-details',
  'log-v2-pipeline',
  'log-v2-repeats',
  'log-v2-revised',
  'log-v2-steered',
  'log-v2-steps',
  'log-v2-withdrawn-edit',
];

for (const name of NAMES) {
  test(`${name} opens whole, with the candidates that it always had`, () => {
    const text = fixture(`${name}.jsonl`);
    const { events, state, notice, damage } = readLog(Buffer.from(text));
    expect({ notice, damage }).toEqual({ notice: null, damage: null });
    expect(events).toMatchObject(recordsIn(text).map((record) => ({ ...record, format: FORMAT_VERSION })));
    expect(resultOf(state).candidates).toMatchObject(JSON.parse(fixture(`${name}.candidates.json`)));
  });
}

/** Each field under a schema, at any depth, with whether one of the values has it. A problem has a page of its own. */
function fieldsUnder(schema, given, path) {
  const values = given.filter((value) => value !== undefined && value !== null);
  const { type, innerType, element, valueType, options, shape } = schema.def;
  if (innerType) return fieldsUnder(innerType, values, path);
  if (type === 'array') return fieldsUnder(element, values.flat(), path);
  if (type === 'record') return fieldsUnder(valueType, values.flatMap(Object.values), path);
  const fitting = (option) => values.filter((value) => option.safeParse(value).success);
  if (type === 'union') return options.flatMap((option) => fieldsUnder(option, fitting(option), path));
  return Object.entries(shape ?? {}).flatMap(([name, field]) => {
    const held = values.map((value) => value[name]).filter((value) => value !== undefined);
    const inner = name === 'problem' ? [] : fieldsUnder(field, held, `${path}.${name}`);
    return [{ name, path: `${path}.${name}`, field, isHeld: held.length > 0 }, ...inner];
  });
}

const RECORDS = NAMES.flatMap((name) => recordsIn(fixture(`${name}.jsonl`)));
const FIELDS = Object.entries(EVENTS).flatMap(([type, { fields }]) =>
  fieldsUnder(
    z.object(fields),
    RECORDS.filter((record) => record.type === type),
    type,
  ),
);

test('between them, the fixtures hold every type of event and every field', () => {
  expect(new Set(RECORDS.map(({ type }) => type))).toEqual(new Set(TYPES));
  // A field that several events share, such as an outcome's, need only be in one of them.
  const held = new Set(FIELDS.filter(({ isHeld }) => isHeld).map(({ field }) => field));
  expect(FIELDS.filter(({ field }) => !held.has(field)).map(({ path }) => path)).toEqual([]);
});

test('a fixture holds repeated trials, and insights that came with proposals', () => {
  const records = recordsIn(fixture('log-v2-repeats.jsonl'));
  expect(records.find(({ trials }) => trials).trials[0].repeats).toHaveLength(1);
  expect(records.some(({ type, insights }) => type === 'round-proposed' && insights?.performance)).toBe(true);
});

test('the fixture exports the candidates that it always did, and resumes from them', async ({
  paretoscope,
  provider,
  write,
  read,
}) => {
  write('old.jsonl', LOG);
  const exported = await paretoscope('export old.jsonl --all --format json'.split(' '));
  expect(JSON.parse(exported.stdout)).toMatchObject(CANDIDATES);

  const { url, requests } = await provider(scriptedModel(state.problem));
  const { stdout, exitCode } = await paretoscope(['resume', 'old.jsonl', '--json', ...modelAt(url)]);
  const { stopReason, candidates, usage } = JSON.parse(stdout);
  expect([exitCode, stopReason, usage.calls]).toEqual([
    0,
    'generations',
    state.calls.length + requests.length,
  ]);
  // A failure that had no insight gets one from the next call.
  const explained = (old) =>
    old.failure && !old.insight ? { insight: expect.any(String), insightSource: 'model' } : {};
  expect(candidates.slice(0, CANDIDATES.length)).toMatchObject(
    CANDIDATES.map((old) => ({ ...old, ...explained(old) })),
  );
  expect(candidates.at(-1).generation).toBe(2);
  expect(read('old.jsonl').startsWith(LOG)).toBe(true);
});

test("the format's page names every event and its fields", () => {
  const page = readFileSync(new URL('../docs/log-format.md', import.meta.url), 'utf8');
  const fields = Object.values(EVENTS).flatMap(({ fields }) => Object.keys(fields));
  const names = new Set([...TYPES, ...fields, ...Object.keys(state.settings)]);
  expect([...names].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
  const words = new Set([...page.matchAll(/`([^`\n]+)`/g)].flatMap(([, code]) => code.split(/\W+/)));
  expect(FIELDS.filter(({ name }) => !words.has(name)).map(({ path }) => path)).toEqual([]);
});
