import { PROVIDER_NAMES, PROVIDERS, type ProviderName } from '../models/connection';

/** For a task model at an address of its own. */
export const TASK_KEY_VARIABLE = 'PARETOSCOPE_TASK_API_KEY';

export const QUEUE_PASSWORD_VARIABLE = 'PARETOSCOPE_QUEUE_PASSWORD';

/** Google's own tools read these too. */
const OTHER_VARIABLES: Partial<Record<ProviderName, readonly string[]>> = {
  google: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
};

/** A shorter value is a placeholder, such as "ollama", which other variables may hold by chance. */
const SHORTEST_KEY = 12;

export function keyVariablesOf(provider: ProviderName): string[] {
  return [PROVIDERS[provider].keyVariable, ...(OTHER_VARIABLES[provider] ?? [])];
}

/** The environment without any provider's key, under its usual name or another. */
export function withoutKeys(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const names = [
    ...PROVIDER_NAMES.flatMap(keyVariablesOf),
    'ANTHROPIC_AUTH_TOKEN',
    'AZURE_OPENAI_API_KEY',
    QUEUE_PASSWORD_VARIABLE,
    TASK_KEY_VARIABLE,
  ];
  const keys = names
    .map((name) => environment[name]?.trim() ?? '')
    .filter((key) => key.length >= SHORTEST_KEY);
  return Object.fromEntries(
    Object.entries(environment).filter(
      ([name, value]) => !names.includes(name.toUpperCase()) && !keys.some((key) => value?.includes(key)),
    ),
  );
}
