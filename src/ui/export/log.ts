import { logLine } from '../../formats/log/read';
import { holdLiveRun } from '../session/open-runs';
import { download, fileStem } from './download';

export async function downloadLog(id: string, name: string, redacted = false): Promise<void> {
  const { mirror, release } = holdLiveRun(id);
  const events = await mirror.events().finally(release);
  const shared = redacted ? (await import('../../formats/prompt/redact')).redactedLog(events) : events;
  download(`${fileStem(name)}${redacted ? '-redacted' : ''}.jsonl`, shared.map(logLine));
}
