import { thinned } from '../numeric/thinned';
import { boundsOf } from '../pareto/dominance';
import type { StopReason } from '../run/limits/stop';
import type { RunState } from '../run/state/state';
import { usageOf } from '../run/usage';
import { lastModel } from '../searches/calls';

/** What the library shows of a run without reading its log. */
export interface RunSummary {
  readonly seq: number;
  readonly updatedAt: number;
  readonly problem: string;
  /** The model's name, or the proposer's. */
  readonly proposer: string;
  readonly status: RunState['status'];
  readonly stopReason: StopReason | null;
  /** What the stop says. Absent from summaries that an earlier version wrote. */
  readonly stopMessage?: string;
  readonly evaluations: number;
  /** Absent from the summaries of a database of version 1. */
  readonly imported?: number;
  readonly budget: number | null;
  readonly calls: number;
  readonly costUsd: number | null;
  readonly costEstimated: boolean;
  readonly frontSize: number;
  /** Members of the front in its first two objectives, from 0 at the lowest value to 1 at the highest. */
  readonly thumbnail: readonly (readonly [number, number])[];
}

const THUMBNAIL_POINTS = 40;

export function summaryOf(state: RunState): RunSummary {
  const { seq, time, problem, settings, status, stop, evaluations, front } = state;
  const { calls, costUsd, costEstimated } = usageOf(state.calls);
  const points = thinned(front, THUMBNAIL_POINTS).map(({ objectives }) =>
    problem.objectives.map(({ name }) => objectives[name] ?? 0),
  );
  const { low, high } = boundsOf(points);
  const share = (point: readonly number[], axis: number): number => {
    const range = (high[axis] ?? 0) - (low[axis] ?? 0);
    return range > 0 ? ((point[axis] ?? 0) - (low[axis] ?? 0)) / range : 0.5;
  };
  return {
    ...{ seq, updatedAt: time, status, evaluations, calls, costUsd, costEstimated },
    problem: problem.name,
    proposer: lastModel(state) ?? settings.proposer,
    stopReason: stop?.reason ?? null,
    stopMessage: stop?.message,
    imported: state.candidates.reduce((sum, { importedResults }) => sum + importedResults, 0),
    budget: settings.budget,
    frontSize: front.length,
    thumbnail: points.map((point) => [share(point, 0), share(point, 1)]),
  };
}
