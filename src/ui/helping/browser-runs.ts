import { create } from 'zustand';
import {
  ComparisonRuns,
  differingSetting,
  otherMaker,
  type PlannedRun,
} from '../../analysis/comparison/runs';
import { messageOf } from '../../base/wording';
import { usesModel, type ProposerName } from '../../run/settings/proposers';
import type { Settings } from '../../run/settings/settings';
import { importedCount } from '../../run/state/generations';
import type { RunState } from '../../run/state/state';
import { fold } from '../../searches/fold';
import { readEvents } from '../../storage/browser-log';
import { findRun, restoreRun } from '../../storage/runs';
import { inWorker } from '../../worker/spawn-engine';
import { modelsNow } from '../connection/models';
import { mayEvaluate } from '../consent/may-evaluate';
import { trialsOf } from '../import/past-trials';
import { pauseRun, runToRest } from '../session/commands';

async function storedState(id: string): Promise<RunState | null> {
  const events = await readEvents(id);
  return events.length > 0 ? fold(events) : null;
}

/**
 * The runs of a comparison are ordinary runs, whose ids say where they belong. One that was made with other
 * settings or another model is left as it is, and the next id is tried.
 */
async function locate(
  base: RunState,
  settings: Settings,
  model: string | undefined,
): Promise<{ id: string; state: RunState | null }> {
  const { proposer, seed } = settings;
  const fits = (state: RunState): boolean => !otherMaker(state, { proposer, model });
  // The run that is asked about is the first of its proposer, so its evaluations are not paid for again.
  if (proposer === base.settings.proposer && seed === base.settings.seed && fits(base))
    return { id: base.id, state: base };
  for (let variant = 0; ; variant++) {
    const id = `${base.id.slice(0, 32)}-${proposer}-${seed}${variant > 0 ? `-${variant}` : ''}`;
    const state = await storedState(id).catch(() => null);
    if (!state || (!differingSetting(state.settings, settings) && fits(state))) return { id, state };
  }
}

/** What the person chose for a comparison. */
export interface ComparisonRequest {
  readonly against: ProposerName;
  readonly seeds: number;
  /** The name of the model that its runs call, if they call one. */
  readonly model: string | undefined;
  /** The ceilings of each run, where they differ from those of the run that is asked about. */
  readonly ceilings: Partial<Settings>;
}

export function openComparison(
  base: RunState,
  { against, seeds, model, ceilings }: ComparisonRequest,
): Promise<ComparisonRuns> {
  const plan = {
    problem: base.problem,
    base: { ...base.settings, ...ceilings, budget: base.evaluations },
    against,
    seeds,
  };
  return ComparisonRuns.open(plan, async (settings) => (await locate(base, settings, model)).state);
}

interface ComparisonStatus {
  /** The run that is going, with its position among the planned ones. */
  readonly current?: { readonly id: string; readonly index: number; readonly pause: () => void };
  readonly error?: string;
}

/** The status of each comparison, by the id of the run that is asked about. */
export const useComparisons = create<Readonly<Record<string, ComparisonStatus>>>(() => ({}));

/** Makes the remaining runs. It goes on while other pages are shown. */
export async function runComparison(base: RunState, name: string, request: ComparisonRequest): Promise<void> {
  if (!(await mayEvaluate(base.problem))) return;
  const runs = await openComparison(base, request);
  const report = (status: ComparisonStatus): void => useComparisons.setState({ [base.id]: status });
  const nameOf = ({ proposer, seed }: Settings): string => `${name} · ${proposer}, random seed ${seed}`;
  const imported = { ...base, candidates: base.candidates.slice(0, importedCount(base)) };
  const trials = imported.candidates.length > 0 ? { source: name, trials: trialsOf(imported) } : undefined;
  const paused = new AbortController();
  const drive = async (run: PlannedRun): Promise<RunState | null> => {
    const { settings } = run;
    if (usesModel(settings.proposer) && modelsNow().connection?.model !== request.model)
      throw new Error(
        `The comparison of ${request.model} has stopped, since that model is no longer connected.`,
      );
    const { id } = await locate(base, settings, request.model);
    const pause = (): void => {
      paused.abort();
      report({});
      pauseRun(id);
    };
    paused.signal.throwIfAborted();
    report({ current: { id, index: runs.planned.indexOf(run), pause } });
    if (await findRun(id)) await restoreRun(id);
    else
      await inWorker((engine) =>
        engine.create(base.problem, settings, trials, { id, name: nameOf(settings) }),
      );
    paused.signal.throwIfAborted();
    await runToRest(id, settings);
    return storedState(id);
  };
  const error = await runs
    .finish(drive)
    .then(
      (short) => short && `${nameOf(short.settings)} stopped short. ${short.state?.stop?.message ?? ''}`,
      messageOf,
    );
  if (!paused.signal.aborted) report({ error: error ?? undefined });
}
