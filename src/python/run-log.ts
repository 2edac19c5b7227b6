import { statSync } from 'node:fs';
import { createLog, logWith, takeLog, warnOfLoss } from '../cli/logs';
import { logLine } from '../formats/log/read';
import type { RunEvent } from '../searches/events';
import type { FileLog } from '../storage/node/file-log';

/** A run's events, for the workbench to read, and in a file if there is one. */
export class RunLog {
  private constructor(
    private readonly file: FileLog | null,
    readonly events: RunEvent[],
  ) {}

  /** Continues the file if it holds a run, and otherwise begins it. */
  static async open(path: string | null): Promise<RunLog> {
    if (path === null) return new RunLog(null, []);
    if (!statSync(path, { throwIfNoEntry: false })?.size) return new RunLog(await createLog(path), []);
    const { log, ...reading } = await takeLog(path);
    warnOfLoss(path, reading);
    return new RunLog(log, [...reading.events]);
  }

  get text(): string {
    return this.events.map(logLine).join('');
  }

  /** Takes a line that the library has written. */
  readonly save = async (line: string): Promise<void> => {
    const event = JSON.parse(line) as RunEvent;
    await this.file?.append([event]);
    this.events.push(event);
  };

  /** Writes the events, and those that the file refused, to a new file. */
  async copyTo(path: string, refused: readonly RunEvent[]): Promise<void> {
    await (await logWith(path, [...this.events, ...refused])).close();
  }

  async close(): Promise<void> {
    await this.file?.close();
  }
}
