import { isList, isRecord } from '../../../base/json';
import { DONE, notAnApi, type WireEvent } from './events';

function count(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 0 ? value : undefined;
}

function nonEmpty(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

function usageOf(usage: WireEvent): WireEvent {
  const input = count(usage.prompt_tokens);
  const total = count(usage.total_tokens);
  // Some servers count thinking in the total alone.
  const output = Math.max(count(usage.completion_tokens) ?? 0, input && total ? total - input : 0);
  return { ...usage, prompt_tokens: input, completion_tokens: output, total_tokens: total };
}

/**
 * Turns what an OpenAI-compatible server sent into well-formed chunks. The SDK would drop the text of a whole
 * completion, and fail both at a `[DONE]` without a finish reason and at a wrong type in a field that we never read.
 */
export async function* chatChunks(events: AsyncIterable<WireEvent | typeof DONE>): AsyncGenerator<WireEvent> {
  let finished = false;
  let understood = false;
  let unknownEvent: WireEvent | undefined;
  for await (const event of events) {
    if (event === DONE) {
      if (!finished) yield { choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] };
      // Some servers keep the connection open.
      return;
    }
    const usage = isRecord(event.usage) ? usageOf(event.usage) : undefined;
    const choice = isList(event.choices) ? event.choices[0] : undefined;
    if (!isRecord(choice)) {
      if (usage) yield { choices: [], usage };
      if (!isList(event.choices)) unknownEvent ??= event;
      continue;
    }
    const message = [choice.delta, choice.message].find(isRecord) ?? { content: choice.text };
    const delta = {
      content: isList(message.content) ? message.content : nonEmpty(message.content),
      reasoning_content: nonEmpty(message.reasoning_content) ?? nonEmpty(message.reasoning),
      refusal: nonEmpty(message.refusal),
    };
    const finish_reason = nonEmpty(choice.finish_reason) ?? (message === choice.message ? 'stop' : undefined);
    finished ||= finish_reason !== undefined;
    understood = true;
    yield { choices: [{ index: 0, delta, finish_reason }], usage };
  }
  if (unknownEvent && !understood) throw notAnApi(JSON.stringify(unknownEvent));
}
