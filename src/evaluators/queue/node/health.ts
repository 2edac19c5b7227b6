import type { Outcome } from '../../../run/candidate';
import { maskNumbers } from '../../../run/causes';
import type { WorkerStatus } from '../status';

const FAILURES_BEFORE_REST = 3;
const FIRST_REST_MS = 30_000;

/**
 * A worker's results so far. A broken machine fails jobs faster than sound ones finish them, and would spend the
 * whole budget. So one that has only ever failed, in one way, rests while others do better.
 */
export class WorkerHealth {
  valid = 0;
  private failures = 0;
  private rests = 0;
  private readonly causes = new Set<string>();
  /** The jobs that other workers had at the first failure. If one still runs, it at least does not fail at once. */
  private jobsAtFirstFailure: readonly string[] = [];

  /** Notes a result, and gives how long to rest now. `others` gives the problem's other workers. */
  async restAfter(outcome: Outcome, others: () => Promise<readonly WorkerStatus[]>): Promise<number> {
    if (outcome.status === 'valid') this.valid += 1;
    if (outcome.status === 'valid' || this.valid > 0 || this.causes.size > 1) return 0;
    this.causes.add(maskNumbers(outcome.failure.message));
    const workers = await others();
    const jobs = workers.flatMap((worker) => worker.jobs.map(({ id }) => id));
    if (++this.failures === 1) this.jobsAtFirstFailure = jobs;
    const othersDoBetter =
      workers.some(({ valid }) => valid > 0) || jobs.some((id) => this.jobsAtFirstFailure.includes(id));
    return this.failures >= FAILURES_BEFORE_REST && this.causes.size === 1 && othersDoBetter
      ? FIRST_REST_MS * 2 ** this.rests++
      : 0;
  }
}
