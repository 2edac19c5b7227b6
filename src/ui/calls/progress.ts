import type { CallProgress } from '../../models/progress';
import { formatDuration } from '../controls/format';

export const PHASE_NAMES: Readonly<Record<CallProgress['phase'], string>> = {
  waiting: 'Waiting',
  thinking: 'Thinking',
  writing: 'Writing',
};

/** A time that is still running is shown in whole seconds, since tenths would flicker. */
export function formatElapsed(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return seconds < 60 ? `${seconds} s` : formatDuration(seconds * 1000);
}
