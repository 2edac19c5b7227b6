import { memoise } from '../../base/memoise';
import { attemptTable } from '../../formats/table/table';
import { readSheet } from '../../formats/trials/read';
import { hasNumbers, validOutcomes, type Trial, type Trials } from '../../run/candidate';
import type { RunState } from '../../run/state/state';
import type { TableSource } from './source';

/** What a new run starts from: a table, or trials that have been read already. */
export type PastTrials = TableSource | Trials;

export const sheetOf = memoise(({ input, options }: TableSource) =>
  attemptTable(() => readSheet(input, options)),
);

/** Returns what a run has measured, for another run to start from. Each measurement is a trial, and no estimate is. */
export function trialsOf({ candidates }: RunState): Trial[] {
  return candidates.flatMap((candidate): Trial | Trial[] => {
    const trial = { config: candidate.config, place: `candidate ${candidate.id}` };
    const feedback = candidate.feedback ?? undefined;
    if (hasNumbers(candidate) && !candidate.point.some(Number.isNaN)) {
      const { measurements } = candidates[(candidate.sameAs ?? candidate.id) - 1] ?? candidate;
      // Only an outdated candidate's own values are in the units of the run's present set-up.
      const results = candidate.outdated ? [candidate] : validOutcomes(measurements);
      // A repeat from before an objective was added has no value for it.
      const whole = results.filter(
        ({ objectives }) => Object.keys(objectives).length === candidate.point.length,
      );
      return whole.map(({ objectives, metrics }) => ({
        ...trial,
        outcome: { status: 'valid', objectives, metrics, feedback },
      }));
    }
    // A config that was refused unmeasured is left out, since the other run's constraints may allow it.
    if (candidate.status !== 'failed' || candidate.measurements.length === 0) return [];
    return { ...trial, outcome: { status: 'failed', failure: candidate.failure, feedback } };
  });
}
