import type { AnthropicProvider } from '@ai-sdk/anthropic';
import { isRecord, type JsonObject } from '../../base/json';
import { isAzure } from '../azure';
import type { Connection } from '../connection';
import type { ModelRequest } from '../model';
import { thinkingFor, type Thinking } from './effort';
import { outputTokens, type Capabilities } from './fall-backs';
import type { HttpRequest } from './http';
import { anthropicSchema, geminiSchema, grammarSchema, isClosed, strictSchema } from './schemas';

/** Every provider of the SDK returns a model of this type. */
type SdkModel = ReturnType<AnthropicProvider>;
type SdkOptions = Parameters<SdkModel['doStream']>[0];
export type SdkStream = Awaited<ReturnType<SdkModel['doStream']>>['stream'];

type Body = Readonly<Record<string, unknown>>;

/** How the SDK is set up for one provider's API. */
interface Adapter {
  /** Loads the provider's code. */
  load(settings: { baseURL: string; apiKey: string; fetch: typeof fetch }, model: string): Promise<SdkModel>;
  readonly options?: Partial<SdkOptions>;
  /** Sets the parts of the request that the SDK has no option for. */
  readonly edit?: (body: Body) => Body;
}

function anthropic(schema: JsonObject | undefined, thinking: Thinking, cap: number): Adapter {
  const budget = thinking && 'budget' in thinking ? thinking.budget : 0;
  return {
    load: async (settings, model) => (await import('@ai-sdk/anthropic')).createAnthropic(settings)(model),
    options: {
      // The SDK adds the budget to the cap.
      maxOutputTokens: cap - budget,
      responseFormat: schema && { type: 'json', schema: anthropicSchema(schema) },
      providerOptions: {
        anthropic: {
          // A tool's input may hold free-form values, which a constrained reply may not.
          structuredOutputMode: !schema || isClosed(schema) ? 'auto' : 'jsonTool',
          ...(thinking && 'level' in thinking && { thinking: { type: 'adaptive' }, effort: thinking.level }),
          ...(budget > 0 && { thinking: { type: 'enabled', budgetTokens: budget } }),
        },
      },
    },
  };
}

/** The schema is set here, because the SDK would convert it to Gemini's older dialect, which loses the bounds. */
function google(schema: JsonObject | undefined, { format }: Capabilities, thinking: Thinking): Adapter {
  const thinkingConfig =
    thinking &&
    ('level' in thinking ? { thinkingLevel: thinking.level } : { thinkingBudget: thinking.budget });
  const responseJsonSchema = schema && format === 'schema' ? geminiSchema(schema) : undefined;
  return {
    load: async (settings, model) =>
      (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(model),
    options: schema && { responseFormat: { type: 'json' } },
    edit: ({ generationConfig: config, ...body }) => ({
      ...body,
      generationConfig: { ...(isRecord(config) && config), responseJsonSchema, thinkingConfig },
    }),
  };
}

function chatFormat({ provider, baseUrl }: Connection, schema: JsonObject, { format }: Capabilities): Body {
  if (format === 'json') return { type: 'json_object' };
  const strict =
    (provider === 'openai' || provider === 'openrouter' || isAzure({ provider, baseUrl })) &&
    isClosed(schema);
  const adapted = strict ? strictSchema(schema) : grammarSchema(schema);
  return { type: 'json_schema', json_schema: { name: 'reply', strict, schema: adapted } };
}

/** The SDK's streaming call can't leave out or rename the fields that some servers refuse, so they are set here. */
function chat(
  connection: Connection,
  schema: JsonObject | undefined,
  capabilities: Capabilities,
  thinking: Thinking,
): Adapter {
  const effort = thinking && 'level' in thinking ? thinking.level : undefined;
  const { limitNames, stream, streamOptions, requireParameters } = capabilities;
  const [limitName] = limitNames;
  return {
    async load(settings, model) {
      if (connection.provider === 'openai') {
        return (await import('@ai-sdk/openai')).createOpenAI(settings).chat(model);
      }
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ ...settings, name: connection.provider })(model);
    },
    edit: ({ max_tokens, max_completion_tokens, ...body }) => ({
      ...body,
      ...(limitName !== undefined && { [limitName]: max_tokens ?? max_completion_tokens }),
      ...(connection.provider === 'openrouter'
        ? { reasoning: effort && { effort } }
        : { reasoning_effort: effort }),
      response_format: schema && chatFormat(connection, schema, capabilities),
      stream: stream ? true : undefined,
      stream_options: stream && streamOptions ? { include_usage: true } : undefined,
      provider: schema && requireParameters ? { require_parameters: true } : undefined,
    }),
  };
}

