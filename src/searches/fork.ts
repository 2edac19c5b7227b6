import { newId } from '../base/id';
import { RunRefused } from '../engine/refusal';
import { openMeasurements } from '../run/candidate';
import { stopFor } from '../run/limits/stop';
import type { Recordable } from '../run/log/events';
import { stamped } from '../run/log/journal';
import { settingsWith } from '../run/settings/settings';
import { pendingIn } from '../run/state/candidates';
import type { RunEvent } from './events';
import { fold } from './fold';

/** The log of a new run that begins where a generation ended. It has a new seed, or it would buy the same results again. */
export function forkOf(events: readonly RunEvent[], generation: number, time: number): RunEvent[] {
  const [first] = events;
  const finished = events.findIndex(
    (event) => event.type === 'generation-finished' && event.generation === generation,
  );
  // A generation that a revision ended is forked as it was just before.
  const end =
    finished >= 0
      ? finished
      : (fold(events).revisions.find((one) => one.generation === generation)?.before.seq ?? -1);
  if (first?.type !== 'run-created' || end < 0)
    throw new RunRefused(`Generation ${generation} has not ended, so the run can't be forked there.`);
  const kept: RunEvent[] = [{ ...first, id: newId() }, ...events.slice(1, end + 1)];
  // In an asynchronous run, some of their results came later.
  const open = new Set(
    pendingIn(fold(kept)).flatMap((one) => openMeasurements(one).map((index) => `${one.id} ${index}`)),
  );
  for (const event of open.size > 0 ? events.slice(end + 1) : []) {
    if (event.type === 'step-reported' && open.has(`${event.candidate} ${event.measurement}`))
      kept.push({ ...event, seq: kept.length });
    if (event.type === 'evaluation-finished' && open.delete(`${event.candidate} ${event.measurement}`))
      kept.push({ ...event, seq: kept.length });
  }
  const ending: Recordable[] = [
    { type: 'run-forked', of: first.id, generation, seed: settingsWith({}).seed },
    // A start keeps the time since the generation ended from being counted as spent.
    { type: 'run-started' },
    { type: 'run-stopped', ...stopFor('paused', `Forked after generation ${generation}.`) },
  ];
  return [...kept, ...stamped(ending, kept.length, time)];
}
