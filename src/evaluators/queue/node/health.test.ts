import { expect, test } from 'vitest';
import { failed } from '../../result';
import { WorkerHealth } from './health';

const VALID = { status: 'valid', objectives: {} };
const missing = (line) => failed('evaluate', `no such program, in line ${line}`);

async function rests(outcomes, rivalAt) {
  const record = new WorkerHealth();
  const found = [];
  for (const [turn, outcome] of outcomes.entries())
    found.push(await record.restAfter(outcome, async () => [rivalAt(turn)]));
  return found;
}

test('a worker that only fails rests ever longer, if another succeeds or is still at the same job', async () => {
  const failures = [1, 2, 3, 4].map(missing);
  expect(await rests(failures, () => ({ valid: 1, jobs: [] }))).toEqual([0, 0, 30_000, 60_000]);
  expect(await rests(failures, () => ({ valid: 0, jobs: [{ id: 'slow' }] }))).toEqual([0, 0, 30_000, 60_000]);
});

test('it goes on where all workers fail, where it fails in several ways, and once it has succeeded', async () => {
  const sound = () => ({ valid: 1, jobs: [] });
  expect(await rests([1, 2, 3].map(missing), (turn) => ({ valid: 0, jobs: [{ id: String(turn) }] }))).toEqual(
    [0, 0, 0],
  );
  expect(await rests([missing(1), missing(2), failed('evaluate', 'too hot')], sound)).toEqual([0, 0, 0]);
  expect(await rests([VALID, ...[1, 2, 3].map(missing)], sound)).toEqual([0, 0, 0, 0]);
});
