import { constants, fstatSync, ftruncateSync, writeSync } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { encodingOf, type UnicodeEncoding } from '../../base/encoding';
import { LOG_BYTES, logLine, readLog, type LogReading } from '../../formats/log/read';
import type { Log } from '../../run/log/journal';
import { mustSync, type RunEvent } from '../../searches/events';
import { openLocked, type LockedFile } from './file-lock';

/** The path of a new log is taken. */
export class LogExists extends Error {}

/** Events that need not be synced at once are synced this often, which bounds what a power cut can take. */
const SYNC_EVERY_MS = 1000;
const LINES_PER_WRITE = 1000;
const TOO_LARGE = `larger than the limit of ${LOG_BYTES / 1024 / 1024} MB`;

/** A log in a JSON Lines file, which no other process can open for writing until it is closed. */
export class FileLog implements Log<RunEvent> {
  private events: RunEvent[] = [];
  /** The length of the whole lines. */
  private size = 0;
  /** Part of a line may follow them. */
  private torn = false;
  private lacksLineBreak = false;
  private encoding: UnicodeEncoding = 'utf-8';
  private syncedAt = performance.now();

  private constructor(
    readonly path: string,
    private readonly file: LockedFile,
    private readonly isNew: boolean,
  ) {}

  /** Takes a path that is free, or an empty file such as `mktemp` leaves. */
  static async create(path: string): Promise<FileLog> {
    const existing = await stat(path).catch(() => null);
    if (existing) refuseSpecial(existing);
    const taken = new LogExists('it exists, and a log is never overwritten');
    if (existing?.size) throw taken;
    const file = await openLocked(path, constants.O_RDWR | constants.O_CREAT);
    if (fstatSync(file.handle.fd).size > 0) {
      await file.release();
      throw taken;
    }
    await syncFolder(dirname(path));
    return new FileLog(path, file, !existing);
  }

  /** Reads a log under its lock, and changes nothing yet. A damaged log gives no `log`, since writing would cut it short. */
  static async open(path: string): Promise<LogReading & { readonly log: FileLog | null }> {
    const stats = await stat(path);
    refuseSpecial(stats);
    if (stats.size > LOG_BYTES) throw new Error(`it is ${TOO_LARGE}`);
    const file = await openLocked(path, constants.O_RDWR);
    let log: FileLog | null = null;
    try {
      const bytes = await file.handle.readFile();
      const reading = readLog(bytes);
      if (reading.damage) return { ...reading, log };
      log = new FileLog(path, file, false);
      log.events = [...reading.events];
      log.size = reading.intactBytes;
      log.torn = bytes.length > log.size;
      log.encoding = encodingOf(bytes);
      const lineBreak = encode('\n', log.encoding);
      log.lacksLineBreak = !lineBreak.equals(bytes.subarray(log.size - lineBreak.length, log.size));
      return { ...reading, log };
    } finally {
      if (!log) await file.release();
    }
  }

  /** What was written, from which a rescue can start even if the file is gone. */
  get saved(): readonly RunEvent[] {
    return this.events;
  }

  async append(events: readonly RunEvent[]): Promise<void> {
    this.cutTornLine();
    const { size, nlink } = fstatSync(this.file.handle.fd);
    if (nlink === 0) throw new Error(`${this.path} was deleted or replaced.`);
    // No lock reaches another machine or container, so this is what stops two of them from taking turns.
    if (size !== this.size) throw new Error(`${this.path} was changed by another program.`);
    try {
      const end = this.write(events);
      if (events.some(mustSync) || performance.now() - this.syncedAt >= SYNC_EVERY_MS) {
        await this.file.handle.datasync();
        this.syncedAt = performance.now();
      }
      this.size = end;
    } catch (error) {
      this.torn = true;
      this.cutTornLine();
      throw error;
    }
    this.lacksLineBreak &&= events.length === 0;
    for (const event of events) this.events.push(event);
  }

  cutTornLine(): void {
    if (this.torn) ftruncateSync(this.file.handle.fd, this.size);
    this.torn = false;
  }

  /** A file that was made for a run that never began is removed. */
  async close(): Promise<void> {
    if (this.isNew && fstatSync(this.file.handle.fd).size === 0) await rm(this.path, { force: true });
    await this.file.release();
  }

  /** Gives the new length. A write to the system's cache takes less time than handing it to a thread. */
  private write(events: readonly RunEvent[]): number {
    let end = this.size;
    for (let first = 0; first < events.length; first += LINES_PER_WRITE) {
      const lines = events.slice(first, first + LINES_PER_WRITE).map(logLine);
      if (first === 0 && this.lacksLineBreak) lines.unshift('\n');
      const bytes = encode(lines.join(''), this.encoding);
      if (end + bytes.length > LOG_BYTES) throw new Error(`${this.path} would grow ${TOO_LARGE}.`);
      for (let done = 0; done < bytes.length;) {
        done += writeSync(this.file.handle.fd, bytes, done, bytes.length - done, end + done);
      }
      end += bytes.length;
    }
    return end;
  }
}

function encode(text: string, encoding: UnicodeEncoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

function refuseSpecial(stats: { isFile(): boolean; isDirectory(): boolean }): void {
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (!stats.isFile()) throw new Error('it is a device or a pipe, and a log must be an ordinary file');
}

/** Makes a new file's name outlast a power cut, where the system lets a folder be synced. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path).catch(() => null);
  await folder?.sync().catch(() => undefined);
  await folder?.close();
}