function adapterFor(connection: Connection, request: ModelRequest, capabilities: Capabilities): Adapter {
  const schema = capabilities.format === 'plain' ? undefined : request.schema;
  const cap = outputTokens(request, capabilities);
  const thinking = thinkingFor(request, capabilities.effort, cap);
  if (connection.provider === 'anthropic') return anthropic(schema, thinking, cap);
  if (connection.provider === 'google') return google(schema, capabilities, thinking);
  return chat(connection, schema, capabilities, thinking);
}

/** Each of the SDK's providers reads its own key. */
const CACHE_MARK = {
  providerOptions: {
    anthropic: { cacheControl: { type: 'ephemeral' } },
    openaiCompatible: { cache_control: { type: 'ephemeral' } },
  },
};
/** No model caches fewer characters than this, so a shorter start is no reason to split a prompt. */
const LEAST_CACHED = 2000;

function promptOf(
  request: ModelRequest,
  { systemRole, cacheMarks }: Capabilities,
  { provider }: Connection,
): SdkOptions['prompt'] {
  const system = systemRole ? request.system : '';
  const prompt = system === request.system ? request.prompt : `${request.system}\n\n${request.prompt}`;
  const stable = cacheMarks ? (request.stableLength ?? 0) : 0;
  const split = stable >= LEAST_CACHED ? Math.max(0, stable - system.length) : 0;
  const [start, rest] = [prompt.slice(0, split), prompt.slice(split)];
  // Anthropic refuses a blank part.
  const splits = start.trim() !== '' && rest.trim() !== '';
  const parts = splits ? [{ text: start, ...CACHE_MARK }, { text: rest }] : [{ text: prompt }];
  const user = { role: 'user' as const, content: parts.map((part) => ({ type: 'text' as const, ...part })) };
  if (system === '') return [user];
  // OpenRouter reads a mark only on a part, and the SDK sends the system text whole.
  const marksSystem = !splits && stable >= system.length && provider === 'anthropic';
  return [{ role: 'system', content: system, ...(marksSystem && CACHE_MARK) }, user];
}

/**
 * Has the SDK's provider build one request, which `post` sends, and returns the reply as the SDK parses it.
 * `streamText` is not used, because it retries by itself and writes to the console.
 */
export async function callSdk(
  connection: Connection,
  request: ModelRequest,
  capabilities: Capabilities,
  post: (request: HttpRequest) => Promise<Response>,
): Promise<SdkStream> {
  const adapter = adapterFor(connection, request, capabilities);
  // The SDK adds an endpoint's path to the very end of an address, so it gets the address without its query.
  const [baseURL = '', query] = connection.baseUrl.split('?');
  const sdkFetch: typeof fetch = (url, init) => {
    const body: unknown = typeof init?.body === 'string' ? JSON.parse(init.body) : undefined;
    if (typeof url !== 'string' || !isRecord(body)) throw new Error('The SDK built an unexpected request.');
    const beta = new Headers(init?.headers).get('anthropic-beta');
    return post({
      url: query && !url.includes('?') ? `${url}?${query}` : url,
      body: adapter.edit?.(body) ?? body,
      headers: beta ? { 'anthropic-beta': beta } : {},
    });
  };
  // With both settings given, the SDK reads neither from the environment. The real key is added on sending.
  const settings = { baseURL, apiKey: '', fetch: sdkFetch };
  const model = await adapter.load(settings, connection.model);
  const { stream } = await model.doStream({
    prompt: promptOf(request, capabilities, connection),
    maxOutputTokens: outputTokens(request, capabilities),
    temperature: capabilities.temperature ? request.temperature : undefined,
    ...adapter.options,
  });
  return stream;
}
