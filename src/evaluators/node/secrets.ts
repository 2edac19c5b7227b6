import { keyVariablesOf, PROVIDER_NAMES, TASK_KEY_VARIABLE } from '../../models/connection';

export const QUEUE_PASSWORD_VARIABLE = 'PARETOSCOPE_QUEUE_PASSWORD';

/** A shorter value is a placeholder, such as "ollama", which other variables may hold by chance. */
const SHORTEST_KEY = 12;

/** The environment without any provider's key, under its usual name or another. */
export function withoutKeys(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const names = [
    ...PROVIDER_NAMES.flatMap(keyVariablesOf),
    'ANTHROPIC_AUTH_TOKEN',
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
