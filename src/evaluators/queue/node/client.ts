import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import type { Problem } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import { EvaluatorUnavailable, jobKey, type Job } from '../../evaluator';
import { failed } from '../../result';
import { fingerprintOf } from '../fingerprint';
import { describeQueue, type QueueStatus } from '../status';
import { HEARTBEAT_MS, PREFIX, QueueStore } from './store';

/** After a restart of the server, a worker needs a moment to say that it still has a job. */
const GRACE_MS = 4 * HEARTBEAT_MS;
const GOODBYE_MS = 2000;

interface Awaited {
  readonly job: Job;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
  /** When the server or a worker was last known to have it. */
  seenAt: number;
}

/** The run's end of the queue: it posts each job once, and sees it through to one result. */
export class Dispatcher {
  crew: QueueStatus;
  private readonly awaited = new Map<string, Awaited>();
  private readonly queue: Queue;
  private readonly closing = new AbortController();
  private readonly withdrawals = new Set<Promise<unknown>>();
  private lookedAt = Date.now();

  private constructor(
    private readonly board: QueueStore,
    private readonly fingerprint: string,
    private readonly report: (line: string) => void,
  ) {
    this.crew = { fingerprint, connected: true, workers: [] };
    this.queue = new Queue(fingerprint, {
      connection: board.redis,
      prefix: PREFIX,
      defaultJobOptions: { removeOnComplete: true },
      streams: { events: { maxLen: 100 } },
    });
    this.queue.on('error', () => undefined);
  }

  static async open(url: URL, problem: Problem, report: (line: string) => void): Promise<Dispatcher> {
    const board = await QueueStore.open(url);
    const dispatcher = new Dispatcher(board, fingerprintOf(problem), report);
    try {
      await board.onResult(
        dispatcher.fingerprint,
        (id) => void dispatcher.collect([id]).catch(() => undefined),
      );
      dispatcher.crew = { ...dispatcher.crew, workers: await board.workers() };
    } catch (error) {
      await dispatcher.close();
      throw error;
    }
    report(describeQueue(dispatcher.crew));
    void dispatcher.watch();
    return dispatcher;
  }

  /** An abort takes back a job that waits. One that has begun goes on, and its result is there when it is asked for again. */
  async evaluate(job: Job, shared: AbortSignal): Promise<Outcome> {
    const signal = AbortSignal.any([shared, this.closing.signal]);
    signal.throwIfAborted();
    const id = jobKey(job);
    try {
      return await new Promise<Outcome>((resolve, reject) => {
        this.awaited.set(id, { job, resolve, reject, seenAt: Date.now() });
        signal.addEventListener('abort', () => reject(signal.reason as Error));
        this.collect([id])
          .then(() => this.post(id))
          .catch((error: unknown) => this.refuse(id, error));
      });
    } finally {
      this.awaited.delete(id);
      if (signal.aborted) {
        const withdrawal = this.queue.remove(id).catch(() => undefined);
        this.withdrawals.add(withdrawal);
        void withdrawal.then(() => this.withdrawals.delete(withdrawal));
      }
    }
  }

  async close(): Promise<void> {
    this.closing.abort(new EvaluatorUnavailable('The evaluator is closed.'));
    await sleep(0);
    await Promise.race([
      Promise.all(this.withdrawals).then(() => this.queue.close()),
      sleep(GOODBYE_MS, null, { ref: false }),
    ]);
    this.board.close();
  }

  /** BullMQ ignores a job whose id it has already. */
  private async post(id: string): Promise<void> {
    const { job } = this.awaited.get(id) ?? {};
    if (!job || this.isWithWorker(id)) return;
    const { config, row, output, seed } = job;
    await this.queue.add(
      'evaluate',
      { fingerprint: this.fingerprint, job: { id: job.id, config, row, output, seed } },
      { jobId: id },
    );
  }

  private async collect(ids: readonly string[]): Promise<void> {
    const outcomes = await this.board.results(this.fingerprint, ids);
    for (const [index, id] of ids.entries()) {
      const outcome = outcomes[index];
      if (!outcome) continue;
      this.awaited.get(id)?.resolve(outcome);
      this.awaited.delete(id);
    }
  }

  /** A command that was cut off is made up for by the next look. One that the server refuses would be refused again. */
  private refuse(id: string, error: unknown): void {
    if (error instanceof Error && error.name === 'ReplyError' && !error.message.startsWith('LOADING'))
      this.awaited
        .get(id)
        ?.reject(new EvaluatorUnavailable(`The queue server refuses a job: ${error.message}`));
  }

  private isWithWorker(id: string): boolean {
    return this.crew.workers.some(({ jobs }) => jobs.some((job) => job.id === id));
  }

  private async watch(): Promise<void> {
    const { signal } = this.closing;
    let looking: Promise<void> | null = null;
    while (await sleep(HEARTBEAT_MS, true, { signal }).catch(() => false)) {
      if (!this.board.connected) this.update({ ...this.crew, connected: false });
      else
        looking ??= this.look()
          .catch(() => undefined)
          .finally(() => (looking = null));
    }
  }

  /** Catches what messages miss: results from while the connection was down, lost jobs, and jobs that kill workers. */
  private async look(): Promise<void> {
    this.update({ ...this.crew, connected: true, workers: await this.board.workers() });
    const returned = Date.now() - this.lookedAt > 2 * HEARTBEAT_MS;
    this.lookedAt = Date.now();
    await this.collect([...this.awaited.keys()]);
    await Promise.all(
      [...this.awaited].map(async ([id, awaited]) => {
        const state = await this.queue.getJobState(id);
        if (state === 'failed') {
          const reason = (await this.queue.getJob(id))?.failedReason ?? '';
          const message = reason.includes('stalled')
            ? 'the connection to its worker was lost, on every try'
            : `its worker failed: ${reason}`;
          await this.board.handIn(this.fingerprint, id, failed('evaluate', message));
          await this.queue.remove(id);
        } else if (returned || state !== 'unknown' || this.isWithWorker(id)) {
          awaited.seenAt = Date.now();
        } else if (Date.now() - awaited.seenAt > GRACE_MS) {
          await this.post(id).catch((error: unknown) => this.refuse(id, error));
        }
      }),
    );
  }

  private update(crew: QueueStatus): void {
    if (describeQueue(crew) !== describeQueue(this.crew)) this.report(describeQueue(crew));
    this.crew = crew;
  }
}
