import { counted } from '../../base/wording';
import { CallFault } from '../errors/fault';
import type { ModelRequest } from '../model';

/**
 * Ollama drops what does not fit its context and answers as usual. The only sign is a count of prompt
 * tokens that is too low for the text. Text runs to about four characters a token, and a cut prompt is left
 * with all or half of the context, which is a multiple of 1,024, give or take a few tokens.
 */
export function truncationFault(
  { system, prompt }: ModelRequest,
  inputTokens: number | null,
): CallFault | undefined {
  // Older versions leave cached tokens out, so a small count says nothing.
  if (inputTokens === null || inputTokens < 1000) return undefined;
  const characters = (system + prompt).replace(/(\W)\1+/g, '$1').length;
  const atContextSize = (inputTokens + 4) % 1024 <= 8;
  if (characters <= inputTokens * (atContextSize ? 5 : 8)) return undefined;
  const detail = `It read only ${counted(inputTokens, 'token')} of ${counted(characters, 'character')}.`;
  return new CallFault('contextTooLong', detail);
}
