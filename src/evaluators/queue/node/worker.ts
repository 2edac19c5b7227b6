import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { UnrecoverableError, WaitingError, Worker, type Job as Posting } from 'bullmq';
import { z } from 'zod';
import { counted, messageOf, quote, shorten } from '../../../base/wording';
import { measureChecked } from '../../../cli/measure-checked';
import { say } from '../../../cli/output/terminal';
import type { Problem } from '../../../problem/schema';
import type { Outcome } from '../../../run/candidate';
import { jobKey, type OpenEvaluator } from '../../evaluator';
import { jobRequestSchema } from '../../served/evaluator';
import { fingerprintOf } from '../fingerprint';
import { ownWorkers, type WorkerStatus } from '../status';
import { WorkerHealth } from './health';
import { HEARTBEAT_MS, PREFIX, QueueStore } from './store';

/** A job whose worker has been silent for this long goes to another. */
const LOCK_MS = 8000;
/** A config that takes down this many workers in turn is failed, before it takes down the rest. */
const MOST_LOSSES = 5;

const postingSchema = z.object({ fingerprint: z.string(), job: jobRequestSchema });

export interface Shift {
  readonly url: URL;
  readonly name: string;
  readonly slots: number;
  /** Resolves when the worker is to finish its jobs and leave. */
  readonly leave: Promise<void>;
}

/** Measures the queue's jobs with this problem's own evaluator. Rejects if that stops working. */
export async function work(
  problem: Problem,
  parts: OpenEvaluator,
  { url, name, slots, leave }: Shift,
): Promise<void> {
  const board = await QueueStore.open(url);
  const [id, fingerprint] = [randomUUID(), fingerprintOf(problem)];
  const begun = new Map<string, number>();
  const broken = new AbortController();
  const record = new WorkerHealth();
  let leaving = false;
  let trouble: string | null = null;

  const announce = (): void => {
    const jobs = [...begun].map(([job, since]) => ({ id: job, runningMs: Date.now() - since }));
    if (board.connected)
      board
        .announce(id, {
          name,
          problem: problem.name,
          fingerprint,
          slots: leaving || trouble ? 0 : slots,
          jobs,
          valid: record.valid,
          trouble,
        })
        .catch(() => undefined);
  };

  async function take(posting: Posting<unknown>, token?: string): Promise<void> {
    const { data } = postingSchema.safeParse(posting.data);
    if (data?.fingerprint !== fingerprint) {
      say(`Refused a job that is not for this version of ${quote(problem.name)}.`);
      throw new UnrecoverableError('the job is for a different problem');
    }
    const key = jobKey(data.job);
    const [earlier] = await board.results(fingerprint, [key]);
    if (earlier || begun.has(key)) return;
    const start = Date.now();
    begun.set(key, start);
    announce();
    let outcome: Outcome;
    try {
      outcome = await measureChecked(problem, parts, data.job, new AbortController().signal);
      const result = { ...outcome, worker: { name, durationMs: Date.now() - start } };
      await handInPatiently(() => board.handIn(fingerprint, key, result));
    } catch (error) {
      // The fault is this machine's and not the config's, so the job goes back.
      trouble = `is leaving, since its evaluator can't run: ${shorten(messageOf(error), 200)}`;
      announce();
      broken.abort(error);
      await worker.pause(true);
      await posting.moveToWait(token);
      throw new WaitingError();
    } finally {
      begun.delete(key);
    }
    await restIfBroken(outcome);
  }

  async function restIfBroken(outcome: Outcome): Promise<void> {
    const others = async (): Promise<WorkerStatus[]> =>
      ownWorkers({ fingerprint, workers: await board.workers() }).filter((other) => other.name !== name);
    const restMs = await record.restAfter(outcome, others);
    if (restMs === 0 || outcome.status === 'valid') return;
    trouble = `has failed all of its jobs while others have not, and rests for ${restMs / 1000} s: ${shorten(outcome.failure.message, 200)}`;
    say(`${name} ${trouble}`);
    announce();
    await Promise.race([leave, sleep(Math.min(restMs, 2 ** 30), null, { ref: false })]);
    trouble = null;
  }

  const worker: Worker = new Worker(fingerprint, take, {
    ...{ connection: board.redis, prefix: PREFIX, concurrency: slots },
    ...{
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 4,
      maxStalledCount: MOST_LOSSES - 1,
      drainDelay: 2,
      runRetryDelay: HEARTBEAT_MS,
    },
  });
  worker.on('error', () => undefined);
  let away = false;
  board.redis.on('reconnecting', () => {
    if (!away) say("The queue server can't be reached. Waiting for it.");
    away = true;
  });
  board.redis.on('ready', () => {
    away = false;
    say('The queue server is back.');
    announce();
  });
  const heart = setInterval(announce, HEARTBEAT_MS);
  announce();
  say(`${name} measures ${quote(problem.name)} for ${url.host}, ${slots} at a time.`);

  await Promise.race([leave, new Promise((resolve) => broken.signal.addEventListener('abort', resolve))]);
  leaving = true;
  if (begun.size > 0 && !broken.signal.aborted)
    say(`Finishing ${counted(begun.size, 'evaluation')} first. Ctrl-C again leaves them to other workers.`);
  await worker.close(!board.connected && begun.size === 0);
  clearInterval(heart);
  // A fault stays on the board for a few seconds, for the run to read.
  if (board.connected && !broken.signal.aborted) await board.withdraw(id);
  board.close();
  broken.signal.throwIfAborted();
}

/** A result has been paid for, so it is offered until the server takes it. */
async function handInPatiently(handIn: () => Promise<void>): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      await handIn();
      return;
    } catch (error) {
      if (attempt === 0)
        say(`The queue server did not take a result, which is offered again: ${messageOf(error)}`);
      await sleep(HEARTBEAT_MS);
    }
  }
}
