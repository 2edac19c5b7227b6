import { isList, isRecord } from '../../base/json';
import { deploymentIn, v1Address } from '../azure';
import { endpointOf, type Connection } from '../connection';
import { DONE, type WireEvent } from './stream/events';
import type { HttpRequest } from './http';

// OpenAI's Responses API is spoken by translating a chat completion's request and chunks. The SDK's own reader
// ends a broken stream with the same raw reason as a whole one, and can't read a model that doesn't stream.

/** The families that OpenAI serves through the Responses API alone. */
export const RESPONSES_ONLY = /codex|^(gpt|o\d)[\w.-]*-pro\b|deep-research|computer-use/;

const FINISH_REASONS = new Map<unknown, string>([
  ['max_output_tokens', 'length'],
  ['content_filter', 'content_filter'],
]);

function recordsIn(list: unknown): WireEvent[] {
  return isList(list) ? list.filter(isRecord) : [];
}

function inputOf({ role, content }: WireEvent): WireEvent {
  const parts = recordsIn(content).map(({ text }) => ({ type: 'input_text', text }));
  return { role, content: isList(content) ? parts : content };
}

/** The request to the Responses API that asks what this request for a chat completion asks. */
export function responsesRequest(connection: Connection, { body }: HttpRequest): HttpRequest {
  const chat = isRecord(body) ? body : {};
  const { response_format: format, reasoning_effort: effort } = chat;
  const deployment = deploymentIn(connection.baseUrl);
  return {
    url: endpointOf(deployment ? v1Address(connection.baseUrl) : connection.baseUrl, '/responses'),
    body: {
      model: deployment ?? chat.model,
      input: recordsIn(chat.messages).map(inputOf),
      max_output_tokens: chat.max_completion_tokens ?? chat.max_tokens,
      temperature: chat.temperature,
      reasoning: effort === undefined ? undefined : { effort },
      text: isRecord(format)
        ? { format: { type: format.type, ...(isRecord(format.json_schema) && format.json_schema) } }
        : undefined,
      prompt_cache_key: chat.prompt_cache_key,
      stream: chat.stream,
      // Unlike a chat completion, a response stays on the provider's servers unless the request says otherwise.
      store: false,
    },
  };
}

function chunk(delta: WireEvent, finish_reason?: string): WireEvent {
  return { choices: [{ delta, finish_reason }] };
}

function chatUsage(usage: WireEvent): WireEvent {
  return {
    prompt_tokens: usage.input_tokens,
    completion_tokens: usage.output_tokens,
    total_tokens: usage.total_tokens,
    prompt_tokens_details: usage.input_tokens_details,
    completion_tokens_details: usage.output_tokens_details,
  };
}

/** A model may comment on its work in messages of their own, which are no part of its answer. */
function isCommentary(item: unknown): boolean {
  return isRecord(item) && item.phase === 'commentary';
}

/** The last chunks of a response. They include its text if that has not been streamed. */
function* endingOf(response: WireEvent, streamed: boolean): Generator<WireEvent, void> {
  const messages = recordsIn(response.output).filter(
    (item) => item.type === 'message' && !isCommentary(item),
  );
  const parts = messages.flatMap(({ content }) => recordsIn(content));
  if (!streamed) yield* parts.map(({ text, refusal }) => chunk({ content: text ?? refusal }));
  const cause = isRecord(response.incomplete_details) ? response.incomplete_details.reason : undefined;
  const whole = parts.some(({ type }) => type === 'refusal') ? 'content_filter' : 'stop';
  const unfinished = response.status !== undefined && response.status !== 'completed';
  const reason = FINISH_REASONS.get(cause) ?? (unfinished ? 'error' : whole);
  yield { ...chunk({}, reason), usage: isRecord(response.usage) ? chatUsage(response.usage) : undefined };
}

/** Turns the events of the Responses API, or one whole response, into the chunks of a chat completion. */
export async function* responseChunks(
  events: AsyncIterable<WireEvent | typeof DONE>,
  onThinking?: () => void,
): AsyncGenerator<WireEvent, void> {
  let streamed = false;
  let commenting = false;
  for await (const event of events) {
    if (event === DONE) return;
    const { type, item, delta, response } = event;
    if (type === 'response.output_item.added') {
      commenting = isCommentary(item);
      if (isRecord(item) && item.type === 'reasoning') onThinking?.();
    } else if (type === 'response.output_text.delta' || type === 'response.refusal.delta') {
      streamed ||= !commenting;
      if (!commenting) yield chunk({ content: delta });
    } else if (/^response\.(completed|incomplete|failed)$/.test(String(type)) && isRecord(response)) {
      yield* endingOf(response, streamed);
      // Some servers keep the connection open.
      return;
    } else if (event.object === 'response') yield* endingOf(event, false);
    else if (type === undefined) yield event;
  }
}
