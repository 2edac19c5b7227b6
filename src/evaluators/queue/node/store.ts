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
const MISSED_BEATS = 5;
/** How long a result waits for a run that was cut off. */
const RESULT_SECONDS = 7 * 24 * 3600;
const CONNECT_MS = 10_000;

/**
 * What runs and workers share on the server besides BullMQ's jobs: who is there, and the results. A result
 * has a key of its own, so that it can be handed in even when a restart has wiped its job.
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

  async announce(id: string, status: WorkerStatus): Promise<void> {
    await this.redis
      .multi()
      .set(`${PREFIX}:worker:${id}`, JSON.stringify(status), 'PX', MISSED_BEATS * HEARTBEAT_MS)
      .sadd(`${PREFIX}:workers`, id)
      .exec();
  }

  async withdraw(id: string): Promise<void> {
    await this.redis.del(`${PREFIX}:worker:${id}`);
  }

  async workers(): Promise<WorkerStatus[]> {
    const ids = await this.redis.smembers(`${PREFIX}:workers`);
    const found = await this.read(
      ids.map((id) => `${PREFIX}:worker:${id}`),
      workerSchema,
    );
    const gone = ids.filter((_, index) => !found[index]);
    if (gone.length > 0) await this.redis.srem(`${PREFIX}:workers`, gone);
    return found
      .flatMap((status) => status ?? [])
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  /** The first result of a job stands. */
  async handIn(fingerprint: string, id: string, outcome: Outcome): Promise<void> {
    await this.redis.set(
      `${PREFIX}:result:${fingerprint}:${id}`,
      JSON.stringify(outcome),
      'EX',
      RESULT_SECONDS,
      'NX',
    );
    await this.redis.publish(`${PREFIX}:results:${fingerprint}`, id);
  }

  results(fingerprint: string, ids: readonly string[]): Promise<(Outcome | undefined)[]> {
    return this.read(
      ids.map((id) => `${PREFIX}:result:${fingerprint}:${id}`),
      outcomeSchema,
    );
  }

  /** A message is lost if the connection is down just then. */
  async onResult(fingerprint: string, listener: (id: string) => void): Promise<void> {
    this.listener = this.redis
      .duplicate()
      .on('error', () => undefined)
      .on('message', (_, id: string) => listener(id));
    await this.listener.subscribe(`${PREFIX}:results:${fingerprint}`);
  }

  close(): void {
    this.listener?.disconnect();
    this.redis.disconnect();
  }

  private async read<Value>(
    keys: readonly string[],
    schema: z.ZodType<Value>,
  ): Promise<(Value | undefined)[]> {
    const texts = keys.length > 0 ? await this.redis.mget([...keys]) : [];
    return texts.map((text) => (text === null ? undefined : schema.safeParse(parseJson(text)).data));
  }
}
