import { logLine, readLog } from '../formats/log/read';
import type { Log } from '../run/log/journal';
import type { RunState } from '../run/state/state';
import type { RunEvent } from '../searches/events';

/** A log that hands each new line to the caller's `save`. */
export function savingLog(save?: (line: string) => unknown): Log<RunEvent> {
  let saved = -1;
  return {
    // After a failure the journal offers its unsaved events again, and some of them may have been taken.
    async append(events) {
      for (const event of events) {
        if (save && event.seq > saved) await save(logLine(event));
        saved = Math.max(saved, event.seq);
      }
    },
  };
}

/** The run in the saved lines. Throws if a line is damaged, because lines appended after it could not be read. */
export function savedRun(text: string): { events: readonly RunEvent[]; state: RunState } {
  const { events, state, notice, damage } = readLog(new TextEncoder().encode(text));
  const fault = damage
    ? `Line ${damage.line} is damaged.`
    : (notice ?? (text.endsWith('\n') ? null : 'Its last line has no line break.'));
  if (fault)
    throw new Error(
      `options.resume can't be continued as it is. ${fault} Mend or remove that line and all after it.`,
    );
  return { events, state };
}
