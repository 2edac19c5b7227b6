import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { canonicalKey, own } from '../../../base/json';
import { TRY_PREFIX, type Job, type OpenEvaluator } from '../../../evaluators/evaluator';
import { relayedTo } from '../../../evaluators/report';
import type { Problem } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import type { Report } from '../../../run/steps/state';
import { measureChecked } from '../../measure-checked';

const ANSWER_WITHIN_MS = 2000;
/** How long a finished job is remembered. Later, its outcome is read from its artifacts or from the queue. */
const KEPT_MS = 60_000;
/** A page asks about its jobs at least every `ANSWER_WITHIN_MS`, so after this long it has gone. */
const ABANDONED_MS = 2 * ANSWER_WITHIN_MS;

interface ServedJob {
  readonly config: string;
  readonly controller: AbortController;
  /** Aborts when the run stops the job early. */
  readonly stopping: AbortController;
  readonly reports: Report[];
  readonly outcome: Promise<Outcome>;
  readonly ended: Promise<void>;
  /** Ends a try that no page waits for. A reload forgets a try, and its slot must not keep a run waiting. */
  readonly abandon: NodeJS.Timeout | undefined;
  finished: boolean;
}

/** The evaluations that pages have asked for. A run's goes on whether or not a page still waits for it. */
export class ServedJobs {
  private readonly jobs = new Map<string, ServedJob>();
  /** Emits the id of each job that reports. */
  private readonly reported = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly problem: Problem,
    private readonly parts: OpenEvaluator,
  ) {}

  /** Begins the job unless it is running. Null means that it has not finished yet. */
  async outcomeOf(job: Job): Promise<Outcome | null> {
    const config = canonicalKey(job.config);
    const running = this.jobs.get(job.id) ?? this.begin(job, config);
    running.abandon?.refresh();
    if (!running.finished) return null;
    this.jobs.delete(job.id);
    return running.config === config && !running.controller.signal.aborted ? running.outcome : null;
  }

  /** The same for a job in steps, with its reports after those that the page has. */
  async progressOf(job: Job, known: number): Promise<{ reports: Report[]; outcome: Outcome | null }> {
    const running = this.jobs.get(job.id);
    const isCurrent = running?.config === canonicalKey(job.config) && !running.controller.signal.aborted;
    const reports = isCurrent ? running.reports.slice(known) : [];
    return { reports, outcome: await this.outcomeOf(job) };
  }

  /**
   * Waits a short while for one of these jobs to end, and gives those that have ended or are unknown. A job that has
   * more reports than are `known` of it is given too.
   */
  async ended(ids: readonly string[], known: Readonly<Record<string, unknown>>): Promise<string[]> {
    const hasNews = (id: string): boolean =>
      (this.jobs.get(id)?.reports.length ?? 0) > Number(own(known, id) ?? Infinity);
    for (const id of ids) this.jobs.get(id)?.abandon?.refresh();
    const waiting = new AbortController();
    setMaxListeners(0, waiting.signal);
    await Promise.race([
      ...ids.map((id) =>
        hasNews(id) ? Promise.resolve() : once(this.reported, `job ${id}`, { signal: waiting.signal }),
      ),
      ...ids.map((id) => this.jobs.get(id)?.ended ?? Promise.resolve()),
      sleep(ANSWER_WITHIN_MS, null, { ref: false }),
    ]);
    waiting.abort();
    return ids.filter((id) => hasNews(id) || (this.jobs.get(id)?.finished ?? true));
  }

  /** Unlike a pause, an early stop also reaches the worker of a queue. */
  async cancel(id: string, early: boolean): Promise<void> {
    const running = this.jobs.get(id);
    if (early) running?.stopping.abort();
    running?.controller.abort();
    await running?.ended;
  }

  private begin(job: Job, config: string): ServedJob {
    const controller = new AbortController();
    const stopping = new AbortController();
    const reports: Report[] = [];
    const keep = (report: Report): void => {
      reports.push(report);
      this.reported.emit(`job ${job.id}`);
    };
    const reporting = this.problem.steps ? relayedTo(keep, this.problem, stopping.signal) : undefined;
    const outcome = measureChecked(this.problem, this.parts, { ...job, reporting }, controller.signal);
    const end = (): void => {
      running.finished = true;
      setTimeout(() => this.jobs.get(job.id) === running && this.jobs.delete(job.id), KEPT_MS).unref();
    };
    const running: ServedJob = {
      config,
      controller,
      stopping,
      reports,
      outcome,
      ended: outcome.then(end, end),
      abandon: job.id.startsWith(TRY_PREFIX)
        ? setTimeout(() => running.finished || controller.abort(), ABANDONED_MS).unref()
        : undefined,
      finished: false,
    };
    this.jobs.set(job.id, running);
    return running;
  }
}
