import { logLine } from '../../formats/log';
import { holdMirror } from '../session/mirrors';
import { download, fileStem } from './download';

export async function downloadLog(id: string, name: string): Promise<void> {
  const { mirror, release } = holdMirror(id);
  const events = await mirror.events().finally(release);
  download(`${fileStem(name)}.jsonl`, events.map(logLine));
}
