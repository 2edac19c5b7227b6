import type { AnthropicProvider } from '@ai-sdk/anthropic';
import { isRecord, type JsonObject } from '../../base/json';
import { isAzure } from '../azure';
import type { Connection } from '../connection';
import type { ModelRequest } from '../model';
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

function anthropic(schema: JsonObject | undefined): Adapter {
  return {
    load: async (settings, model) => (await import('@ai-sdk/anthropic')).createAnthropic(settings)(model),
    options: schema && {
      responseFormat: { type: 'json', schema: anthropicSchema(schema) },
      // A tool's input may hold free-form values, which a constrained reply may not.
      providerOptions: { anthropic: { structuredOutputMode: isClosed(schema) ? 'auto' : 'jsonTool' } },
    },
  };
}

/** The schema is set here, because the SDK would convert it to Gemini's older dialect, which loses the bounds. */
function google(schema: JsonObject | undefined, { format }: Capabilities): Adapter {
  const responseJsonSchema = schema && format === 'schema' ? geminiSchema(schema) : undefined;
  return {
    load: async (settings, model) =>
      (await import('@ai-sdk/google')).createGoogleGenerativeAI(settings)(model),
    options: schema && { responseFormat: { type: 'json' } },
    edit: ({ generationConfig: config, ...body }) => ({
      ...body,
      generationConfig: { ...(isRecord(config) && config), responseJsonSchema },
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
function chat(connection: Connection, schema: JsonObject | undefined, capabilities: Capabilities): Adapter {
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
      response_format: schema && chatFormat(connection, schema, capabilities),
      stream: stream ? true : undefined,
      stream_options: stream && streamOptions ? { include_usage: true } : undefined,
      provider: schema && requireParameters ? { require_parameters: true } : undefined,
    }),
  };
}

function adapterFor(connection: Connection, request: ModelRequest, capabilities: Capabilities): Adapter {
  const schema = capabilities.format === 'plain' ? undefined : request.schema;
  if (connection.provider === 'anthropic') return anthropic(schema);
  if (connection.provider === 'google') return google(schema, capabilities);
  return chat(connection, schema, capabilities);
}

function promptOf({ system, prompt }: ModelRequest, { systemRole }: Capabilities): SdkOptions['prompt'] {
  const user = (text: string): SdkOptions['prompt'] => [{ role: 'user', content: [{ type: 'text', text }] }];
  if (system === '') return user(prompt);
  return systemRole ? [{ role: 'system', content: system }, ...user(prompt)] : user(`${system}\n\n${prompt}`);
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
    prompt: promptOf(request, capabilities),
    maxOutputTokens: outputTokens(request, capabilities),
    temperature: capabilities.temperature ? request.temperature : undefined,
    ...adapter.options,
  });
  return stream;
}
