import { Queue } from 'bullmq';
import { setTimeout as sleep } from 'node:timers/promises';
import { unlessAborted } from '../../../base/abort';
import type { Problem } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import type { Report } from '../../../run/steps/state';
import { EvaluatorUnavailable, jobKey, type Evaluator, type Job } from '../../evaluator';
import { requestFor } from '../../job-request';
import { ENDED_EARLY, whileReporting } from '../../report';
import { failed } from '../../result';
import { fingerprintOf } from '../fingerprint';
import { describeQueue, setupsIn, slotsIn, type QueueStatus } from '../status';
import { HEARTBEAT_MS, QueueStore } from './store';

/** After a restart of the server, a worker needs a moment to say that it still has a job. */
const GRACE_MS = 4 * HEARTBEAT_MS;
const CLOSE_WITHIN_MS = 2000;

interface PendingJob {
  readonly job: Job;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
  /** When the server or a worker was last known to have the job. */
  seenAt: number;
  readonly report: (report: Report) => void;
  /** How many of its reports have been passed on. */
  reports: number;
  /** Who measures it, as of its latest report. */
  worker?: Outcome['worker'];
}

/** Has workers measure. Each job is added to the queue once, and is followed until it has one result. */
export async function queueEvaluator(
  url: URL,
  problem: Problem,
  report: (line: string) => void,
): Promise<Evaluator> {
  const fingerprint = fingerprintOf(problem);
  const pending = new Map<string, PendingJob>();
  const store = await QueueStore.open(url, report);
  const workers = await store
    .onResult(fingerprint, (id) => void collect([id]).catch(() => undefined))
    .then(() => store.workers())
    .catch((error: unknown) => {
      store.close();
      throw error;
    });
  const queue = new Queue(fingerprint, {
    ...store.bullOptions,
    defaultJobOptions: { removeOnComplete: true },
    streams: { events: { maxLen: 100 } },
  }).on('error', () => undefined);
  const removals: Promise<unknown>[] = [];
  let status: QueueStatus = { fingerprint, connected: true, workers };
  let polling: Promise<unknown> | null = null;
  let polledAt = Date.now();

  /**
   * An abort removes a job that waits. One that has begun goes on, and its result is kept for a later request, unless
   * the job was stopped early.
   */
  async function evaluate(
    job: Job,
    signal: AbortSignal,
    pass: (step: unknown, values: unknown) => void,
  ): Promise<Outcome> {
    const id = jobKey(job);
    const outcome = new Promise<Outcome>((resolve, reject) => {
      const report = ({ step, values }: Report): void => pass(step, values);
      pending.set(id, { job, resolve, reject, report, reports: 0, seenAt: Date.now() });
    });
    const entry = pending.get(id);
    collect([id])
      .then(() => add(id))
      .catch((error: unknown) => rejectIfRefused(id, error));
    try {
      return await unlessAborted(outcome, signal);
    } catch (error) {
      if (!job.reporting?.stopped.aborted) throw error;
      removals.push(store.setStopped(fingerprint, id, true).catch(() => undefined));
      return { ...ENDED_EARLY, worker: entry?.worker };
    } finally {
      pending.delete(id);
      if (signal.aborted) removals.push(queue.remove(id).catch(() => undefined));
    }
  }

  /** Adding a job twice does no harm, because BullMQ ignores an id that it has already. */
  async function add(id: string): Promise<void> {
    if (pending.get(id)?.job.reporting) await store.setStopped(fingerprint, id, false);
    const job = pending.get(id)?.job;
    if (job && !isWithWorker(id))
      await queue.add('evaluate', { fingerprint, job: requestFor(job) }, { jobId: id });
  }

  async function collect(ids: readonly string[]): Promise<void> {
    const outcomes = await store.results(fingerprint, ids);
    // The reports are read after the results, so that a result never overtakes one.
    await Promise.all(ids.map(collectReports));
    for (const [index, id] of ids.entries()) {
      const outcome = outcomes[index];
      if (!outcome) continue;
      pending.get(id)?.resolve(outcome);
      pending.delete(id);
    }
  }

  async function collectReports(id: string): Promise<void> {
    const entry = pending.get(id);
    if (!entry?.job.reporting) return;
    const from = entry.reports;
    const reports = await store.reports(fingerprint, id, from);
    // Another request may have passed some of them on meanwhile.
    for (const one of reports.slice(entry.reports - from)) {
      entry.reports += 1;
      entry.worker = one?.worker;
      if (one) entry.report(one);
    }
  }

  /** A request that was only cut off is repeated by the next poll. One that the server refused would fail again. */
  function rejectIfRefused(id: string, error: unknown): void {
    if (error instanceof Error && error.name === 'ReplyError' && !error.message.startsWith('LOADING'))
      pending.get(id)?.reject(new EvaluatorUnavailable(`The queue server refuses a job: ${error.message}`));
  }

  function isWithWorker(id: string): boolean {
    return status.workers.some(({ jobs }) => jobs.some((job) => job.id === id));
  }

  /** Finds what no message tells: results from while the connection was down, lost jobs, and jobs that kill workers. */
  async function poll(): Promise<void> {
    update({ fingerprint, connected: true, workers: await store.workers() });
    const wasAway = Date.now() - polledAt > 2 * HEARTBEAT_MS;
    polledAt = Date.now();
    await collect([...pending.keys()]);
    await Promise.all([...pending].map(([id, job]) => followUp(id, job, wasAway)));
  }

  async function followUp(id: string, job: PendingJob, wasAway: boolean): Promise<void> {
    const state = await queue.getJobState(id);
    if (state === 'failed') {
      const reason = (await queue.getJob(id))?.failedReason ?? '';
      const message = reason.includes('stalled')
        ? 'the connection to its worker was lost, on every try'
        : `its worker failed: ${reason}`;
      await store.saveResult(fingerprint, id, failed('evaluate', message));
      await queue.remove(id);
    } else if (wasAway || state !== 'unknown' || isWithWorker(id)) {
      job.seenAt = Date.now();
    } else if (Date.now() - job.seenAt > GRACE_MS) {
      await add(id).catch((error: unknown) => rejectIfRefused(id, error));
    }
  }

  function update(latest: QueueStatus): void {
    if (describeQueue(latest) !== describeQueue(status)) report(describeQueue(latest));
    status = latest;
  }

  report(describeQueue(status));
  const timer = setInterval(() => {
    if (store.connected) polling ??= Promise.allSettled([poll()]).then(() => (polling = null));
    else update({ ...status, connected: false });
  }, HEARTBEAT_MS);

  return {
    evaluate: (job, given) => whileReporting(job, given, (signal, pass) => evaluate(job, signal, pass)),
    async fingerprint() {
      const mayHaveJoined = setupsIn(status).length === 0 && store.connected;
      const [setup = null, other] = setupsIn(
        mayHaveJoined ? { fingerprint, workers: await store.workers() } : status,
      );
      return other ? null : setup;
    },
    capacity: () => slotsIn(status),
    queueStatus: () => status,
    async close() {
      clearInterval(timer);
      const closed = Promise.all(removals).then(() => queue.close());
      await Promise.race([closed, sleep(CLOSE_WITHIN_MS, null, { ref: false })]);
      store.close();
    },
  };
}
