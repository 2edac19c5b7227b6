/** The wire formats. Azure, OpenRouter, Ollama and compatible servers speak OpenAI's, of which `responses` is the newer. */
export type Dialect = 'openai' | 'responses' | 'anthropic' | 'google';

export interface Spoken {
  readonly text: string;
  readonly cutOff?: boolean;
  /** Sent apart from the text. */
  readonly thinking?: string;
  /** Null for a server that reports none. Left out, a token is four characters. */
  readonly usage?: {
    readonly input: number;
    readonly output: number;
    readonly cost?: number;
    /** Parts of the output and of the input. */
    readonly thinking?: number;
    readonly cached?: number;
    readonly written?: number;
  } | null;
}

/** Server-sent events: those that carry the reply, and those that say that it is complete. */
export interface Events {
  readonly content: readonly string[];
  readonly ending: readonly string[];
}

export const MODEL_IDS = ['scripted', 'scripted-large'];

export function event(data: object): string {
  return `${'type' in data ? `event: ${String(data.type)}\n` : ''}data: ${JSON.stringify(data)}\n\n`;
}

export function dig(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce<unknown>(
    (item, key) => (typeof item === 'object' && item !== null ? Reflect.get(item, key) : undefined),
    value,
  );
}

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part) => textOf(dig(part, 'text'))).join('');
  return typeof content === 'string' ? content : '';
}

function said(messages: unknown, roles: readonly unknown[], field: string): string {
  return (Array.isArray(messages) ? messages : [])
    .filter((message) => roles.includes(dig(message, 'role')))
    .map((message) => textOf(dig(message, field)))
    .join('\n');
}

export function readQuestion(
  dialect: Dialect,
  body: object,
): { system: string; prompt: string; schema?: object } {
  const { system, prompt, schema } = {
    openai: {
      system: said(dig(body, 'messages'), ['system', 'developer'], 'content'),
      prompt: said(dig(body, 'messages'), ['user'], 'content'),
      schema: dig(body, 'response_format', 'json_schema', 'schema'),
    },
    responses: {
      system: said(dig(body, 'input'), ['system', 'developer'], 'content'),
      prompt: said(dig(body, 'input'), ['user'], 'content'),
      schema: dig(body, 'text', 'format', 'schema'),
    },
    anthropic: {
      system: textOf(dig(body, 'system')),
      prompt: said(dig(body, 'messages'), ['user'], 'content'),
      schema: dig(body, 'output_config', 'format', 'schema') ?? dig(body, 'tools', 0, 'input_schema'),
    },
    google: {
      system: textOf(dig(body, 'systemInstruction', 'parts')),
      prompt: said(dig(body, 'contents'), ['user'], 'parts'),
      schema:
        dig(body, 'generationConfig', 'responseJsonSchema') ??
        dig(body, 'generationConfig', 'responseSchema'),
    },
  }[dialect];
  return typeof schema === 'object' && schema !== null ? { system, prompt, schema } : { system, prompt };
}

/** Up to four deltas, so that a reader has to join them. */
function pieces(text: string): string[] {
  const size = Math.ceil(text.length / 4);
  return [0, 1, 2, 3].map((index) => text.slice(index * size, (index + 1) * size)).filter(Boolean);
}

function openaiUsage({ usage }: Spoken): object | undefined {
  if (!usage) return undefined;
  const { input, output, cost, thinking, cached, written } = usage;
  return {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: input + output,
    cost,
    prompt_tokens_details:
      (cached ?? written) === undefined ? undefined : { cached_tokens: cached, cache_write_tokens: written },
    completion_tokens_details: thinking === undefined ? undefined : { reasoning_tokens: thinking },
  };
}

/** The answer of an OpenAI-compatible server that does not stream. */
export function completion(spoken: Spoken): object {
  const message = { role: 'assistant', content: spoken.text, reasoning_content: spoken.thinking };
  const choices = [{ index: 0, message, finish_reason: spoken.cutOff ? 'length' : 'stop' }];
  return { id: 'chatcmpl-1', object: 'chat.completion', created: 1, choices, usage: openaiUsage(spoken) };
}

