import { isList, isRecord, mapValues } from '../../base/json';
import { keyVariablesOf, PROVIDER_NAMES, TASK_KEY_VARIABLE } from '../../models/connection';

export const QUEUE_PASSWORD_VARIABLE = 'PARETOSCOPE_QUEUE_PASSWORD';

/** A shorter value is a placeholder, such as "ollama", which other variables may hold by chance. */
const SHORTEST_KEY = 12;

const KEY_VARIABLES = [
  ...PROVIDER_NAMES.flatMap(keyVariablesOf),
  'ANTHROPIC_AUTH_TOKEN',
  QUEUE_PASSWORD_VARIABLE,
  TASK_KEY_VARIABLE,
];

function keysIn(environment: NodeJS.ProcessEnv, others: readonly string[] = []): string[] {
  return [...others, ...KEY_VARIABLES.map((name) => environment[name]?.trim() ?? '')].filter(
    (key) => key.length >= SHORTEST_KEY,
  );
}

/** Gives a function that hides these keys, and those of the environment, in every text of a JSON value. */
export function keyHider(
  given: readonly string[],
  environment: NodeJS.ProcessEnv,
): (value: unknown) => unknown {
  const keys = keysIn(environment, given);
  const hide = (value: unknown): unknown => {
    if (typeof value === 'string') return keys.reduce((text, key) => text.replaceAll(key, '[key]'), value);
    if (isList(value)) return value.map(hide);
    return isRecord(value) ? mapValues(value, hide) : value;
  };
  return hide;
}

/** The environment without any provider's key, under its usual name or another. */
export function withoutKeys(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const keys = keysIn(environment);
  return Object.fromEntries(
    Object.entries(environment).filter(
      ([name, value]) =>
        !KEY_VARIABLES.includes(name.toUpperCase()) && !keys.some((key) => value?.includes(key)),
    ),
  );
}
