import { expect, test } from 'vitest';
import { at, finished } from '../test-support/runs';
import { readResults, waitingAsCsv, waitingIn } from './results';

const waiting = (repeats = 1) =>
  finished({
    problem: { evaluator: { manual: true, repeats }, seeds: [at(1), at(2), at(3)] },
    settings: { proposer: 'random' },
  });

test('a sheet can be handed in again with more of it filled, and no row counts twice', async () => {
  const { run, state } = await waiting(2);
  const lines = waitingAsCsv(state).trim().split('\r\n');
  expect(lines.slice(0, 3)).toEqual(['id,x,y,latency,cost,error', '1,1,0,,,', '1,1,0,,,']);
  const sheet = (...rows) => [lines[0], ...rows].join('\n').replaceAll(',', ';').replaceAll('.', ',');
  await run.enter(readResults(state, sheet('1,1,0,2.5,4,', '1,1,0,,,', '2,2,0,,,cracked')).entries);
  const second = readResults(
    state,
    sheet('1,1,0,2.5,4,', '1,1,0,2.5,4,', '2,2,0,,,cracked', '2,2,0,broke,,'),
  );
  expect(second.notes).toEqual(['2 results had been entered already.']);
  await run.enter(second.entries);
  expect(state.candidates.slice(0, 2)).toMatchObject([
    { objectives: { latency: 2.5, cost: 4 } },
    { failure: { message: 'cracked' } },
  ]);
  expect(waitingIn(state).map(({ candidate }) => candidate.id)).toEqual([3, 3]);
});

test.each([
  ['id,latency,cost\n9,1,1', 'Line 2: there is no candidate 9'],
  ['id,latency,cost\n1,1,', 'Line 2: "cost" is missing'],
  ['id,latency,cost\n1,1,1\n1,2,2', 'Line 3: candidate 1 already has another result'],
  ['id,x,latency,cost\n1,7,1,1', 'Is this the sheet of another run?'],
  ['latency,cost\n1,1', 'There is no column "id"'],
])('%j is refused', async (text, message) => {
  const { state } = await waiting();
  expect(() => readResults(state, text)).toThrow(message);
});

test.each([
  ...['none', '-', '0', 'No', 'FALSE', 'n/a', 'NA', 'ok', '–'].map((cell) => [
    `error\n1,5,2,${cell}`,
    { latency: 5, cost: 2 },
  ]),
  ['error\n1,>60,2,', { error: 'latency is ">60", which is only a bound' }],
  ['error\n1,timeout after 60 s,,none', { error: 'latency is "timeout after 60 s"' }],
  ['error\n1,5,#DIV/0!,', { error: 'cost is "#DIV/0!"' }],
  ['failed\n1,5,2,1', { error: 'failed is "1"' }],
  ['status\n1,5,2,✓\n2,,,pending', { latency: 5, cost: 2 }],
])('a sheet that ends in %j has the result %j', async (end, result) => {
  const { state } = await waiting();
  expect(readResults(state, `id,latency,cost,${end}`).entries).toEqual([{ candidate: 1, result }]);
});

test('a row in which a program wrote NA throughout goes on waiting, and a slip is refused', async () => {
  const { state } = await waiting();
  expect(readResults(state, 'id,latency,cost,error\n1,NA,NA,NA\n2,#DIV/0!,,')).toMatchObject({
    entries: [],
    notes: [expect.stringContaining('Lines 2, 3: no number, so the candidate goes on waiting')],
  });
  expect(() => readResults(state, 'id,latency,cost\n1,4,1\n2,1..5,1')).toThrow('Line 3: "1..5"');
});

test("the points in a sheet's configs do not decide how 1.180 is read", async () => {
  const { state } = await waiting();
  const sheet = 'id;x;y;latency;cost\n1;1.0;0.0;1.180;82';
  expect(() => readResults(state, sheet)).toThrow('could be 1.18 or 1180');
  expect(readResults(state, sheet, { decimal: ',' }).entries).toMatchObject([{ result: { latency: 1180 } }]);
});
