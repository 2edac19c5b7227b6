import { SYSTEM_CLOCK } from '../../models/clock';
import type { SandboxAnswer, SandboxRequest, SandboxPort, SpawnSandbox } from './protocol';

/** If the host itself was busy past the deadline, an answer that came in time may still be in its queue. */
const GRACE_MS = 50;

/** The host's end of one thread, which it ends at a time limit. Nothing else stops a slow built-in or a regex. */
export class Thread {
  readonly #port: SandboxPort;
  #settle: ((answer: SandboxAnswer) => void) | undefined;
  #ended: { readonly answer: SandboxAnswer; readonly terminated: unknown } | undefined;
  #output = '';
  /** Is given each report of the job that has the thread. */
  onReport: ((json: string) => void) | undefined;

  constructor(spawn: SpawnSandbox) {
    this.#port = spawn({
      onReply: (reply) => {
        if (reply.type === 'printed') this.#output += reply.text;
        else if (reply.type === 'reported') this.onReport?.(reply.json);
        else if (reply.type === 'broken') void this.end(reply);
        else this.#settle?.(reply);
      },
      onCrash: (message) => void this.end({ type: 'broken', message: `the sandbox failed: ${message}` }),
    });
  }

  get alive(): boolean {
    return !this.#ended;
  }

  /** What the script has printed since it was loaded. */
  get output(): string {
    return this.#output;
  }

  /** Never rejects. Once the thread has ended, every answer is the one that it ended with. */
  ask(request: SandboxRequest, seconds: number): Promise<SandboxAnswer> {
    if (this.#ended) return Promise.resolve(this.#ended.answer);
    if (request.type === 'load') this.#output = '';
    return new Promise((resolve) => {
      const giveUp = (): void =>
        void this.end({ type: 'stuck', message: `did not finish within ${seconds} s` });
      let cancel = SYSTEM_CLOCK.after(seconds * 1000, () => (cancel = SYSTEM_CLOCK.after(GRACE_MS, giveUp)));
      this.#settle = (answer) => {
        cancel();
        this.#settle = undefined;
        resolve(answer);
      };
      this.#port.send(request);
    });
  }

  async end(answer: SandboxAnswer = { type: 'broken', message: 'the sandbox was closed' }): Promise<void> {
    this.#ended ??= { answer, terminated: this.#port.terminate() };
    this.#settle?.(answer);
    await this.#ended.terminated;
  }
}
