import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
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
  'log-v2-chat',
  'log-v2-code',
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

test('between them, the fixtures hold every type of event', () => {
  const records = NAMES.flatMap((name) => recordsIn(fixture(`${name}.jsonl`)));
  expect(new Set(records.map(({ type }) => type))).toEqual(new Set(TYPES));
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
});
