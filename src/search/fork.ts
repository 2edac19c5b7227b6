import type { RunEvent } from '../run/events';
import { newRunId } from '../run/id';
import { settingsWith } from '../run/settings';
import { stopFor } from '../run/stop';
import { RunRefused } from './commands';

/** The log of a new run that begins where a generation ended. It has a new seed, or it would buy the same results again. */
export function forkOf(events: readonly RunEvent[], generation: number, time: number): RunEvent[] {
  const [first] = events;
  const end = events.findIndex(
    (event) => event.type === 'generation-finished' && event.generation === generation,
  );
  if (first?.type !== 'run-created' || end < 0)
    throw new RunRefused(`Generation ${generation} has not ended, so the run can't be forked there.`);
  return [
    { ...first, id: newRunId() },
    ...events.slice(1, end + 1),
    { seq: end + 1, time, type: 'run-forked', of: first.id, generation, seed: settingsWith({}).seed },
    {
      seq: end + 2,
      time,
      type: 'run-stopped',
      ...stopFor('paused', `Forked after generation ${generation}.`),
    },
  ];
}
