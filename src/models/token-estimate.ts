import type { Reservation } from './call';
import type { ModelRequest } from './model';

/** Prose has about four bytes to a token, and numbers have fewer. */
const BYTES_PER_TOKEN = 3;

export function estimatedInput({ system, prompt }: ModelRequest): number {
  return Math.ceil(new TextEncoder().encode(system + prompt).length / BYTES_PER_TOKEN);
}

/** A call's tokens by the bytes of its texts, thinking included. A reply that was cut off has used its whole cap. */
export function estimatedUsage(
  request: ModelRequest,
  bytes: number,
  cap: number,
  cutOff: boolean,
): Reservation {
  return {
    inputTokens: estimatedInput(request),
    outputTokens: cutOff ? cap : Math.min(cap, Math.ceil(bytes / BYTES_PER_TOKEN)),
  };
}
