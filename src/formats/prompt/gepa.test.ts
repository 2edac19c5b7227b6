import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { readForeignRun } from '../log/foreign';
import { logLine, readLog } from '../log/read';
import { readGepa } from './gepa';

/** Written by gepa 0.1.4, through `bench/prompts/write-fixture.ts`. */
const real = JSON.parse(readFileSync(new URL('fixtures/gepa.json', import.meta.url), 'utf8'));
const opened = (result) =>
  resultOf(
    readLog(
      Buffer.from(
        readGepa(Buffer.from(JSON.stringify(result)), 'gepa.json', 0)
          .map(logLine)
          .join(''),
      ),
    ).state,
  );

test("GEPA's result opens as a finished run with its candidates, scores, parents and best", () => {
  const result = opened(real);
  expect(result).toMatchObject({
    status: 'completed',
    best: real.best_idx + 1,
    evaluations: real.total_metric_calls,
    test: null,
  });
  expect(result.candidates.map(({ config }) => config)).toEqual(real.candidates);
  expect(result.candidates.map(({ objectives }) => objectives.score)).toEqual(real.val_aggregate_scores);
  expect(result.candidates.slice(1).map(({ parents }) => parents.map((id) => id - 1))).toEqual(
    real.parents.slice(1),
  );
  for (const leaders of Object.values(real.per_val_instance_best_candidates))
    expect(leaders.some((index) => result.leaders.includes(index + 1))).toBe(true);
});

test('scores in lists, as older versions write them, read the same', () => {
  expect(opened({ ...real, val_subscores: real.val_subscores.map(Object.values) }).leaders).toEqual(
    opened(real).leaders,
  );
});

test.each([
  [{ parents: real.parents.slice(1) }, /and \d+ in parents/],
  [{ parents: real.parents.with(1, [5]) }, /parents\[1\] names no earlier candidate/],
  [{ val_aggregate_scores: ['high'] }, /val_aggregate_scores\[0\] must be a finite number/],
])('a damaged result is refused with the place', (change, cause) => {
  expect(() => opened({ ...real, ...change })).toThrow(cause);
});

/** Written by gepa 0.1.4, through `fixtures/write-gepa-run.py`. */
const inFolder = (name) => ({
  name,
  bytes: readFileSync(new URL(`fixtures/gepa-run/${name}`, import.meta.url)),
});
const importedFrom = (files) => readForeignRun(files, 0).events[1];
const ownResult = importedFrom([inFolder('../gepa-run.json')]);

test.each([
  [['candidates.json', 'run_log.txt', 'run_log.json', 'candidate_tree.html']],
  [['candidates.json', 'run_log.txt', 'run_log.json']],
])("the files %s of a run's folder give what its result gives", (names) => {
  expect(importedFrom(names.map(inFolder))).toEqual({ ...ownResult, source: "GEPA's folder" });
});

test('the tree alone opens, with its texts, parents and rounded scores', () => {
  const { events, notes } = readForeignRun([inFolder('candidate_tree.html')], 0);
  const { candidates } = resultOf(readLog(Buffer.from(events.map(logLine).join(''))).state);
  expect(candidates).toMatchObject(
    ownResult.candidates.map(({ config, parents, score }) => ({
      ...{ config, parents },
      objectives: { score: expect.closeTo(score, 4) },
    })),
  );
  expect(notes[0]).toContain('Without run_log.txt');
});

test.each([
  [
    inFolder('candidates.json'),
    /does not hold both the texts and their scores. Open candidates.json, run_log.txt/,
  ],
  [{ name: 'gepa_state.bin', bytes: Buffer.from([0x80, 4]) }, /is a Python pickle.* Open candidates.json/],
  [
    { name: 'run_log.json', bytes: inFolder('run_log.json').bytes.subarray(0, 99) },
    /run_log.json is damaged/,
  ],
])('a file that is not enough is refused with what to open instead', (file, cause) => {
  expect(() => readForeignRun([file], 0)).toThrow(cause);
});

test('a table of trials that is named candidates.json is no part of a run', () => {
  expect(
    readForeignRun([{ name: 'candidates.json', bytes: Buffer.from('[{"mode": "a", "cost": 2}]') }], 0),
  ).toBeNull();
});
