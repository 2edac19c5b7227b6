import { isList, isRecord } from '../../base/json';
import { DONE, notAnApi, type WireEvent } from './events';

function count(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 0 ? value : undefined;
}

function words(value: unknown): string | undefined {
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
 * Whatever an OpenAI-compatible server sent, as the well-formed stream that the SDK insists on. A whole
 * completion becomes one chunk, and a `[DONE]` without a finish reason gets one.
 */
export async function* chatChunks(events: AsyncIterable<WireEvent | typeof DONE>): AsyncGenerator<WireEvent> {
  let finished = false;
  let understood = false;
  let stray: WireEvent | undefined;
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
      if (!isList(event.choices)) stray ??= event;
      continue;
    }
    const said = [choice.delta, choice.message].find(isRecord) ?? { content: choice.text };
    const delta = {
      content: isList(said.content) ? said.content : words(said.content),
      reasoning_content: words(said.reasoning_content) ?? words(said.reasoning),
      refusal: words(said.refusal),
    };
    const finish_reason = words(choice.finish_reason) ?? (said === choice.message ? 'stop' : undefined);
    finished ||= finish_reason !== undefined;
    understood = true;
    yield { choices: [{ index: 0, delta, finish_reason }], usage };
  }
  if (stray && !understood) throw notAnApi(JSON.stringify(stray));
}
