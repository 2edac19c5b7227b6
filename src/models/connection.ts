export const PROVIDER_NAMES = [
  'anthropic',
  'openai',
  'google',
  'openrouter',
  'ollama',
  'compatible',
] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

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
  /** The environment variable from which the command line takes the key. */
  readonly keyVariable: string;
  readonly needsKey: boolean;
}

export const PROVIDERS: Readonly<Record<ProviderName, ProviderFacts>> = {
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
  google: {
    label: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariable: 'GEMINI_API_KEY',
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
    keyVariable: 'PARETOSCOPE_API_KEY',
    needsKey: false,
  },
};
