import { once } from 'node:events';
import { Redis } from 'ioredis';
import type { z } from 'zod';
import { parseJson } from '../../../base/parse-json';
import { messageOf } from '../../../base/wording';
import { outcomeSchema, type Outcome } from '../../../run/candidate';
import { EvaluatorUnavailable } from '../../evaluator';
import { QUEUE_PASSWORD_VARIABLE } from '../../node/secrets';
import { workerSchema, type WorkerStatus } from '../status';

export const PREFIX = 'paretoscope';
export const HEARTBEAT_MS = 1000;
const MISSED_HEARTBEATS = 5;
/** How long a result waits for a run that was cut off. */
const RESULT_SECONDS = 7 * 24 * 3600;
const CONNECT_MS = 10_000;

const WORKERS_KEY = `${PREFIX}:workers`;
const workerKey = (id: string): string => `${PREFIX}:worker:${id}`;
const resultKey = (fingerprint: string, id: string): string => `${PREFIX}:result:${fingerprint}:${id}`;
const resultsChannel = (fingerprint: string): string => `${PREFIX}:results:${fingerprint}`;

/**
 * What runs and workers share on the server besides BullMQ's jobs: each worker's status, and the results.
 * A result has a key of its own, so that it can be saved even when a restart has wiped its job.
 */
export class QueueStore {
  private listener: Redis | undefined;

  private constructor(readonly redis: Redis) {}

  /** Rejects if the server can't be reached now. Later, it waits for the server for as long as that takes. */
  static async open(url: URL): Promise<QueueStore> {
    const redis = new Redis(url.href, {
      maxRetriesPerRequest: null,
      retryStrategy: (times) => Math.min(200 * times, 2000),
    });
    redis.on('error', () => undefined);
    try {
      await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MS) });
      await redis.ping();
    } catch (error) {
      redis.disconnect();
      const cause = messageOf(error);
      const advice = /NOAUTH|WRONGPASS/.test(cause)
        ? `it wants another password. Set ${QUEUE_PASSWORD_VARIABLE}`
        : /abort/i.test(cause)
          ? 'it does not answer'
          : cause || 'nothing listens there';
      throw new EvaluatorUnavailable(`The queue at ${url.host} can't be used: ${advice}.`);
    }
    return new QueueStore(redis);
  }

  get connected(): boolean {
    return this.redis.status === 'ready';
  }

  async saveWorker(id: string, status: WorkerStatus): Promise<void> {
    await this.redis
      .multi()
      .set(workerKey(id), JSON.stringify(status), 'PX', MISSED_HEARTBEATS * HEARTBEAT_MS)
      .sadd(WORKERS_KEY, id)
      .exec();
  }

  async removeWorker(id: string): Promise<void> {
    await this.redis.del(workerKey(id));
  }

  async workers(): Promise<WorkerStatus[]> {
    const ids = await this.redis.smembers(WORKERS_KEY);
    const found = await this.read(ids.map(workerKey), workerSchema);
    const gone = ids.filter((_, index) => !found[index]);
    if (gone.length > 0) await this.redis.srem(WORKERS_KEY, gone);
    return found
      .flatMap((status) => status ?? [])
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  /** Only the first result of a job is kept. */
  async saveResult(fingerprint: string, id: string, outcome: Outcome): Promise<void> {
    await this.redis.set(resultKey(fingerprint, id), JSON.stringify(outcome), 'EX', RESULT_SECONDS, 'NX');
    await this.redis.publish(resultsChannel(fingerprint), id);
  }

  results(fingerprint: string, ids: readonly string[]): Promise<(Outcome | undefined)[]> {
    const keys = ids.map((id) => resultKey(fingerprint, id));
    return this.read(keys, outcomeSchema);
  }

  /** Calls the listener with each job that gets a result, except while the connection is down. */
  async onResult(fingerprint: string, listener: (id: string) => void): Promise<void> {
    this.listener = this.redis
      .duplicate()
      .on('error', () => undefined)
      .on('message', (_, id: string) => listener(id));
    await this.listener.subscribe(resultsChannel(fingerprint));
  }

  close(): void {
    this.listener?.disconnect();
    this.redis.disconnect();
  }

  private async read<Value>(keys: string[], schema: z.ZodType<Value>): Promise<(Value | undefined)[]> {
    const texts = keys.length > 0 ? await this.redis.mget(keys) : [];
    return texts.map((text) => (text === null ? undefined : schema.safeParse(parseJson(text)).data));
  }
}
