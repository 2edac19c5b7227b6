import { createInterface } from 'node:readline';
import { z } from 'zod';
import { isRecord } from '../base/json';
import { messageOf } from '../base/wording';

const messageSchema = z.union([
  z.object({ request: z.int(), method: z.string(), params: z.unknown() }),
  z.object({ answer: z.int(), value: z.unknown() }),
]);

/** JSON has no NaN and no infinity, so Python sends each as an object. A result that holds one is then refused by name. */
function withNonFinite(_key: string, value: unknown): unknown {
  return isRecord(value) && typeof value.$float === 'string' ? Number(value.$float) : value;
}

/**
 * The engine's end of its talk with Python: one JSON object a line, over standard input and output. Python makes
 * requests, which get a result or an error. The engine makes calls, which Python answers, and sends notices.
 */
export class Channel {
  private readonly waiting = new Map<number, (value: unknown) => void>();
  private calls = 0;

  notify(type: string, fields: object): void {
    process.stdout.write(`${JSON.stringify({ type, ...fields })}\n`);
  }

  /** Has Python call one of the user's functions. */
  call(type: string, fields: object): { readonly call: number; readonly answer: Promise<unknown> } {
    const call = ++this.calls;
    this.notify(type, { call, ...fields });
    return { call, answer: new Promise((resolve) => this.waiting.set(call, resolve)) };
  }

  /** Resolves when the input ends, which it does however Python ends. */
  async serve(respond: (method: string, params: unknown) => Promise<unknown>): Promise<void> {
    for await (const line of createInterface({ input: process.stdin })) {
      const message = messageSchema.parse(JSON.parse(line, withNonFinite));
      if ('answer' in message) {
        this.waiting.get(message.answer)?.(message.value);
        this.waiting.delete(message.answer);
        continue;
      }
      const { request, method, params } = message;
      respond(method, params).then(
        (result) => this.notify('reply', { request, result: result ?? null }),
        (error: unknown) => this.notify('reply', { request, error: messageOf(error) }),
      );
    }
  }
}
