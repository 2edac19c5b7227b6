import { isAzure } from '../azure';
import type { Connection, ProviderName } from '../connection';
import type { CallFault } from '../errors/fault';
import type { ModelRequest } from '../model';
import { estimatedInput } from '../token-estimate';
import { assumedEffortForm, type EffortForm } from './effort';
import { RESPONSES_ONLY } from './responses';

/** The optional parts of a request, as far as a model is known to take them. */
export interface Capabilities {
  /** Those of OpenAI's two APIs that have not been refused. The first is used, unless the provider has its own. */
  readonly apis: readonly ('chat' | 'responses')[];
  readonly format: 'schema' | 'json' | 'plain';
  readonly temperature: boolean;
  readonly effort: EffortForm;
  /** The unchanging start of a prompt is marked for the provider's cache. */
  readonly cacheMarks: boolean;
  /** False puts the system text at the top of the prompt. */
  readonly systemRole: boolean;
  /** The names for the token limit that have not been refused. The first is sent. */
  readonly limitNames: readonly string[];
  readonly streamOptions: boolean;
  readonly stream: boolean;
  /** OpenRouter is told to use only providers that honour every parameter. */
  readonly requireParameters: boolean;
  /** The most output tokens that the model allows. */
  readonly outputCap: number;
  /** The tokens of the context that this prompt leaves for the reply. It holds for one call only. */
  readonly contextLeft: number;
}

export function assumedCapabilities(connection: Connection): Capabilities {
  const { provider, model } = connection;
  const openai = provider === 'openai' || isAzure(connection);
  const names = ['max_tokens', 'max_completion_tokens'];
  return {
    apis: openai && RESPONSES_ONLY.test(model) ? ['responses', 'chat'] : ['chat', 'responses'],
    format: 'schema',
    temperature: true,
    effort: assumedEffortForm(connection),
    cacheMarks: provider === 'anthropic' || (provider === 'openrouter' && model.includes('anthropic/')),
    systemRole: true,
    limitNames: openai ? names.toReversed() : names,
    streamOptions: true,
    stream: true,
    requireParameters: provider === 'openrouter',
    outputCap: Infinity,
    contextLeft: Infinity,
  };
}

export function outputTokens(request: ModelRequest, capabilities: Capabilities): number {
  return Math.min(request.maxOutputTokens, capabilities.outputCap, capabilities.contextLeft);
}

/** Fewer tokens than this hold no useful reply. */
const LEAST_OUTPUT = 256;
const TOKEN_LIMIT = /max_?(completion_?|output_?|new_?)?tokens/i;
const TOO_HIGH = /too (large|high|big)|at most|maximum|less than|not be greater|range|exceed|[<>]/i;
/** llama.cpp fails to parse its own model's reply when it could not build the schema's grammar. */
const FORMAT =
  /response_?(format|mime)|text\.format|schema|grammar|json[ _](object|mode)|structured.output|output_(config|format)|tool_choice|guided|initialize samplers|parse input at pos|for format/i;
const SYSTEM_ROLE = /(system|developer)\W+(role|instruction|message)|role\W.*\b(system|developer)\b/i;
/** How OpenAI and Azure say that a model has no Chat Completions. */
const NOT_FOR_CHAT =
  /v1\/responses|responses (api|endpoint)|not a chat model|chatCompletion operation does not work|requested operation is unsupported/i;
/** Gemini and others refuse a parameter without naming it. */
const UNNAMED_PARAMETER =
  /invalid argument|(unknown|unsupported|unrecogni[sz]ed|unexpected|extra) (request )?(field|param|argument|input|key)/i;

