import { z } from 'zod';
import { isPending, type Candidate } from '../candidate';

/** What an evaluation had measured after one of its steps. */
export const reportSchema = z.object({ step: z.int().min(1), values: z.record(z.string(), z.number()) });
export type Report = Readonly<z.infer<typeof reportSchema>>;

/** The reports of one measurement, by ascending step. A number that a report left out has its value from the one before. */
export interface Curve {
  readonly measurement: number;
  readonly reports: readonly Report[];
}

export interface StepState {
  /** The curve of each candidate that has reported. Repeats of a valid measurement do not replace it. */
  readonly curves: ReadonlyMap<number, Curve>;
  /** The candidates whose evaluation a person has asked to stop, until it has ended. */
  readonly stopRequests: ReadonlySet<number>;
}

export const NO_STEPS: StepState = { curves: new Map(), stopRequests: new Set() };

export function reportsOf({ curves }: StepState, id: number): readonly Report[] {
  return curves.get(id)?.reports ?? [];
}

/** Whether the candidate waits for a result and has no measurement that a stop would throw away. */
export function isStoppable(candidate: Candidate): boolean {
  const { sameAs, measurements } = candidate;
  return (
    isPending(candidate) && sameAs === null && measurements.every((one) => !one || one.status === 'stopped')
  );
}
