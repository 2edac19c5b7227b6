import type { SandboxAnswer, SandboxRequest, SandboxPort, SpawnSandbox } from './protocol';

/** A longer delay overflows a timer, which then fires at once. */
const LONGEST_DELAY = 2 ** 31 - 1;
/** If the host itself was busy past the deadline, an answer that came in time may still be in its queue. */
const GRACE_MILLISECONDS = 50;

/** The host's end of one thread, with the watchdog. Only ending a thread stops a slow built-in or a regex. */
export class Thread {
  readonly #port: SandboxPort;
  #settle: ((answer: SandboxAnswer) => void) | undefined;
  #ended: { readonly answer: SandboxAnswer; readonly gone: Promise<void> } | undefined;
  #output = '';

  constructor(spawn: SpawnSandbox) {
    this.#port = spawn({
      onReply: (reply) => {
        if (reply.type === 'printed') this.#output += reply.text;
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
      let timer = setTimeout(
        () => (timer = setTimeout(giveUp, GRACE_MILLISECONDS)),
        Math.min(seconds * 1000, LONGEST_DELAY),
      );
      this.#settle = (answer) => {
        clearTimeout(timer);
        this.#settle = undefined;
        resolve(answer);
      };
      this.#port.send(request);
    });
  }

  end(answer: SandboxAnswer = { type: 'broken', message: 'the sandbox was closed' }): Promise<void> {
    this.#ended ??= { answer, gone: this.#port.terminate() };
    this.#settle?.(answer);
    return this.#ended.gone;
  }
}