function openaiEvents(spoken: Spoken, body: object): Events {
  const head = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: dig(body, 'model') };
  const chunk = (delta: object, finish_reason: string | null = null) =>
    event({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const usage = dig(body, 'stream_options', 'include_usage') === true && openaiUsage(spoken);
  return {
    content: [
      chunk({ role: 'assistant', content: '' }),
      ...pieces(spoken.thinking ?? '').map((reasoning_content) => chunk({ reasoning_content })),
      ...pieces(spoken.text).map((content) => chunk({ content })),
    ],
    ending: [
      chunk({}, spoken.cutOff ? 'length' : 'stop'),
      ...(usage ? [event({ ...head, choices: [], usage })] : []),
      'data: [DONE]\n\n',
    ],
  };
}

/** The answer of the Responses API if it does not stream, which is also in its last event if it does. */
export function wholeResponse({ text, thinking, cutOff, usage }: Spoken) {
  const message = {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    status: cutOff ? 'incomplete' : 'completed',
    content: [{ type: 'output_text', text, annotations: [] }],
  };
  return {
    id: 'resp_1',
    object: 'response',
    status: cutOff ? 'incomplete' : 'completed',
    error: null,
    incomplete_details: cutOff ? { reason: 'max_output_tokens' } : null,
    output: [...(thinking ? [{ id: 'rs_1', type: 'reasoning', summary: [] }] : []), message],
    usage: usage && {
      input_tokens: usage.input,
      input_tokens_details: { cached_tokens: usage.cached ?? 0 },
      output_tokens: usage.output,
      output_tokens_details: { reasoning_tokens: usage.thinking ?? Math.ceil((thinking ?? '').length / 4) },
      total_tokens: usage.input + usage.output,
    },
  };
}

/** A message and its text are announced empty, filled by deltas, and then repeated whole. */
function itemEvents(
  item: ReturnType<typeof wholeResponse>['output'][number],
  output_index: number,
): object[] {
  const done = { type: 'response.output_item.done', output_index, item };
  const added = { ...done, type: 'response.output_item.added' };
  if (!('content' in item)) return [added, done];
  return [
    { ...added, item: { ...item, status: 'in_progress', content: [] } },
    ...item.content.flatMap((part, content_index) =>
      [
        { type: 'response.content_part.added', part: { ...part, text: '' } },
        ...pieces(part.text).map((delta) => ({ type: 'response.output_text.delta', delta })),
        { type: 'response.output_text.done', text: part.text },
        { type: 'response.content_part.done', part },
      ].map((data) => ({ ...data, item_id: item.id, output_index, content_index })),
    ),
    done,
  ];
}

function responsesEvents(spoken: Spoken): Events {
  const response = wholeResponse(spoken);
  const begun = { ...response, status: 'in_progress', incomplete_details: null, output: [], usage: null };
  const events = [
    { type: 'response.created', response: begun },
    ...response.output.flatMap(itemEvents),
    { type: `response.${response.status}`, response },
  ].map((data, sequence_number) => event({ ...data, sequence_number }));
  return { content: events.slice(0, -1), ending: events.slice(-1) };
}

/** Anthropic always reports usage. */
function anthropicEvents({ text, thinking, cutOff, usage }: Spoken, body: object): Events {
  const block = (index: number, content_block: object, deltas: object[]) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const name = dig(body, 'tools', 0, 'name');
  const index = thinking ? 1 : 0;
  const message = { id: 'msg_1', type: 'message', role: 'assistant', model: dig(body, 'model'), content: [] };
  const { input = 0, cached = 0, written = 0 } = usage ?? {};
  // Anthropic's count of the input leaves out what was read from the cache or written to it.
  const counted = {
    input_tokens: input - cached - written,
    cache_read_input_tokens: cached,
    cache_creation_input_tokens: written,
    output_tokens: 1,
  };
  const stop_reason = cutOff ? 'max_tokens' : name ? 'tool_use' : 'end_turn';
  return {
    content: [
      { type: 'message_start', message: { ...message, stop_reason: null, usage: counted } },
      { type: 'ping' },
      ...(thinking
        ? block(0, { type: 'thinking', thinking: '' }, [{ type: 'thinking_delta', thinking }])
        : []),
      ...block(
        index,
        name ? { type: 'tool_use', id: 'toolu_1', name, input: {} } : { type: 'text', text: '' },
        pieces(text).map((piece) =>
          name ? { type: 'input_json_delta', partial_json: piece } : { type: 'text_delta', text: piece },
        ),
      ),
    ].map(event),
    ending: [
      {
        type: 'message_delta',
        delta: { stop_reason },
        usage: {
          output_tokens: usage?.output ?? 0,
          output_tokens_details: { thinking_tokens: usage?.thinking },
        },
      },
      { type: 'message_stop' },
    ].map(event),
  };
}

function googleEvents({ text, thinking, cutOff, usage }: Spoken): Events {
  const chunk = (part: object, finishReason?: string, usageMetadata?: object) =>
    event({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason }], usageMetadata });
  // Gemini's count of the output leaves out the thinking.
  const counted = usage
    ? {
        promptTokenCount: usage.input,
        cachedContentTokenCount: usage.cached,
        candidatesTokenCount: usage.output - (usage.thinking ?? 0),
        thoughtsTokenCount: usage.thinking,
      }
    : undefined;
  return {
    content: [
      ...(thinking ? [chunk({ text: thinking, thought: true })] : []),
      ...pieces(text).map((piece) => chunk({ text: piece })),
    ],
    ending: [chunk({ text: '' }, cutOff ? 'MAX_TOKENS' : 'STOP', counted)],
  };
}

export const EVENTS: Record<Dialect, (spoken: Spoken, body: object) => Events> = {
  openai: openaiEvents,
  responses: responsesEvents,
  anthropic: anthropicEvents,
  google: googleEvents,
};

export const STREAM_ERRORS: Record<Dialect, object> = {
  openai: { error: { message: 'The server had an error.', type: 'server_error', param: null, code: null } },
  responses: { type: 'error', code: 'server_error', message: 'The server had an error.', param: null },
  anthropic: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
  google: { error: { code: 500, message: 'An internal error has occurred.', status: 'INTERNAL' } },
};

export const MODEL_LISTS: Partial<Record<Dialect, object>> = {
  openai: {
    object: 'list',
    data: MODEL_IDS.map((id) => ({ id, object: 'model', created: 1, owned_by: 'test' })),
  },
  anthropic: { data: MODEL_IDS.map((id) => ({ id, type: 'model' })), has_more: false },
  google: {
    models: MODEL_IDS.map((id) => ({
      name: `models/${id}`,
      supportedGenerationMethods: ['generateContent'],
    })),
  },
};
