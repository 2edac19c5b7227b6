import { describe, expect, test } from 'vitest';
import { memoryLog } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import { fold } from '../../searches/fold';
import { Run } from '../../searches/run';
import { measure, plainParts, PROBLEM } from '../../test-support/runs';
import { LOG_BYTES, logLine, LogRefused, looksLikeLog, readLog } from './read';
import fc from 'fast-check';

/** U+010A and U+0A0A hold a line feed's byte in UTF-16. */
const FEEDBACK = 'a\u2028b\u2029c\x85d\r\né \u010a\u0a0a\u0100 🙂';
const log = memoryLog();
const run = await Run.create(PROBLEM, settingsWith({ proposer: 'random', seed: 1, budget: 10 }), { log });
await run.start(
  plainParts(PROBLEM, { evaluate: (config) => ({ ...(measure(config) as object), feedback: FEEDBACK }) }),
);
const { events } = log;
const lines = events.map(logLine);
const text = lines.join('');
const bytes = Buffer.from(text);
const read = (content: string) => readLog(Buffer.from(content));
const ends = lines.map((_, index) => Buffer.byteLength(lines.slice(0, index + 1).join('')));
const SEEDED = { seed: 1, numRuns: 300 };

/** The log with one line's record changed. */
function edited(index: number, changes: object): string {
  return lines.with(index, `${JSON.stringify({ ...events[index], ...changes })}\n`).join('');
}

test('a log reads back as the events and the state of its run', () => {
  expect(readLog(bytes)).toEqual({
    events,
    state: run.state,
    notice: null,
    damage: null,
    intactBytes: bytes.length,
  });
});

test('a line holds no character that any reader takes for a line break', () => {
  expect(text).toContain('a\\u2028b');
  expect(text.split(/[\n\r\x85\u2028\u2029]/)).toHaveLength(events.length + 1);
});

