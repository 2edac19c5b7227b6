import { PROVIDERS, type ProviderName } from './connection';

/** For a task model at an address of its own. */
export const TASK_KEY_VARIABLE = 'PARETOSCOPE_TASK_API_KEY';

/** Google's own tools read these too. */
const OTHER_VARIABLES: Partial<Record<ProviderName, readonly string[]>> = {
  google: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GOOGLE_API_KEY'],
};

export function keyVariablesOf(provider: ProviderName): string[] {
  return [PROVIDERS[provider].keyVariable, ...(OTHER_VARIABLES[provider] ?? [])];
}
