import { expect, test } from 'vitest';
import { resultOf } from '../../analysis/result';
import { FORMAT_VERSION } from '../../run/log/versions';
import { EVENTS, mustSync } from '../../searches/events';
import { evolved } from '../../test-support/prompt-runs';
import { LogRefused, readLog } from './read';
import { upgradedLog } from './records';

const fileOf = (records) => Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''));

/** Version 1 named its version in the first event only, and stored no verdict. */
function inVersion1(event) {
  const record = { ...event, format: undefined };
  if (event.type === 'test-finished') delete record.verdict;
  return event.seq === 0 ? { ...record, format: 1 } : record;
}

test('a log of version 1, or one that changes version at any event, reads as the same run', async () => {
  const { events, result } = await evolved({ settings: { generations: 2 } });
  expect(events.some(({ type }) => type === 'test-finished')).toBe(true);
  for (const firstOfToday of [events.length, 1, Math.floor(events.length / 2)]) {
    const records = events.map((event) => (event.seq < firstOfToday ? inVersion1(event) : event));
    expect(upgradedLog(records)).toEqual(events);
    const reading = readLog(fileOf(records));
    expect(reading.events).toEqual(events);
    expect(resultOf(reading.state)).toEqual(result);
  }
});

test('a verdict is read as it was stored, and not computed again', async () => {
  const { events } = await evolved({ settings: { generations: 2 } });
  const stored = events.findLast(({ type }) => type === 'test-finished');
  const edited = events.with(stored.seq, {
    ...stored,
    verdict: { ...stored.verdict, interval: [-0.5, 0.5] },
  });
  expect(resultOf(readLog(fileOf(edited)).state).test.interval).toEqual([-0.5, 0.5]);
});

test('a log that a later version has continued is refused, and not taken for damaged', async () => {
  const { events } = await evolved({ settings: { generations: 1 } });
  const later = { seq: events.length, time: 0, format: FORMAT_VERSION + 1, type: 'not-yet-invented' };
  const read = () => readLog(fileOf([...events, later]));
  expect(read).toThrow(LogRefused);
  expect(read).toThrow(`format version ${FORMAT_VERSION + 1}`);
});

test('the run waits for the disk after whatever was paid for or typed', () => {
  const paid = [
    { type: 'row-scored' },
    { type: 'call-finished' },
    { type: 'note-written' },
    { type: 'evaluation-finished', durationMs: 250 },
    { type: 'evaluation-finished', durationMs: 0, byHand: true },
  ];
  expect(paid.filter((event) => !(event.type in EVENTS) || !mustSync(event))).toEqual([]);
  expect(mustSync({ type: 'evaluation-finished', durationMs: 1 })).toBe(false);
});
