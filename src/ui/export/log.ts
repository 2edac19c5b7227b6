import { logLine } from '../../formats/log/read';
import { sharedLog } from '../../formats/log/share';
import type { RunEvent } from '../../searches/events';
import { holdLiveRun } from '../session/open-runs';
import { download, fileStem } from './download';

export type Redact = (events: RunEvent[]) => Promise<readonly RunEvent[]>;

export async function downloadLog(id: string, name: string, redact?: Redact): Promise<void> {
  const { liveRun, release } = holdLiveRun(id);
  const events = await liveRun.events().finally(release);
  const shared = redact ? await redact(events) : sharedLog(events);
  download(`${fileStem(name)}${redact ? '-redacted' : ''}.jsonl`, shared.map(logLine));
}
