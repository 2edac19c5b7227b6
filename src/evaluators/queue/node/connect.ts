import { once } from 'node:events';
import { isIP } from 'node:net';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { messageOf } from '../../../base/wording';
import { EvaluatorUnavailable } from '../../evaluator';
import { QUEUE_PASSWORD_VARIABLE } from '../../node/secrets';

const PREFIX = 'paretoscope';
const CONNECT_MS = 10_000;

export interface QueueServer {
  readonly redis: Redis | Cluster;
  /** What every key begins with. On a server with slots it is a hash tag, which keeps all keys in one slot. */
  readonly prefix: string;
  /** The policy by which the server deletes keys when its memory is full, or null if it deletes none. */
  readonly eviction: string | null;
}

const retryDelay = (times: number): number => Math.min(200 * times, 2000);

/** Rejects if the server can't be reached now. Later, the connection waits for it for as long as that takes. */
export async function connect(url: URL): Promise<QueueServer> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  // Node names no server in the handshake unless it is told to, and a host that serves many routes by that name.
  const tls = url.protocol === 'rediss:' ? { tls: isIP(host) ? {} : { servername: host } } : {};
  const options = { ...tls, maxRetriesPerRequest: null };
  const single = new Redis(url.href, { ...options, retryStrategy: retryDelay });
  let redis: Redis | Cluster = single;
  try {
    await untilReady(single);
    await single.ping();
    const eviction =
      /^maxmemory_policy:(?!noeviction)(\S+)/m.exec(await single.info().catch(() => ''))?.[1] ?? null;
    if (!(await hasSlots(single))) return { redis, prefix: PREFIX, eviction };
    // Behind a proxy, as in Redis Enterprise, there are slots but no nodes to choose from.
    if (await single.cluster('SLOTS').catch(() => false)) {
      single.disconnect();
      redis = clusterAround(single, options);
      await untilReady(redis);
    }
    return { redis, prefix: `{${PREFIX}}`, eviction };
  } catch (error) {
    redis.disconnect();
    throw new EvaluatorUnavailable(`The queue at ${url.host} can't be used: ${adviceFor(messageOf(error))}.`);
  }
}

async function untilReady(redis: Redis | Cluster): Promise<void> {
  redis.on('error', () => undefined);
  await once(redis, 'ready', { signal: AbortSignal.timeout(CONNECT_MS) });
}

/** A server with slots refuses to read these two keys together, since they fall into different ones. */
function hasSlots(redis: Redis): Promise<boolean> {
  return redis.mget(`${PREFIX}:a`, `${PREFIX}:b`).then(
    () => false,
    (error: unknown) => /^(CROSSSLOT|MOVED|CLUSTERDOWN)/.test(messageOf(error)),
  );
}

function clusterAround(node: Redis, options: RedisOptions): Cluster {
  const { host, port, username, password } = node.options;
  return new Cluster([{ host, port }], {
    redisOptions: { ...options, username, password },
    clusterRetryStrategy: retryDelay,
    // A certificate is for a node's name, so the name must not be replaced by its address.
    dnsLookup: (name, found) => found(null, name),
  });
}

function adviceFor(cause: string): string {
  if (/NOAUTH|WRONGPASS/.test(cause)) return `it wants another password. Set ${QUEUE_PASSWORD_VARIABLE}`;
  if (/self.signed|unable to (get|verify)/.test(cause))
    return `${cause}. Name its authority's certificate in NODE_EXTRA_CA_CERTS`;
  return /abort/i.test(cause) ? 'it does not answer' : cause || 'nothing listens there';
}