test.each([
  ['an unescaped U+2028', Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join(''))],
  ['a byte-order mark', Buffer.from(`\ufeff${text}`)],
  ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
  ['blank lines', Buffer.from(`\n${text.replaceAll('\n', '\n \n')}\n`)],
  ['no final line break', Buffer.from(text.trimEnd())],
  ['UTF-16', Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['UTF-16 without a mark', Buffer.from(text, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['unknown fields', Buffer.from(text.replaceAll('{"seq"', '{"note":1,"seq"'))],
])('a file with %s reads the same as a clean one', (_, variant) => {
  expect(looksLikeLog(variant)).toBe(true);
  const { events: found, notice, damage } = readLog(variant);
  expect({ found, notice, damage }).toEqual({ found: events, notice: null, damage: null });
});

test('a log that is cut at any byte keeps its whole records, with a notice for a partial one', () => {
  fc.assert(
    fc.property(fc.integer({ min: ends[0], max: bytes.length }), (length) => {
      const whole = ends.filter((end) => end - 1 <= length).length;
      const intactBytes = Math.min(ends[whole - 1] ?? 0, length);
      const notice = intactBytes < length ? expect.stringContaining(`(${whole + 1})`) : null;
      const { events: kept, ...rest } = readLog(bytes.subarray(0, length));
      expect(kept).toEqual(events.slice(0, whole));
      expect(rest).toMatchObject({ notice, damage: null, intactBytes });
    }),
    { ...SEEDED, examples: [[bytes.indexOf('🙂') + 2], [bytes.length - 1], [bytes.length - 2]] },
  );
});

test.each([
  ['zeros, as after a power cut', '\0'.repeat(100)],
  ['half a record and a line break', '{"seq":99,"ti\n'],
])('an ending of %s is dropped with a notice', (_, ending) => {
  expect(read(text + ending)).toMatchObject({
    notice: expect.any(String),
    damage: null,
    intactBytes: bytes.length,
  });
});

test('damage to any line in the middle names it, and keeps what precedes it', () => {
  const damages = fc.constantFrom<(line: string, index: number) => string>(
    (line) => `${line.slice(0, line.length >> 1)}\n`,
    (line) => line.slice(1),
    (line) => line.replace('"time"', '"tame"'),
    (line) => line.replace('"type":"', '"type":"x'),
    (_, index) => lines[index - 1] ?? '',
    () => '',
    () => 'null\n',
  );
  fc.assert(
    fc.property(fc.integer({ min: 1, max: lines.length - 2 }), damages, (index, damage) => {
      expect(read(lines.with(index, damage(lines[index] ?? '', index)).join(''))).toEqual({
        events: events.slice(0, index),
        state: fold(events.slice(0, index)),
        notice: null,
        damage: { line: index + 1, message: expect.stringMatching(/\.$/) },
        intactBytes: ends[index - 1],
      });
    }),
    SEEDED,
  );
});

test('a changed byte never costs a record before its line, and none is lost without a word', () => {
  fc.assert(
    fc.property(fc.integer({ min: ends[0], max: bytes.length - 1 }), fc.nat(255), (offset, byte) => {
      const { events: kept, notice, damage } = readLog(bytes.with(offset, byte));
      const before = ends.filter((end) => end <= offset).length;
      expect(kept.slice(0, before)).toEqual(events.slice(0, before));
      expect(kept.length < events.length).toBe(notice !== null || damage !== null);
    }),
    SEEDED,
  );
});

describe('a record that the run cannot have made is damage', () => {
  const admitted = events.findIndex(({ type }) => type === 'candidate-admitted');
  const measured = events.findIndex(({ type }) => type === 'evaluation-finished');
  const deep = JSON.parse(`${'{"a":'.repeat(100)}1${'}'.repeat(100)}`);
  test.each([
    [admitted, { candidate: 7 }, 'Candidate 7 is out of order'],
    [admitted, { verdict: { type: 'measure', evaluations: 1e9 } }, 'verdict.evaluations: must be at most 1'],
    [admitted, { verdict: { type: 'cached', sameAs: 1 } }, 'verdict.sameAs'],
    [admitted, { config: deep }, 'limit of 64 levels'],
    [measured, { candidate: 99 }, 'no candidate 99'],
    [
      measured,
      { outcome: { status: 'valid', objectives: { latency: 1 } } },
      'outcome.objectives.cost: is missing',
    ],
    [measured, { durationMs: '5' }, 'durationMs: must be a number, not "5"'],
  ])('case %#', (index, changes, message) => {
    const { damage, state } = read(edited(index, changes));
    expect(damage).toEqual({ line: index + 1, message: expect.stringContaining(message) });
    expect(state).toEqual(fold(events.slice(0, index)));
  });
});

test.each([
  ['is empty', '', 'empty'],
  ['is blank', '\ufeff\r\n', 'empty'],
  ['is a problem', JSON.stringify(PROBLEM), 'not a run log'],
  ['is a table', 'x,y\n1,2\n', 'not a run log'],
  ['lacks its first line', lines.slice(1).join(''), 'not a run log'],
  ['ends in its first line', text.slice(0, 100), 'half written'],
  ['has old Mac line ends', text.replaceAll('\n', '\r'), 'carriage return'],
  ['has a newer version', edited(0, { format: 99, problem: 'of another shape' }), 'format version 99'],
  ['has a bad problem', edited(0, { problem: { ...PROBLEM, objectives: [] } }), 'problem.objectives'],
])('a file that %s is refused by name', (_, content, cause) => {
  expect(() => read(content)).toThrow(LogRefused);
  expect(() => read(content)).toThrow(cause);
});

test('a file past the limit is refused with the limit', () => {
  expect(() => readLog(new Uint8Array(LOG_BYTES + 1))).toThrow('500 MB');
});

test('a problem does not look like a log, whatever it mentions', () => {
  const problem = { name: 'x', example: { type: 'run-created' }, description: '"type":"run-created"' };
  expect(looksLikeLog(Buffer.from(JSON.stringify(problem)))).toBe(false);
});
