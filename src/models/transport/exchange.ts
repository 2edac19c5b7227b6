import { isList, isRecord } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { messageOf } from '../../base/wording';
import type { Reply } from '../call';
import type { Clock } from '../clock';
import type { Connection } from '../connection';
import { classify } from '../errors/classify';
import { CallFault } from '../errors/fault';
import { redactedText } from '../errors/redact';
import type { CallOptions, ModelRequest } from '../model';
import { estimatedUsage } from '../token-estimate';
import { chatChunks } from './stream/chat-chunks';
import { thinkingFor } from './effort';
import { DONE, eventsOf, tooLarge, type WireEvent } from './stream/events';
import { outputTokens, type Capabilities } from './fall-backs';
import { itemsOf, send, type HttpRequest } from './http';
import { responseChunks, responsesRequest } from './responses';
import { callSdk, type SdkStream } from './sdk-call';
import { usageOf } from './usage';

export interface Exchange {
  readonly connection: Connection;
  readonly request: ModelRequest;
  readonly capabilities: Capabilities;
  readonly signal: AbortSignal;
  readonly clock: Clock;
  readonly onText?: CallOptions['onText'];
}

type Part = SdkStream extends ReadableStream<infer Item> ? Item : never;
type Finish = Extract<Part, { type: 'finish' }>;

/** Makes one request and reads its reply. Throws a `CallFault` if there is no whole reply. */
export async function exchange(call: Exchange): Promise<Reply> {
  const { connection, request, capabilities, signal, clock } = call;
  // The SDK wraps our errors in its own, and drops a finished reply if the connection then breaks.
  // So a fault is kept here, and the SDK sees only that its stream ends.
  let fault = undefined as CallFault | undefined;
  const post = async (built: HttpRequest): Promise<Response> => {
    const responses = capabilities.apis[0] === 'responses';
    const sent = responses ? responsesRequest(connection, built) : built;
    const response = await send(connection, { ...sent, signal }, clock).catch((error: unknown) => {
      throw (fault = asFault(error));
    });
    const events = untilError(response, clock);
    const native = connection.provider === 'anthropic' || connection.provider === 'google';
    const chunks = native
      ? events
      : chatChunks(responses ? responseChunks(events, () => call.onText?.('', true)) : events);
    return asEventStream(chunks, (error) => (fault = asFault(error)));
  };
  const stream = await callSdk(connection, request, capabilities, post).catch((error: unknown) => {
    throw fault ?? asFault(error);
  });

  const { text, thought, finish, error, bytes, unsupported } = await readParts(stream, call);
  // Once the finish marker is in, a broken connection loses only the usage.
  if (fault && !(fault.reason === 'streamInterrupted' && finish)) throw fault;
  if (!finish) throw new CallFault('streamInterrupted', 'The stream ended before the reply was complete.');
  if (error !== undefined) throw asFault(error);
  const { unified, raw = '' } = finish.finishReason;
  // The SDK has no class for Gemini's refusal of a language.
  if (unified === 'content-filter' || raw === 'LANGUAGE')
    throw new CallFault('contentRefused', `${text} (${raw})`.trim());
  // Anthropic says to discard such a reply.
  if (raw === 'schema_enforcement_failed')
    throw new CallFault('schemaMismatch', `The reply ended with "${raw}".`);
  if (unified === 'error' || raw === 'error')
    throw new CallFault('serverError', `The reply ended with "${raw}".`);
  const cutOff = unified === 'length';
  const cap = outputTokens(request, capabilities);
  const usage = usageOf(finish.usage, text, connection);
  const isReported = usage.inputTokens !== null && usage.outputTokens !== null;
  const dropped = droppedFrom(call, unsupported);
  return {
    text,
    cutOff,
    thought: thought || (finish.usage.outputTokens.reasoning ?? 0) > 0,
    usage,
    ...((cap < request.maxOutputTokens || unsupported.includes('maxOutputTokens')) && { capLowered: true }),
    ...(!isReported && { estimate: estimatedUsage(request, bytes, cap, cutOff) }),
    ...(dropped.length > 0 && { dropped }),
  };
}

/** The settings that were left out, after a refusal or because the SDK knows that the model does not take them. */
function droppedFrom(
  { request, capabilities }: Exchange,
  unsupported: readonly string[],
): NonNullable<Reply['dropped']> {
  const temperature =
    request.temperature !== undefined && (!capabilities.temperature || unsupported.includes('temperature'));
  const effort =
    request.effort && !thinkingFor(request, capabilities.effort, outputTokens(request, capabilities));
  return [...(temperature ? (['temperature'] as const) : []), ...(effort ? (['effort'] as const) : [])];
}

function asFault(error: unknown): CallFault {
  return error instanceof CallFault ? error : new CallFault('serverError', messageOf(error));
}

/** Passes the events on, and throws at an error that arrives in a response with status 200. */
async function* untilError(response: Response, clock: Clock): AsyncGenerator<WireEvent | typeof DONE> {
  for await (const event of eventsOf(response)) {
    if (event !== DONE) {
      const inner = isList(event.choices) ? event.choices[0] : event.response;
      const isError = event.object === 'error' || (event.type === 'error' && !event.error);
      const error = isError ? event : event.error || (isRecord(inner) && inner.error);
      if (error) throw classify(response, JSON.stringify({ error }), clock.now());
    }
    yield event;
  }
}

/** Writes the events again in the strict form that the SDK's parser needs. */
function asEventStream(
  events: AsyncIterator<WireEvent | typeof DONE>,
  onError: (error: unknown) => unknown,
): Response {
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await events.next().catch((error: unknown) => void onError(error));
      if (!next || next.done === true || next.value === DONE) controller.close();
      else controller.enqueue(encoder.encode(`data: ${JSON.stringify(next.value)}\n\n`));
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

async function readParts(
  stream: SdkStream,
  { connection, signal, onText }: Exchange,
): Promise<{
  text: string;
  thought: boolean;
  finish?: Finish;
  error?: unknown;
  bytes: number;
  unsupported: string[];
}> {
  const encoder = new TextEncoder();
  const text = redactedText(connection.key);
  let soFar = '';
  let bytes = 0;
  let thought = false;
  let finish: Finish | undefined;
  let error: unknown;
  let unsupported: string[] = [];
  for await (const part of itemsOf(stream, 'serverError')) {
    signal.throwIfAborted();
    if (part.type === 'finish') {
      // The SDK also finishes a stream that merely stopped, but then has no raw reason.
      if (part.finishReason.raw !== undefined) finish = part;
      break;
    }
    if (part.type === 'stream-start')
      unsupported = part.warnings.flatMap((warning) =>
        warning.type === 'unsupported' ? warning.feature : [],
      );
    if (part.type === 'error') error ??= part.error;
    if (part.type === 'reasoning-start') thought = true;
    if (part.type === 'text-delta' || part.type === 'reasoning-delta') {
      bytes += encoder.encode(part.delta).length;
      if (bytes > LIMITS.replyBytes) throw tooLarge();
    }
    if (part.type === 'reasoning-start' || part.type === 'reasoning-delta') onText?.(soFar, true);
    if (part.type === 'text-delta') {
      soFar = text.add(part.delta);
      if (soFar !== '') onText?.(soFar);
    }
  }
  signal.throwIfAborted();
  const whole = text.whole();
  if (finish && whole !== soFar) onText?.(whole);
  return { text: whole, thought, finish, error, bytes, unsupported };
}
