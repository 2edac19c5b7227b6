import { newId } from '../base/id';
import { RunRefused } from '../engine/refusal';
import { openMeasurements } from '../run/candidate';
import { stopFor } from '../run/limits/stop';
import type { Recordable } from '../run/log/events';
import { stamped } from '../run/log/journal';
import { settingsWith } from '../run/settings/settings';
import { pendingIn } from '../run/state/candidates';
import type { RunEvent } from './events';
import { apply, fold } from './fold';
import { objectionToSteering } from './run';
import { searchFor, type SearchEvent } from './table';

/**
 * The log of a new run that begins where a generation ended, with the steering that is in force now. It has a new
 * seed, or it would buy the same results again.
 */
export function forkOf(events: readonly RunEvent[], generation: number, time: number): RunEvent[] {
  const [first] = events;
  const source = fold(events);
  const finished = events.findIndex(
    (event) => event.type === 'generation-finished' && event.generation === generation,
  );
  // A generation that a revision ended is forked as it was just before.
  const end =
    finished >= 0
      ? finished
      : (source.revisions.find((one) => one.generation === generation)?.before.seq ?? -1);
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
  const fork = fold(kept);
  const record = (body: Recordable<SearchEvent> | null): void => {
    for (const event of stamped(body ? [body] : [], kept.length, time)) {
      kept.push(event);
      apply(fork, event);
    }
  };
  record({ type: 'run-forked', of: first.id, generation, seed: settingsWith({}).seed });
  // A start keeps the time since the generation ended from being counted as spent.
  record({ type: 'run-started' });
  record({ type: 'run-stopped', ...stopFor('paused', `Forked after generation ${generation}.`) });
  const search = searchFor(fork.problem);
  for (const steering of search.steeringsToFork(source, fork))
    if (objectionToSteering(fork, steering) === null) record(search.steer(fork, steering));
  return kept;
}
