import { Cluster, type Redis } from 'ioredis';
import { z } from 'zod';
import { parseJson } from '../../../base/parse-json';
import { outcomeSchema, type Outcome } from '../../../run/candidate';
import { reportSchema } from '../../../run/steps/state';
import { workerSchema, type WorkerStatus } from '../status';
import { connect, type QueueServer } from './connect';

export const HEARTBEAT_MS = 1000;
const MISSED_HEARTBEATS = 5;
/** How long a result waits for a run that was cut off. */
const RESULT_SECONDS = 7 * 24 * 3600;

const workerReportSchema = reportSchema.extend({
  worker: z.object({ name: z.string(), durationMs: z.number() }),
});
type WorkerReport = z.infer<typeof workerReportSchema>;

/**
 * What runs and workers share on the server besides BullMQ's jobs: each worker's status, the reports and the results.
 * A result has a key of its own, so that it can be saved even when a restart has wiped its job.
 */
export class QueueStore {
  private listener: Redis | Cluster | undefined;
  readonly redis: Redis | Cluster;

  private constructor(private readonly server: QueueServer) {
    this.redis = server.redis;
  }

  /** Rejects if the server can't be reached now. Later, it waits for the server for as long as that takes. */
  static async open(url: URL, report: (line: string) => void): Promise<QueueStore> {
    const server = await connect(url);
    if (server.eviction !== null) {
      report(
        `Warning: the queue server evicts keys when its memory is full (${server.eviction}), which can lose jobs and results. Set its maxmemory-policy to noeviction.`,
      );
    }
    return new QueueStore(server);
  }

  /** BullMQ's check of the server is skipped where it would print the warning about eviction again. */
  get bullOptions(): { connection: Redis | Cluster; prefix: string; skipVersionCheck: boolean } {
    const { redis, prefix, eviction } = this.server;
    return { connection: redis, prefix, skipVersionCheck: eviction !== null };
  }

  get connected(): boolean {
    return this.redis.status === 'ready';
  }

  async saveWorker(id: string, status: WorkerStatus): Promise<void> {
    await this.redis
      .multi()
      .set(this.key('worker', id), JSON.stringify(status), 'PX', MISSED_HEARTBEATS * HEARTBEAT_MS)
      .sadd(this.key('workers'), id)
      .exec();
  }

  async removeWorker(id: string): Promise<void> {
    await this.redis.del(this.key('worker', id));
  }

  async workers(): Promise<WorkerStatus[]> {
    const ids = await this.redis.smembers(this.key('workers'));
    const found = await this.read(
      ids.map((id) => this.key('worker', id)),
      workerSchema,
    );
    const gone = ids.filter((_, index) => !found[index]);
    if (gone.length > 0) await this.redis.srem(this.key('workers'), gone);
    return found
      .flatMap((status) => status ?? [])
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  /** Only the first result of a job is kept. */
  async saveResult(fingerprint: string, id: string, outcome: Outcome): Promise<void> {
    await this.redis.set(
      this.key('result', fingerprint, id),
      JSON.stringify(outcome),
      'EX',
      RESULT_SECONDS,
      'NX',
    );
    await this.redis.publish(this.key('results', fingerprint), id);
  }

  results(fingerprint: string, ids: readonly string[]): Promise<(Outcome | undefined)[]> {
    const keys = ids.map((id) => this.key('result', fingerprint, id));
    return this.read(keys, outcomeSchema);
  }

  async saveReport(fingerprint: string, id: string, report: WorkerReport): Promise<void> {
    const key = this.key('reports', fingerprint, id);
    await this.redis.multi().rpush(key, JSON.stringify(report)).expire(key, RESULT_SECONDS).exec();
    await this.redis.publish(this.key('results', fingerprint), id);
  }

  /** The job's reports from this index on. One that can't be read is undefined. */
  async reports(fingerprint: string, id: string, from: number): Promise<(WorkerReport | undefined)[]> {
    const texts = await this.redis.lrange(this.key('reports', fingerprint, id), from, -1);
    return texts.map((text) => workerReportSchema.safeParse(parseJson(text)).data);
  }

  /** Tells the job's worker to stop, or takes that back for a job that is asked for again. */
  async setStopped(fingerprint: string, id: string, stopped: boolean): Promise<void> {
    const key = this.key('stopped', fingerprint, id);
    await (stopped ? this.redis.set(key, '1', 'EX', RESULT_SECONDS) : this.redis.del(key));
  }

  async isStopped(fingerprint: string, id: string): Promise<boolean> {
    return (await this.redis.exists(this.key('stopped', fingerprint, id))) > 0;
  }

  /** Calls the listener with each job that gets a report or a result, except while the connection is down. */
  async onResult(fingerprint: string, listener: (id: string) => void): Promise<void> {
    // The two classes' methods of this name have no signature in common.
    this.listener = this.redis instanceof Cluster ? this.redis.duplicate() : this.redis.duplicate();
    this.listener.on('error', () => undefined);
    this.listener.on('message', (_: string, id: string) => listener(id));
    await this.listener.subscribe(this.key('results', fingerprint));
  }

  close(): void {
    this.listener?.disconnect();
    this.redis.disconnect();
  }

  private key(...parts: string[]): string {
    return [this.server.prefix, ...parts].join(':');
  }

  private async read<Value>(keys: string[], schema: z.ZodType<Value>): Promise<(Value | undefined)[]> {
    const texts = keys.length > 0 ? await this.redis.mget(keys) : [];
    return texts.map((text) => (text === null ? undefined : schema.safeParse(parseJson(text)).data));
  }
}
