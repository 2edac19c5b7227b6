import { setTimeout as sleep } from 'node:timers/promises';
import { canonicalKey } from '../../../base/json';
import type { Job, OpenEvaluator } from '../../../evaluators/evaluator';
import type { Problem } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import { measureChecked } from '../../measure-checked';

const ANSWER_WITHIN_MS = 2000;
/** How long a finished job is remembered. Later, its outcome is read from its artifacts or from the queue. */
const KEPT_MS = 60_000;

interface ServedJob {
  readonly config: string;
  readonly controller: AbortController;
  readonly outcome: Promise<Outcome>;
  readonly ended: Promise<void>;
  finished: boolean;
}

/** The evaluations that pages have asked for. Each goes on whether or not a page still waits for it. */
export class ServedJobs {
  private readonly jobs = new Map<string, ServedJob>();

  constructor(
    private readonly problem: Problem,
    private readonly parts: OpenEvaluator,
  ) {}

  /** Begins the job unless it is running. Null means that it has not finished yet. */
  async outcomeOf(job: Job): Promise<Outcome | null> {
    const config = canonicalKey(job.config);
    const running = this.jobs.get(job.id) ?? this.begin(job, config);
    if (!running.finished) return null;
    this.jobs.delete(job.id);
    return running.config === config && !running.controller.signal.aborted ? running.outcome : null;
  }

  /** Waits a short while for one of these jobs to end, and gives those that have ended or are unknown. */
  async ended(ids: readonly string[]): Promise<string[]> {
    await Promise.race([
      ...ids.map((id) => this.jobs.get(id)?.ended ?? Promise.resolve()),
      sleep(ANSWER_WITHIN_MS, null, { ref: false }),
    ]);
    return ids.filter((id) => this.jobs.get(id)?.finished ?? true);
  }

  async cancel(id: string): Promise<void> {
    const running = this.jobs.get(id);
    running?.controller.abort();
    await running?.ended;
  }

  private begin(job: Job, config: string): ServedJob {
    const controller = new AbortController();
    const outcome = measureChecked(this.problem, this.parts, job, controller.signal);
    const end = (): void => {
      running.finished = true;
      setTimeout(() => this.jobs.get(job.id) === running && this.jobs.delete(job.id), KEPT_MS).unref();
    };
    const running: ServedJob = {
      config,
      controller,
      outcome,
      ended: outcome.then(end, end),
      finished: false,
    };
    this.jobs.set(job.id, running);
    return running;
  }
}
