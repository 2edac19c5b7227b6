import { abortableLimit, type AbortableLimit } from '../../base/parallel';
import { messageOf } from '../../base/wording';
import { EvaluatorUnavailable } from '../evaluator';
import type { SpawnSandbox } from './protocol';
import { Thread } from './thread';

/** Each thread may fill its memory, and more threads than cores would only slow each other down. */
export const MAX_THREADS = 8;
const DEFAULT_MEGABYTES = 256;
/** The time for the sandbox's own work, such as fetching its WebAssembly over a slow line. */
const SETUP_SECONDS = 60;

/** The fault lies with the host, and not with the evaluator's source. */
export class SandboxUnavailable extends EvaluatorUnavailable {}

/** Threads that start when they are first needed, and serve one job at a time. */
export class Pool {
  private readonly threads = new Set<Thread>();
  private readonly idle: Thread[] = [];
  private readonly closing = new AbortController();
  private readonly limit: AbortableLimit;

  constructor(
    private readonly spawn: SpawnSandbox,
    private readonly megabytes = DEFAULT_MEGABYTES,
    threads = MAX_THREADS,
  ) {
    this.limit = abortableLimit(threads);
  }

  /** Runs a job on a thread of its own. An abort ends that thread, and rejects at once. */
  run<Result>(given: AbortSignal, job: (thread: Thread) => Promise<Result>): Promise<Result> {
    const signal = AbortSignal.any([given, this.closing.signal]);
    return this.limit(signal, async () => {
      const idle = this.takeIdle();
      const thread = idle ?? this.start();
      const abort = (): void => void thread.end();
      signal.addEventListener('abort', abort);
      try {
        const result = idle ? job(thread) : this.boot(thread).then(() => job(thread));
        // A job whose thread was ended fails in some other way, which must not hide the abort.
        return await result.finally(() => signal.throwIfAborted());
      } finally {
        await this.release(thread);
        signal.removeEventListener('abort', abort);
      }
    });
  }

  /** Ends every thread. Jobs that are running or waiting reject. */
  async close(): Promise<void> {
    this.closing.abort(new EvaluatorUnavailable('The evaluator is closed.'));
    await Promise.all([...this.threads].map((thread) => thread.end()));
  }

  private takeIdle(): Thread | undefined {
    const thread = this.idle.pop();
    return !thread || thread.alive ? thread : this.takeIdle();
  }

  private start(): Thread {
    try {
      const thread = new Thread(this.spawn);
      this.threads.add(thread);
      return thread;
    } catch (error) {
      throw new SandboxUnavailable(`The sandbox can't start: ${messageOf(error)}`);
    }
  }

  private async boot(thread: Thread): Promise<void> {
    const answer = await thread.ask({ type: 'boot', megabytes: this.megabytes }, SETUP_SECONDS);
    if (answer.type !== 'returned')
      throw new SandboxUnavailable(`The sandbox can't start: ${answer.message}`);
  }

  private async release(thread: Thread): Promise<void> {
    await thread.ask({ type: 'unload' }, SETUP_SECONDS);
    if (thread.alive) this.idle.push(thread);
    else void thread.end().then(() => this.threads.delete(thread));
  }
}
