import { UnrecoverableError, WaitingError, Worker, type Job as QueuedJob } from 'bullmq';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { unlessAborted } from '../../../base/abort';
import { counted, messageOf, quote, shorten } from '../../../base/wording';
import type { Problem } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import type { Fingerprint } from '../../../run/setup/fingerprint';
import type { Report } from '../../../run/steps/state';
import { jobKey, type Job } from '../../evaluator';
import { jobRequestSchema } from '../../job-request';
import { relayedTo } from '../../report';
import { fingerprintOf } from '../fingerprint';
import { ownWorkers, type WorkerStatus } from '../status';
import { WorkerHealth } from './health';
import { HEARTBEAT_MS, QueueStore } from './store';

/** A job whose worker has been silent for this long goes to another. */
const LOCK_MS = 8000;
/** A config that takes down this many workers in turn is failed, before it takes down the rest. */
const MOST_LOST_WORKERS = 5;
/** How often the worker takes its evaluator's fingerprint again. */
const WATCH_MS = 5000;

/** How often the worker asks whether a job in steps is to stop. */
const STOP_POLL_MS = 200;

const queuedJobSchema = z.object({ fingerprint: z.string(), job: jobRequestSchema });

export interface WorkerOptions {
  readonly url: URL;
  readonly name: string;
  readonly slots: number;
  readonly measure: (job: Job) => Promise<Outcome>;
  readonly takeFingerprint: () => Promise<Fingerprint | null>;
  readonly report: (line: string) => void;
  /** Resolves when the worker is to finish its jobs and leave. */
  readonly leave: Promise<void>;
}

/** Measures the queue's jobs for this problem. Rejects if the evaluator stops working. */
export async function runWorker(problem: Problem, options: WorkerOptions): Promise<void> {
  const { url, name, slots, measure, takeFingerprint, report, leave } = options;
  let setup = await takeFingerprint();
  const store = await QueueStore.open(url, report);
  const [workerId, fingerprint] = [randomUUID(), fingerprintOf(problem)];
  const startTimes = new Map<string, number>();
  const broken = new AbortController();
  const health = new WorkerHealth();
  let leaving = false;
  let trouble: string | null = null;

  function sendStatus(): void {
    const jobs = [...startTimes].map(([id, start]) => ({ id, runningMs: Date.now() - start }));
    const status = { name, problem: problem.name, fingerprint, setup, jobs, valid: health.valid, trouble };
    if (store.connected)
      store.saveWorker(workerId, { ...status, slots: leaving || trouble ? 0 : slots }).catch(() => undefined);
  }

  async function take(queued: QueuedJob<unknown>, token?: string): Promise<void> {
    const { data } = queuedJobSchema.safeParse(queued.data);
    if (data?.fingerprint !== fingerprint) {
      report(`Refused a job that is not for this version of ${quote(problem.name)}.`);
      throw new UnrecoverableError('the job is for a different problem');
    }
    const key = jobKey(data.job);
    const [earlier] = await store.results(fingerprint, [key]);
    if (earlier || startTimes.has(key)) return;
    const start = Date.now();
    startTimes.set(key, start);
    sendStatus();
    const about = (): Required<Pick<Outcome, 'worker'>> => ({
      worker: { name, durationMs: Date.now() - start },
    });
    let outcome: Outcome | null;
    try {
      outcome = await (problem.steps ? measureInSteps(key, data.job, about) : measure(data.job));
      const result = outcome && { ...outcome, ...about() };
      if (result) await deliver(() => store.saveResult(fingerprint, key, result));
    } catch (error) {
      // The fault is this machine's and not the config's, so the job goes back to the queue.
      trouble = `is leaving, since its evaluator can't run: ${shorten(messageOf(error), 200)}`;
      sendStatus();
      broken.abort(error);
      await worker.pause(true);
      await queued.moveToWait(token);
      throw new WaitingError();
    } finally {
      startTimes.delete(key);
    }
    if (outcome) await restIfUnhealthy(outcome);
  }

  /** Sends the job's reports in their order, and all before its result. Gives null if the run has stopped the job. */
  async function measureInSteps(
    key: string,
    job: Job,
    about: () => Required<Pick<Outcome, 'worker'>>,
  ): Promise<Outcome | null> {
    const stopping = new AbortController();
    const inTurn = pLimit(1);
    const send = (one: Report): void => {
      const stamped = { ...one, ...about() };
      void inTurn(() => deliver(() => store.saveReport(fingerprint, key, stamped)));
    };
    const poll = setInterval(() => {
      if (store.connected)
        store.isStopped(fingerprint, key).then(
          (stopped) => stopped && stopping.abort(),
          () => undefined,
        );
    }, STOP_POLL_MS);
    const reporting = relayedTo(send, problem, stopping.signal);
    const outcome = await measure({ ...job, reporting }).finally(() => clearInterval(poll));
    return inTurn(() => (stopping.signal.aborted ? null : outcome));
  }

  /** A result has been paid for, so it is offered until the server takes it. */
  async function deliver(save: () => Promise<void>): Promise<void> {
    for (let attempt = 0; ; attempt++) {
      try {
        await save();
        return;
      } catch (error) {
        if (attempt === 0)
          report(`The queue server did not take a result, which is offered again: ${messageOf(error)}`);
        await sleep(HEARTBEAT_MS);
      }
    }
  }

  async function restIfUnhealthy(outcome: Outcome): Promise<void> {
    const others = async (): Promise<WorkerStatus[]> =>
      ownWorkers({ fingerprint, workers: await store.workers() }).filter((other) => other.name !== name);
    const restMs = await health.restAfter(outcome, others);
    if (restMs === 0 || outcome.status === 'valid') return;
    trouble = `has failed all of its jobs while others have not, and rests for ${restMs / 1000} s: ${shorten(outcome.failure.message, 200)}`;
    report(`${name} ${trouble}`);
    sendStatus();
    await Promise.race([leave, sleep(Math.min(restMs, 2 ** 30), null, { ref: false })]);
    trouble = null;
  }

  const worker: Worker = new Worker(fingerprint, take, {
    ...store.bullOptions,
    concurrency: slots,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 4,
    maxStalledCount: MOST_LOST_WORKERS - 1,
    drainDelay: 2,
    runRetryDelay: HEARTBEAT_MS,
  }).on('error', () => undefined);
  let away = false;
  store.redis.on('reconnecting', () => {
    if (!away) report("The queue server can't be reached. Waiting for it.");
    away = true;
  });
  store.redis.on('ready', () => {
    away = false;
    report('The queue server is back.');
    sendStatus();
  });
  // A command's files may be edited while the worker runs.
  const watch = setInterval(
    () =>
      void takeFingerprint().then(
        (latest) => (setup = latest),
        () => undefined,
      ),
    WATCH_MS,
  );
  const heartbeat = setInterval(sendStatus, HEARTBEAT_MS);
  sendStatus();
  report(`${name} measures ${quote(problem.name)} for ${url.host}, ${slots} at a time.`);

  await unlessAborted(leave, broken.signal).catch(() => undefined);
  leaving = true;
  if (startTimes.size > 0 && !broken.signal.aborted)
    report(
      `Finishing ${counted(startTimes.size, 'evaluation')} first. Ctrl-C again leaves them to other workers.`,
    );
  await worker.close(!store.connected && startTimes.size === 0);
  clearInterval(heartbeat);
  clearInterval(watch);
  // The status of a broken worker stays for a few seconds, so that the run can show its fault.
  if (store.connected && !broken.signal.aborted) await store.removeWorker(workerId);
  store.close();
  broken.signal.throwIfAborted();
}
