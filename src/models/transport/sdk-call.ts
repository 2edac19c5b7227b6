import type { LanguageModel } from 'ai';
import { isRecord, type JsonObject } from '../../base/json';
import type { Connection } from '../connection';
import type { ModelRequest } from '../model';
import { outputTokens, type Capabilities } from './fall-backs';
import { anthropicSchema, geminiSchema, grammarSchema, isClosed, strictSchema } from './schemas';

type SdkModel = Extract<LanguageModel, { specificationVersion: 'v3' }>;
type SdkOptions = Parameters<SdkModel['doStream']>[0];
export type SdkStream = Awaited<ReturnType<SdkModel['doStream']>>['stream'];

type Body = Readonly<Record<string, unknown>>;
/** Sends the request that the SDK has built. */
export type Post = (url: string, body: Body, headers: Readonly<Record<string, string>>) => Promise<Response>;

interface Dialect {
  /** Loads the provider's code. */
  load(settings: { baseURL: string; apiKey: string; fetch: typeof fetch }, model: string): Promise<SdkModel>;
  readonly options?: Partial<SdkOptions>;
  /** Sets what the SDK has no option for. */
  edit(body: Body): Body;
}

function anthropic(schema: JsonObject | undefined): Dialect {
  return {
    load: async (settings, model) => (await import('@ai-sdk/anthropic')).createAnthropic(settings)(model),
    options: schema && {
      responseFormat: { type: 'json', schema: anthropicSchema(schema) },
      // A tool's input may hold free-form values, which a constrained reply may not.
      providerOptions: { anthropic: { structuredOutputMode: isClosed(schema) ? 'auto' : 'jsonTool' } },
    },
    edit: (body) => body,
  };
}

/** The SDK would convert the schema to Gemini's older dialect, which loses the bounds. */
function google(schema: JsonObject | undefined, manner: Capabilities): Dialect {
  const responseJsonSchema = schema && manner.format === 'schema' ? geminiSchema(schema) : undefined;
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

function chatFormat({ provider }: Connection, schema: JsonObject, manner: Capabilities): Body {
  if (manner.format === 'json') return { type: 'json_object' };
  const strict = (provider === 'openai' || provider === 'openrouter') && isClosed(schema);
  const adapted = strict ? strictSchema(schema) : grammarSchema(schema);
  return { type: 'json_schema', json_schema: { name: 'reply', strict, schema: adapted } };
}

function chat(connection: Connection, schema: JsonObject | undefined, manner: Capabilities): Dialect {
  const [limitName] = manner.limitNames;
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
      response_format: schema && chatFormat(connection, schema, manner),
      stream: manner.stream ? true : undefined,
      stream_options: manner.stream && manner.streamOptions ? { include_usage: true } : undefined,
      provider: schema && manner.requireParameters ? { require_parameters: true } : undefined,
    }),
  };
}

function promptOf({ system, prompt }: ModelRequest, manner: Capabilities): SdkOptions['prompt'] {
  const user = (text: string): SdkOptions['prompt'] => [{ role: 'user', content: [{ type: 'text', text }] }];
  if (system === '') return user(prompt);
  return manner.systemRole
    ? [{ role: 'system', content: system }, ...user(prompt)]
    : user(`${system}\n\n${prompt}`);
}

/**
 * Starts one request through the SDK's provider. `streamText` is left out, and with it the SDK's retries,
 * its parsing of the reply and its writing to the console.
 */
export async function callSdk(
  connection: Connection,
  request: ModelRequest,
  manner: Capabilities,
  post: Post,
): Promise<SdkStream> {
  const schema = manner.format === 'plain' ? undefined : request.schema;
  const dialect =
    connection.provider === 'anthropic'
      ? anthropic(schema)
      : connection.provider === 'google'
        ? google(schema, manner)
        : chat(connection, schema, manner);
  const sdkFetch: typeof fetch = (url, init) => {
    const body: unknown = typeof init?.body === 'string' ? JSON.parse(init.body) : undefined;
    if (typeof url !== 'string' || !isRecord(body)) throw new Error('The SDK built an unexpected request.');
    const beta = new Headers(init?.headers).get('anthropic-beta');
    return post(url, dialect.edit(body), beta === null ? {} : { 'anthropic-beta': beta });
  };
  // With both settings given, the SDK reads neither from the environment. The real key is added on sending.
  const model = await dialect.load(
    { baseURL: connection.baseUrl, apiKey: '', fetch: sdkFetch },
    connection.model,
  );
  const { stream } = await model.doStream({
    prompt: promptOf(request, manner),
    maxOutputTokens: outputTokens(request, manner),
    temperature: manner.temperature ? request.temperature : undefined,
    ...dialect.options,
  });
  return stream;
}
