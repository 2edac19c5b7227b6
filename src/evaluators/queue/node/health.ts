import type { Outcome } from '../../../run/candidate';
import { maskNumbers } from '../../../run/causes';
import type { WorkerStatus } from '../status';

const SUSPICIOUS = 3;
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
  /** What the others were measuring at the first failure. */
  private rivalJobs: readonly string[] = [];

  /** Notes a result, and gives how long to rest now. `others` gives the problem's other workers. */
  async restAfter(outcome: Outcome, others: () => Promise<readonly WorkerStatus[]>): Promise<number> {
    if (outcome.status === 'valid') this.valid += 1;
    if (outcome.status === 'valid' || this.valid > 0 || this.causes.size > 1) return 0;
    this.causes.add(maskNumbers(outcome.failure.message));
    const rivals = await others();
    const jobs = rivals.flatMap((rival) => rival.jobs.map(({ id }) => id));
    if (++this.failures === 1) this.rivalJobs = jobs;
    const outdone = rivals.some(({ valid }) => valid > 0) || jobs.some((id) => this.rivalJobs.includes(id));
    return this.failures >= SUSPICIOUS && this.causes.size === 1 && outdone
      ? FIRST_REST_MS * 2 ** this.rests++
      : 0;
  }
}
