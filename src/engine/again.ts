import { isFailed, isValid, type Candidate, type Failure } from '../run/candidate';
import { candidateById } from '../run/state/candidates';
import type { RunState } from '../run/state/state';

const WHILE_MEASURING: readonly Failure['phase'][] = ['prepare', 'evaluate', 'timeout'];

const TRANSIENT_CAUSES: readonly RegExp[] = [
  /\b(?:connection|socket|network|stream)\b.{0,30}\b(?:reset|refused|lost|closed|aborted|dropped|hang up|error|failed|unreachable)\b/i,
  /\bE(?:CONNRESET|CONNREFUSED|CONNABORTED|TIMEDOUT|PIPE|AGAIN|AI_AGAIN|BUSY|HOSTUNREACH|NETUNREACH)\b/,
  /Connection(?:Reset|Refused|Aborted)?Error|TimeoutError|NetworkError|broken pipe|fetch failed|failed to fetch/i,
  // A bare 503 may as well be a parameter's value, so it has to read as a status.
  /(?:^|\b(?:HTTP(?:\/[\d.]+)?|status|code|error|answered|returned|responded)(?: with)?\W{1,3})(?:408|429|50[0234]|529)\b(?!\.\d)/i,
  /rate.?limit|too many requests|service unavailable|bad gateway|gateway time|internal server error/i,
  /temporar(?:y|ily) (?:unavailable|failure|error)|try again|timed out|\btransient (?:error|failure)|pre-?empted/i,
  /\b(?:server|service|device|resource) (?:is )?(?:busy|overloaded|unavailable)/i,
];

/** Whether the candidate, or its cached twin, failed while being measured. A refused config would only be refused again. */
export function canTryAgain(candidate: Candidate): boolean {
  if (!isFailed(candidate) || !WHILE_MEASURING.includes(candidate.failure.phase)) return false;
  return candidate.measurements.length > 0 || candidate.sameAs !== null;
}

/** A guess, from the phase and the message, that the config was not to blame. It implies `canTryAgain`. */
export function failedTransiently(candidate: Candidate): boolean {
  if (!isFailed(candidate) || !canTryAgain(candidate) || candidate.author === 'import') return false;
  const { phase, message } = candidate.failure;
  return phase === 'timeout' || TRANSIENT_CAUSES.some((cause) => cause.test(message));
}

/** Trying again takes one evaluation for each measurement that failed, and none for ids that can't be tried again. */
export function evaluationsToTryAgain(state: RunState, ids: readonly number[]): number {
  return measuredFor(state, ids)
    .filter(canTryAgain)
    .flatMap(({ measurements }) => measurements)
    .filter((outcome) => outcome?.status === 'failed').length;
}

/** Measuring again takes one evaluation for each valid candidate, which its cached twins share. */
export function evaluationsToMeasureAgain(state: RunState, ids: readonly number[]): number {
  return measuredFor(state, ids).filter(isValid).length;
}

/** These candidates, with each cached twin replaced by its original: each once, in the order of admission. */
export function measuredFor(state: RunState, ids: readonly number[]): Candidate[] {
  const originals = new Set(ids.map((id) => candidateById(state, id)?.sameAs ?? id));
  return [...originals].sort((a, b) => a - b).flatMap((id) => candidateById(state, id) ?? []);
}
