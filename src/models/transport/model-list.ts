import { isList, isRecord } from '../../base/json';
import type { Price } from '../call';
import type { ProviderName } from '../connection';

export interface ListedModel {
  readonly id: string;
  readonly price?: Price;
}

export interface ModelPage {
  readonly models: readonly ListedModel[];
  /** The query that asks for the next page. */
  readonly next?: Readonly<Record<string, string>>;
}

type Entry = Readonly<Record<string, unknown>>;

/** OpenAI's list says nothing of a model but its name. */
const OPENAI_NOT_CHAT =
  /embed|whisper|tts|dall-e|image|sora|audio|realtime|transcribe|moderation|babbage|davinci|instruct|deep-research|computer-use/;

/** Reads the chat models in one page of `GET /models`, for which the SDK has no call. Undefined if it is no such list. */
export function readModelPage(provider: ProviderName, body: unknown): ModelPage | undefined {
  const page = isRecord(body) ? body : { data: body };
  // Ollama has null for its list until a model is pulled.
  const entries = page.data === null && page.object === 'list' ? [] : (page.data ?? page.models);
  if (!isList(entries)) return undefined;
  const models = entries.filter(isRecord).flatMap((entry) => {
    const name = entry.id ?? entry.name;
    if (typeof name !== 'string' || !canChat(provider, name, entry)) return [];
    const price = provider === 'openrouter' ? priceOf(entry.pricing) : undefined;
    return { id: provider === 'google' ? name.replace(/^models\//, '') : name, ...(price && { price }) };
  });
  const { nextPageToken, has_more, last_id } = page;
  if (typeof nextPageToken === 'string' && nextPageToken !== '') {
    return { models, next: { pageToken: nextPageToken } };
  }
  return has_more === true && typeof last_id === 'string'
    ? { models, next: { after_id: last_id } }
    : { models };
}

function canChat(provider: ProviderName, name: string, entry: Entry): boolean {
  const allows = (list: unknown, item: string): boolean => !isList(list) || list.includes(item);
  switch (provider) {
    case 'openai':
      return !OPENAI_NOT_CHAT.test(name.split(':', 2).join(':'));
    case 'google':
      return allows(entry.supportedGenerationMethods, 'generateContent') && !/tts|image/.test(name);
    default:
      if (/embed/i.test(name)) return false;
      return !isRecord(entry.architecture) || allows(entry.architecture.output_modalities, 'text');
  }
}

/** OpenRouter gives dollars a token as text, and -1 where the price depends on the route. */
function priceOf(pricing: unknown): Price | undefined {
  if (!isRecord(pricing)) return undefined;
  const perMillion = (value: unknown): number =>
    typeof value === 'string' ? Number((Number.parseFloat(value) * 1e6).toPrecision(12)) : NaN;
  const price = { input: perMillion(pricing.prompt), output: perMillion(pricing.completion) };
  return Object.values(price).every((amount) => Number.isFinite(amount) && amount >= 0) ? price : undefined;
}