/** Returns the change to try next, if the server's refusal points to an optional part of the request. */
export function fallBack(
  fault: CallFault,
  provider: ProviderName,
  request: ModelRequest,
  capabilities: Capabilities,
): Partial<Capabilities> | undefined {
  const { reason, message } = fault;
  const { format, temperature, stream, streamOptions, limitNames } = capabilities;
  const sent = outputTokens(request, capabilities);
  if (reason === 'contextTooLong') return contextLeftIn(message, sent, estimatedInput(request));
  if (reason !== 'badRequest' && reason !== 'serverError' && reason !== 'schemaMismatch') return undefined;

  const chat = provider !== 'anthropic' && provider !== 'google';
  if (chat && reason === 'badRequest' && refusesApi(fault, capabilities))
    return { apis: capabilities.apis.slice(1) };
  const simplerFormat: Partial<Capabilities> | undefined =
    request.schema && format !== 'plain'
      ? { format: format === 'schema' && provider !== 'anthropic' ? 'json' : 'plain' }
      : undefined;
  if (reason === 'schemaMismatch') return simplerFormat;
  const noTemperature = temperature && request.temperature !== undefined ? { temperature: false } : undefined;
  const simplerEffort: Partial<Capabilities> | undefined =
    request.effort && capabilities.effort !== 'none'
      ? { effort: !chat && capabilities.effort === 'level' ? 'budget' : 'none' }
      : undefined;
  const noStreamOptions = chat && stream && streamOptions ? { streamOptions: false } : undefined;

  // An outage's message may mention a stream or a limit, so a 5xx counts only if it says "not supported".
  if (reason === 'serverError' && !/not (support|implement)|unsupported/i.test(message)) {
    return FORMAT.test(message) ? simplerFormat : undefined;
  }
  if (capabilities.requireParameters && /no endpoints found.*parameters/i.test(message)) {
    return { requireParameters: false };
  }
  if (capabilities.cacheMarks && message.includes('cache_control')) return { cacheMarks: false };
  // Anthropic's effort lies beside its format, under the same key.
  if (simplerEffort && /[_.]effort|effort param|adaptive/i.test(message)) return simplerEffort;
  // A schema may have a parameter that is called temperature, so the format is looked for first.
  if (simplerFormat && FORMAT.test(message)) return simplerFormat;
  if (noTemperature && /temperature/i.test(message)) return noTemperature;
  if (simplerEffort && /effort|think|reasoning/i.test(message)) return simplerEffort;
  if (noStreamOptions && /stream_?options|include_usage/i.test(message)) return noStreamOptions;
  if (chat && stream && /\bstream(ing)?\b/i.test(message)) return { stream: false };
  if (TOKEN_LIMIT.test(message)) {
    if (TOO_HIGH.test(message)) return lowerCap(message, sent);
    if (chat && limitNames.length > 0) return { limitNames: limitNames.slice(1) };
  }
  if (capabilities.systemRole && SYSTEM_ROLE.test(message)) return { systemRole: false };
  return UNNAMED_PARAMETER.test(message)
    ? (simplerFormat ?? noStreamOptions ?? noTemperature ?? simplerEffort)
    : undefined;
}

/** A gateway may lack the Responses API, and translate a chat completion for the model itself. */
function refusesApi({ status, message }: CallFault, { apis: [api, other] }: Capabilities): boolean {
  if (other === undefined) return false;
  return api === 'chat' ? NOT_FOR_CHAT.test(message) : status === 404 || status === 405;
}

function lowerCap(message: string, sent: number): Partial<Capabilities> | undefined {
  const words = message.replace(/^HTTP \d+/, '');
  const named = [...words.matchAll(/(?<![\w.-])(\d+(?:,\d{3})*)(?![\w-])( \(exclusive\))?/g)]
    .map(([, digits = '', exclusive]) => Number(digits.replaceAll(',', '')) - (exclusive ? 1 : 0))
    .filter((cap) => cap >= LEAST_OUTPUT && cap < sent);
  const outputCap = named.length > 0 ? Math.max(...named) : Math.floor(sent / 2);
  return outputCap >= LEAST_OUTPUT ? { outputCap } : undefined;
}

/** vLLM and others refuse a prompt that fits, if the prompt and the output cap together do not. */
function contextLeftIn(message: string, sent: number, estimate: number): Partial<Capabilities> | undefined {
  const context = /(?:context length (?:is only|is|of) |\+ \d+ > )(\d+)/i.exec(message)?.[1];
  const prompt = /(\d+)(?: in the messages| input tokens| of text input| \+ \d+ >)/i.exec(message)?.[1];
  const most = Number(context) - Number(prompt);
  // Newer versions stop counting at the first token that does not fit, so their count is only a lower bound.
  const isBound = most >= sent - 1 || /at least|upper bound/i.test(message);
  const likely = Number(context) - Math.max(estimate, Math.ceil(1.25 * Number(prompt)));
  const contextLeft = !isBound
    ? most
    : likely >= LEAST_OUTPUT && likely < sent
      ? likely
      : Math.floor(Math.min(most, sent) / 2);
  return contextLeft >= LEAST_OUTPUT && contextLeft < sent ? { contextLeft } : undefined;
}
