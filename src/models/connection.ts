import { azureAddress, deploymentIn, isAzure, isAzureHost, VERSION_QUERY } from './azure';

export const PROVIDER_NAMES = [
  'anthropic',
  'openai',
  'azure',
  'google',
  'openrouter',
  'ollama',
  'compatible',
] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

/** The provider that has no API: a person copies each question into a chat, and pastes the reply back. */
export const CHAT = 'chat';
export const PROVIDER_NAMES_WITH_CHAT = [...PROVIDER_NAMES, CHAT] as const;

/** How to reach a model. It lives in memory, and never in a log. */
export interface Connection {
  readonly provider: ProviderName;
  readonly baseUrl: string;
  /** Empty for a server that wants none. */
  readonly key: string;
  readonly model: string;
}

export interface ProviderFacts {
  readonly label: string;
  /** Empty where there is no usual address. */
  readonly baseUrl: string;
  /** What an address looks like, where there is no usual one. */
  readonly sampleAddress?: string;
  /** The environment variable from which the command line takes the key. */
  readonly keyVariable: string;
  /** Further variables that the provider's own tools read. */
  readonly otherKeyVariables?: readonly string[];
  readonly needsKey: boolean;
}

export const PROVIDERS: Readonly<Record<ProviderName | typeof CHAT, ProviderFacts>> = {
  anthropic: {
    label: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    keyVariable: 'ANTHROPIC_API_KEY',
    needsKey: true,
  },
  openai: {
    label: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    keyVariable: 'OPENAI_API_KEY',
    needsKey: true,
  },
  azure: {
    label: 'Azure OpenAI',
    baseUrl: '',
    sampleAddress: 'https://my-resource.openai.azure.com',
    keyVariable: 'AZURE_OPENAI_API_KEY',
    needsKey: true,
  },
  google: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariable: 'GEMINI_API_KEY',
    otherKeyVariables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
    needsKey: true,
  },
  openrouter: {
    label: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    needsKey: true,
  },
  ollama: {
    label: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    keyVariable: 'OLLAMA_API_KEY',
    needsKey: false,
  },
  compatible: {
    label: 'OpenAI-compatible',
    baseUrl: '',
    sampleAddress: 'http://localhost:8080/v1',
    keyVariable: 'PARETOSCOPE_API_KEY',
    needsKey: false,
  },
  chat: { label: 'Any chat', baseUrl: '', keyVariable: '', needsKey: false },
};

/** The variable with the key for a task model at an address of its own. */
export const TASK_KEY_VARIABLE = 'PARETOSCOPE_TASK_API_KEY';

export function keyVariablesOf(provider: ProviderName): string[] {
  return [PROVIDERS[provider].keyVariable, ...(PROVIDERS[provider].otherKeyVariables ?? [])];
}

/** Only the provider's own address needs a key, since a gateway at another may hold the key itself. */
export function needsKey({ provider, baseUrl }: Pick<Connection, 'provider' | 'baseUrl'>): boolean {
  return isAzureHost(baseUrl) || (PROVIDERS[provider].needsKey && baseUrl === PROVIDERS[provider].baseUrl);
}

const KEY_IN_PATH = /\/(sk-[\w-]{16,}|AIza[\w-]{30,})/;
const PASTED_ENDPOINT = /\/(chat\/completions|responses|messages|models)$/;

/** What is wrong with a base URL, or null. The text never repeats the address, which may hold a secret. */
export function addressFault(baseUrl: string): string | null {
  const address = baseUrl.trim();
  if (address === '') return "Enter the server's address, such as http://localhost:8080/v1.";
  if (!/^https?:\/\//i.test(address)) return 'The address must begin with http:// or https://.';
  if (!URL.canParse(address)) return 'The address is not a valid URL. Check its host and port.';
  const url = new URL(address);
  if (url.username !== '' || url.password !== '') {
    return 'The address must not hold a user name or password. Give the key separately.';
  }
  if ((url.search !== '' && !VERSION_QUERY.test(url.search)) || url.hash !== '') {
    return 'The address must not have a "?" or "#" part, other than ?api-version=. If that part holds a key, give the key separately.';
  }
  return KEY_IN_PATH.test(url.pathname) ? 'The address seems to hold a key. Give the key separately.' : null;
}

/** What keeps a key out of an HTTP header, or null. Whitespace around it is no fault. */
export function keyFault(key: string): string | null {
  const place = key.trim().search(/[^\x20-\x7e]/);
  return place < 0
    ? null
    : `Character ${place + 1} of the key is a line break or not ASCII, and cannot be sent. Copy the key again.`;
}

/** The connection as it is used: trimmed, and with the address that the endpoints' paths are added to. */
export function tidyConnection({ provider, baseUrl, key, model }: Connection): Connection {
  const address = addressFault(baseUrl) === null ? tidyAddress(provider, new URL(baseUrl.trim())) : baseUrl;
  return {
    provider,
    baseUrl: address,
    key: key.trim(),
    model: model.trim() || (deploymentIn(address) ?? ''),
  };
}

/** The URL of an endpoint. Its path goes before the address's query. */
export function endpointOf(baseUrl: string, path: string): string {
  return baseUrl.replace(/(?=\?)|$/, path);
}

function tidyAddress(provider: ProviderName, { href, origin, pathname, search }: URL): string {
  const path = pathname.replace(/\/+$/, '').replace(PASTED_ENDPOINT, '');
  if (isAzure({ provider, baseUrl: href })) return azureAddress(origin + path, search);
  if (provider === 'ollama') return `${origin}${path.replace(/\/(v1|api\/chat|api\/generate|api)$/, '')}/v1`;
  const usual = PROVIDERS[provider].baseUrl;
  return path === '' && usual.startsWith(`${origin}/`) ? usual : origin + path + search;
}
