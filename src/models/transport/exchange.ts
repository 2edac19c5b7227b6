import { isList, isRecord } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { messageOf } from '../../base/wording';
import type { Reply } from '../call';
import type { Clock } from '../clock';
import type { Connection } from '../connection';
import { classify } from '../errors/classify';
import { CallFault } from '../errors/fault';
import { redactedText } from '../errors/redact';
import type { ModelRequest } from '../model';
import { chatChunks } from './chat-chunks';
import { DONE, eventsOf, tooLarge, type WireEvent } from './events';
import type { Capabilities } from './fall-backs';
import { send } from './http';
import { callSdk, type Post, type SdkStream } from './sdk-call';

export interface Exchange {
  readonly connection: Connection;
  readonly request: ModelRequest;
  readonly manner: Capabilities;
  readonly signal: AbortSignal;
  readonly clock: Clock;
  readonly onText?: (text: string) => void;
}

type Part = SdkStream extends ReadableStream<infer Item> ? Item : never;
type Finish = Extract<Part, { type: 'finish' }>;

/** One request and its reply. Throws a Fault if there is no whole reply. */
export async function exchange(call: Exchange): Promise<Reply> {
  const { connection, request, manner, signal, clock } = call;
  // The SDK rewords errors and splits streams, so ours goes around it: its stream just ends.
  const wire: { error?: unknown } = {};
  const post: Post = async (url, body, headers) => {
    try {
      const response = await send(connection, { url, body, headers, signal }, clock);
      const events = untilError(response, clock);
      const native = connection.provider === 'anthropic' || connection.provider === 'google';
      return asEventStream(native ? events : chatChunks(events), (error) => {
        wire.error = error;
      });
    } catch (error) {
      wire.error = error;
      throw error;
    }
  };
  const stream = await callSdk(connection, request, manner, post).catch((error: unknown) => {
    throw asFault(wire.error ?? error);
  });

  const { text, thought, finish, error } = await readParts(stream, call);
  // Once the finish marker is in, a broken connection loses only the usage.
  const harmless = wire.error instanceof CallFault && wire.error.reason === 'streamInterrupted' && finish;
  if (wire.error !== undefined && !harmless) throw asFault(wire.error);
  if (!finish) throw new CallFault('streamInterrupted', 'The stream ended before the reply was complete.');
  if (error !== undefined) throw asFault(error);
  const { unified, raw = '' } = finish.finishReason;
  // The SDK has no class for Gemini's refusal of a language.
  if (unified === 'content-filter' || raw === 'LANGUAGE')
    throw new CallFault('contentRefused', `${text} (${raw})`.trim());
  if (unified === 'error' || raw === 'error')
    throw new CallFault('serverError', `The reply ended with "${raw}".`);
  return {
    text,
    cutOff: unified === 'length',
    thought: thought || (finish.usage.outputTokens.reasoning ?? 0) > 0,
    usage: usageOf(finish.usage, text, connection),
  };
}

function asFault(error: unknown): CallFault {
  return error instanceof CallFault ? error : new CallFault('serverError', messageOf(error));
}

/** Throws at an error that arrives inside a 200. */
async function* untilError(response: Response, clock: Clock): AsyncGenerator<WireEvent | typeof DONE> {
  for await (const event of eventsOf(response)) {
    if (event !== DONE) {
      const choice = isList(event.choices) ? event.choices[0] : undefined;
      const error = event.object === 'error' ? event : event.error || (isRecord(choice) && choice.error);
      if (error) throw classify(response, JSON.stringify({ error }), clock.now());
    }
    yield event;
  }
}

function asEventStream(
  events: AsyncIterator<WireEvent | typeof DONE>,
  onError: (error: unknown) => void,
): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await events.next().catch(onError);
      if (!next || next.done === true || next.value === DONE) controller.close();
      else controller.enqueue(encoder.encode(`data: ${JSON.stringify(next.value)}\n\n`));
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

async function readParts(
  stream: SdkStream,
  { connection, signal, onText }: Exchange,
): Promise<{ text: string; thought: boolean; finish?: Finish; error?: unknown }> {
  const reader = stream.getReader();
  const encoder = new TextEncoder();
  const text = redactedText(connection.key);
  let soFar = '';
  let bytes = 0;
  let thought = false;
  let error: unknown;
  while (true) {
    const { value: part } = await reader.read().catch((cause: unknown) => {
      throw asFault(cause);
    });
    signal.throwIfAborted();
    if (part === undefined || part.type === 'finish') {
      // The SDK finishes a stream that merely stopped too, but has no reason to give for it.
      const finish = part?.finishReason.raw === undefined ? undefined : part;
      const whole = text.whole();
      if (finish && whole !== soFar) onText?.(whole);
      return { text: whole, thought, finish, error };
    }
    if (part.type === 'error') error ??= part.error;
    if (part.type === 'reasoning-start') thought = true;
    if (part.type === 'text-delta' || part.type === 'reasoning-delta') {
      bytes += encoder.encode(part.delta).length;
      if (bytes > LIMITS.replyBytes) throw tooLarge();
    }
    if (part.type === 'text-delta') {
      soFar = text.add(part.delta);
      onText?.(soFar);
    }
  }
}

/** The SDK and some servers put zero for a count that they lack, and no prompt or text takes zero tokens. */
function usageOf(usage: Finish['usage'], text: string, { provider }: Connection): Reply['usage'] {
  const input = usage.inputTokens.total ?? 0;
  const output = usage.outputTokens.total ?? 0;
  return {
    inputTokens: input > 0 ? input : null,
    outputTokens: output > 0 || (input > 0 && text === '') ? output : null,
    costUsd: provider === 'openrouter' ? costOf(usage.raw ?? {}) : null,
  };
}

/** With the user's own key for the provider behind OpenRouter, `cost` is only OpenRouter's fee. */
function costOf({ cost, is_byok, cost_details }: WireEvent): number | null {
  if (typeof cost !== 'number' || cost < 0) return null;
  const upstream = is_byok === true && isRecord(cost_details) ? cost_details.upstream_inference_cost : 0;
  return cost + (typeof upstream === 'number' ? upstream : 0);
}
