import { encodingOf } from '../../base/encoding';
import { ignoringErrors } from '../../base/errors';
import { isRecord } from '../../base/json';
import { messageOf } from '../../base/wording';
import { NewerFormat } from '../../run/log/versions';
import type { RunState } from '../../run/state/state';
import type { RunEvent } from '../../searches/events';
import { apply, fold } from '../../searches/fold';
import { linesOf, type Line } from './lines';
import { creationFrom, eventFrom } from './records';

const MB = 1024 * 1024;
export const LOG_BYTES = 500 * MB;

/** Nothing can be opened from the file. */
export class LogRefused extends Error {}

export interface LogReading {
  /** At least the run's creation. With damage, the events before it. */
  readonly events: RunEvent[];
  /** Their fold, which checking them has already paid for. */
  readonly state: RunState;
  /** Says that a half-written last line was dropped. */
  readonly notice: string | null;
  /** The message is a sentence about the line, which it does not number. */
  readonly damage: { readonly line: number; readonly message: string } | null;
  /** The length of the file's start that holds `events`. */
  readonly intactBytes: number;
}

/** Some readers end a line at these characters, so they are escaped. */
const LINE_SEPARATORS = /[\x85\u2028\u2029]/g;

export function logLine(event: RunEvent): string {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(event).replace(LINE_SEPARATORS, escape)}\n`;
}

/** Tells a log of any version from a problem file or a table, by its first kilobyte. */
export function looksLikeLog(start: Uint8Array): boolean {
  const text = new TextDecoder(encodingOf(start)).decode(start.subarray(0, 1024));
  return /^\s*\{[^{\n]*"type"\s*:\s*"run-created"/.test(text);
}

export function readLog(bytes: Uint8Array): LogReading {
  if (bytes.length > LOG_BYTES)
    throw new LogRefused(`The log is larger than the limit of ${LOG_BYTES / MB} MB.`);
  const lines = linesOf(bytes);
  const first = lines.next().value;
  if (!first) throw new LogRefused('The file is empty, so it holds no run.');
  const events: RunEvent[] = [creationIn(first, looksLikeLog(bytes))];
  const draft = fold(events);
  let intactBytes = first.end;

  for (const line of lines) {
    const record = recordIn(line);
    if (record === undefined && looksCut(line) && lines.next().done) {
      const notice = `The last line (${line.number}) was only half written, and is dropped.`;
      return { events, state: draft, notice, damage: null, intactBytes };
    }
    try {
      if (record === undefined) throw new Error(unreadable(line));
      const event = eventFrom(record, draft);
      apply(draft, event);
      events.push(event);
    } catch (error) {
      // A later version has continued this log, and what it wrote must not be taken for damage.
      if (error instanceof NewerFormat) throw new LogRefused(error.message);
      const damage = { line: line.number, message: messageOf(error) };
      // The draft may hold part of the event that failed.
      return { events, state: fold(events), notice: null, damage, intactBytes };
    }
    intactBytes = line.end;
  }
  return { events, state: draft, notice: null, damage: null, intactBytes };
}

function creationIn(line: Line, resemblesLog: boolean): RunEvent {
  const record = recordIn(line);
  if (record === undefined && resemblesLog && line.text?.includes('}\r{'))
    throw new LogRefused("The log's lines end with a carriage return alone. Save it with LF or CRLF.");
  const created = isRecord(record) && record.type === 'run-created';
  if (!created && !resemblesLog)
    throw new LogRefused('The file is not a run log: it does not start with a "run-created" event.');
  try {
    if (record === undefined)
      throw new Error(looksCut(line) ? 'It was only half written.' : unreadable(line));
    return creationFrom(record);
  } catch (error) {
    if (error instanceof NewerFormat) throw new LogRefused(error.message);
    throw new LogRefused(`Line ${line.number}, which holds the problem, is damaged. ${messageOf(error)}`);
  }
}

/** Undefined if the line is not JSON. */
function recordIn({ text }: Line): unknown {
  return ignoringErrors((): unknown => JSON.parse(text ?? ''));
}

/** An editor may have added a line break to a line that was cut. */
function looksCut({ text, terminated }: Line): boolean {
  return !terminated || (text !== null && !text.endsWith('}'));
}

function unreadable({ text }: Line): string {
  return text === null ? 'It holds bytes that are not text.' : 'It is not valid JSON.';
}
