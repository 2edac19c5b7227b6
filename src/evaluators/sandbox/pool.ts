import { messageOf } from '../../base/wording';
import { EvaluatorUnavailable } from '../evaluator';
import { Places } from '../limit';
import type { SpawnSandbox } from './protocol';
import { Thread } from './thread';

/** Each thread may fill its memory, and more of them than cores would only eat into each other's time. */
export const MAX_THREADS = 8;
/** For the sandbox's own work, such as fetching its WebAssembly over a slow line. */
const HOUSEKEEPING_SECONDS = 60;

/** The fault lies with the host, and not with the evaluator's source. */
export class SandboxUnavailable extends EvaluatorUnavailable {}

/** Threads that start when they are first needed, and serve one job at a time. */
export class Pool {
  readonly #spawn: SpawnSandbox;
  readonly #megabytes: number;
  readonly #threads = new Set<Thread>();
  readonly #idle: Thread[] = [];
  readonly #places: Places;
  #closed = false;

  constructor(spawn: SpawnSandbox, megabytes: number, threads = MAX_THREADS) {
    this.#places = new Places(threads);
    this.#spawn = spawn;
    this.#megabytes = megabytes;
  }

  /** Lends a thread to a job. An abort ends that thread, and rejects at once. */
  async run<Result>(shared: AbortSignal, job: (thread: Thread) => Promise<Result>): Promise<Result> {
    // Node prints a warning once more than ten listeners wait on one signal.
    const signal = AbortSignal.any([shared]);
    this.#checkWanted(signal);
    return this.#places.use(signal, () => this.#lend(signal, job));
  }

  async #lend<Result>(signal: AbortSignal, job: (thread: Thread) => Promise<Result>): Promise<Result> {
    let thread: Thread | undefined;
    const abort = (): void => void thread?.end();
    signal.addEventListener('abort', abort);
    try {
      this.#checkWanted(signal);
      thread = this.#takeIdle();
      if (!thread) await this.#boot((thread = this.#start()));
      const result = await job(thread);
      this.#checkWanted(signal);
      return result;
    } catch (error) {
      this.#checkWanted(signal);
      throw error;
    } finally {
      if (thread) await this.#takeBack(thread);
      signal.removeEventListener('abort', abort);
    }
  }

  /** Ends every thread. Jobs that are running or waiting reject. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#threads].map((thread) => thread.end()));
  }

  #checkWanted(signal: AbortSignal): void {
    signal.throwIfAborted();
    if (this.#closed) throw new EvaluatorUnavailable('The evaluator is closed.');
  }

  #takeIdle(): Thread | undefined {
    const thread = this.#idle.pop();
    return !thread || thread.alive ? thread : this.#takeIdle();
  }

  #start(): Thread {
    try {
      const thread = new Thread(this.#spawn);
      this.#threads.add(thread);
      return thread;
    } catch (error) {
      throw new SandboxUnavailable(`The sandbox can't start: ${messageOf(error)}`);
    }
  }

  async #boot(thread: Thread): Promise<void> {
    const answer = await thread.ask({ type: 'boot', megabytes: this.#megabytes }, HOUSEKEEPING_SECONDS);
    if (answer.type !== 'returned')
      throw new SandboxUnavailable(`The sandbox can't start: ${answer.message}`);
  }

  async #takeBack(thread: Thread): Promise<void> {
    await thread.ask({ type: 'unload' }, HOUSEKEEPING_SECONDS);
    if (thread.alive) this.#idle.push(thread);
    else void thread.end().then(() => this.#threads.delete(thread));
  }
}
