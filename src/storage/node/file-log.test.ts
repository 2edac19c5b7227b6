import {
  appendFileSync,
  existsSync,
  linkSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logLine, readLog } from '../../formats/log/read';
import { memoryLog } from '../../run/log/journal';
import { settingsWith } from '../../run/settings/settings';
import type { RunEvent } from '../../searches/events';
import { Run } from '../../searches/run';
import { plainParts, PROBLEM } from '../../test-support/runs';
import { FileInUse } from './file-lock';
import { FileLog, LogExists } from './file-log';

const memory = memoryLog();
const settings = settingsWith({ proposer: 'random', seed: 1, budget: 4 });
await (await Run.create(PROBLEM, settings, { log: memory, now: () => 0 })).start(plainParts(PROBLEM));
const { events } = memory;
const textOf = (some: readonly RunEvent[]) => some.map(logLine).join('');
const start = textOf(events.slice(0, 3));

function freePath(): string {
  const folder = mkdtempSync(join(tmpdir(), 'file-log-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'run.jsonl');
}

async function begun(): Promise<FileLog> {
  const log = await FileLog.create(freePath());
  onTestFinished(() => log.close());
  await log.append(events.slice(0, 3));
  return log;
}

/** With a clock that stands still, so that no sync comes in passing. */
async function spyOnSync() {
  const handle = await open(import.meta.filename);
  await handle.close();
  onTestFinished(() => void vi.restoreAllMocks());
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  return { sync: vi.spyOn(Object.getPrototypeOf(handle), 'datasync'), clock };
}

test('a new log never takes the place of a file with content', async () => {
  const path = freePath();
  writeFileSync(path, 'notes');
  await expect(FileLog.create(path)).rejects.toThrow(LogExists);
  expect(readFileSync(path, 'utf8')).toBe('notes');
});

test('a log that got no event leaves the folder as it was', async () => {
  const path = freePath();
  await (await FileLog.create(path)).close();
  expect(existsSync(path)).toBe(false);
  writeFileSync(path, '');
  await (await FileLog.create(path)).close();
  expect(existsSync(path)).toBe(true);
});

test('an open log is refused under any of its names, until it is closed', async () => {
  const path = freePath();
  const log = await FileLog.create(path);
  await log.append(events);
  symlinkSync(path, `${path}.soft`);
  linkSync(path, `${path}.hard`);
  for (const name of [path, `${path}.soft`, `${path}.hard`])
    await expect(FileLog.open(name)).rejects.toThrow(FileInUse);
  await log.close();
  const reopened = await FileLog.open(path);
  await reopened.log?.close();
  expect(reopened.events).toEqual(events);
});

test.each([
  ['a half-written line', Buffer.from(`${start}{"seq":3,"padding":"${'x'.repeat(9000)}`)],
  ['no final line break', Buffer.from(start.trimEnd())],
  ['UTF-16', Buffer.from(`\ufeff${start}`, 'utf16le')],
  ['big-endian UTF-16 and no final line break', Buffer.from(start.trimEnd(), 'utf16le').swap16()],
])('a log with %s is whole once it has been continued', async (_, content) => {
  const path = freePath();
  writeFileSync(path, content);
  const { log } = await FileLog.open(path);
  expect(readFileSync(path)).toEqual(content);
  for (const event of events.slice(3)) await log?.append([event]);
  await log?.close();
  expect(readLog(readFileSync(path))).toMatchObject({ events, notice: null, damage: null });
});

test('a damaged log cannot be written to, and is not left locked', async () => {
  const path = freePath();
  writeFileSync(path, `${start}junk\n${textOf(events.slice(3))}`);
  for (let tries = 0; tries < 2; tries += 1)
    expect(await FileLog.open(path)).toMatchObject({ log: null, damage: { line: 4 } });
});

test('a batch that does not reach the disk leaves nothing, and can be offered again', async () => {
  const { sync } = await spyOnSync();
  const log = await begun();
  sync.mockRejectedValueOnce(new Error('no room'));
  await expect(log.append(events.slice(3))).rejects.toThrow('no room');
  expect([readFileSync(log.path, 'utf8'), log.saved]).toEqual([start, events.slice(0, 3)]);
  await log.append(events.slice(3));
  expect([readFileSync(log.path, 'utf8'), log.saved]).toEqual([textOf(events), events]);
});

test('a reply and a slow evaluation are synced at once, and quick work after a second', async () => {
  const { sync, clock } = await spyOnSync();
  const log = await begun();
  const syncsFor = async (event: RunEvent) => {
    sync.mockClear();
    await log.append([event]);
    return sync.mock.calls.length;
  };
  const quick = events.filter((event) => event.type === 'evaluation-finished')[0]!;
  const usage = { inputTokens: 1, outputTokens: 1, costUsd: null };
  const reply = { text: '', cutOff: false, thought: false, usage };
  expect(await syncsFor(quick)).toBe(0);
  expect(await syncsFor({ ...quick, durationMs: 250 })).toBe(1);
  expect(await syncsFor({ seq: 0, time: 0, type: 'call-finished', call: 1, reply })).toBe(1);
  clock.mockReturnValue(1000);
  expect([await syncsFor(quick), await syncsFor(quick)]).toEqual([1, 0]);
});

test('a log that was deleted or changed from outside takes no more events', async () => {
  const [deleted, changed] = [await begun(), await begun()];
  rmSync(deleted.path);
  await expect(deleted.append(events.slice(3))).rejects.toThrow('deleted');
  appendFileSync(changed.path, 'theirs\n');
  await expect(changed.append(events.slice(3))).rejects.toThrow('another program');
  expect(readFileSync(changed.path, 'utf8')).toBe(`${start}theirs\n`);
});
