import { create } from 'zustand';
import { hasSpentBudget } from '../../analysis/comparison';
import { runsToCompare } from '../../analysis/comparison-plan';
import { messageOf } from '../../base/wording';
import type { ProposerName } from '../../run/settings/proposers';
import type { Settings } from '../../run/settings/settings';
import { importedCount } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { fold } from '../../searches/fold';
import { readEvents } from '../../storage/browser-log';
import { findRun, restoreRun } from '../../storage/runs';
import { inWorker } from '../../worker/spawn-engine';
import { mayEvaluate } from '../consent/store';
import { trialsOf } from '../import/past-trials';
import { pauseRun, runToRest } from '../session/commands';

/** One run of a comparison. It is an ordinary run in the library, whose id says where it belongs. */
export interface Heat {
  readonly id: string;
  readonly settings: Settings;
}

/** The run itself is the first of its side, so its evaluations are not paid for again. */
export function heatsFor(base: RunState, against: ProposerName, seeds: number): Heat[] {
  return runsToCompare({ ...base.settings, budget: base.evaluations }, against, seeds).map(
    (settings, index) => ({
      id: index === 0 ? base.id : `${base.id.slice(0, 32)}-${settings.proposer}-${settings.seed}`,
      settings,
    }),
  );
}

export async function storedState(id: string): Promise<RunState | null> {
  const events = await readEvents(id);
  return events.length > 0 ? fold(events) : null;
}

interface Progress {
  /** The heat that is running. */
  readonly current: string | null;
  readonly error: string | null;
}

/** By the id of the run that is asked about. */
export const useHeats = create<Readonly<Record<string, Progress>>>(() => ({}));

/** Makes the runs one after another, since an evaluator may time things. It goes on while other pages are shown. */
export async function runHeats(base: RunState, name: string, heats: readonly Heat[]): Promise<void> {
  const report = (current: string | null, error: string | null = null): void =>
    useHeats.setState({ [base.id]: { current, error } });
  if (!(await mayEvaluate(base.problem))) return;
  const imported = { ...base, candidates: base.candidates.slice(0, importedCount(base)) };
  const trials = imported.candidates.length > 0 ? { source: name, trials: trialsOf(imported) } : undefined;
  try {
    for (const { id, settings } of heats) {
      report(id);
      const place = { id, name: `${name} · ${settings.proposer}, seed ${settings.seed}` };
      if (await findRun(id)) await restoreRun(id);
      else await inWorker((engine) => engine.create(base.problem, settings, trials, place));
      if (useHeats.getState()[base.id]?.current !== id) return;
      await runToRest(id, settings);
      const state = await storedState(id);
      if (useHeats.getState()[base.id]?.current !== id) return;
      if (!state || !hasSpentBudget(state, settings.budget ?? 0))
        throw new Error(`${place.name} stopped short. ${state?.stop?.message ?? ''}`);
    }
    report(null);
  } catch (error) {
    report(null, messageOf(error));
  }
}

export function pauseHeats(id: string): void {
  const current = useHeats.getState()[id]?.current;
  useHeats.setState({ [id]: { current: null, error: null } });
  if (current) pauseRun(current);
}
