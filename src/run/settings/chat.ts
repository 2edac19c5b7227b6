import { usesModel } from './proposers';
import type { Settings } from './settings';
import { CALL_SETTINGS } from './table';

/** Whether a person carries the run's questions to a chat, and pastes the replies back. */
export function isByChat({ chat, proposer }: Pick<Settings, 'chat' | 'proposer'>): boolean {
  return chat && usesModel(proposer);
}

/** Whether a setting acts only on calls to an API. A chat has no tokens, price, retries or temperature that a run knows of. */
export function needsApi(name: string): boolean {
  return name in CALL_SETTINGS || name === 'maxCostUsd' || name === 'maxTokens';
}

/** Why each kind of work that takes many calls refuses a chat. */
export const NOT_BY_CHAT = {
  evaluations:
    "A chat can't serve this problem, because each of its evaluations is a call to a model, and a run makes hundreds. It needs a model with an API, such as a local one in Ollama.",
  comparison:
    "A chat can't serve a comparison, because each of its many runs would wait for pasted replies. It needs a model with an API.",
} as const;
