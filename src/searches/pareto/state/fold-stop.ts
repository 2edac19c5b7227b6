import { counted } from '../../../base/wording';
import { READY, stopFor, type StopReason } from '../../../run/limits/stop';
import { awaitingResults } from '../../../run/state/candidates';
import type { Draft } from '../../../run/state/draft';
import { awaitedQuestion } from '../proposers/chat/question';
import { awaitingApproval } from './guidance';

/** For each stop that waits for a person, whether there is still something to wait for. */
const STILL_WAITS: Partial<Record<StopReason, (draft: Draft) => boolean>> = {
  approval: (draft) => awaitingApproval(draft).length > 0,
  waiting: (draft) => awaitingResults(draft).length > 0,
  reply: (draft) => awaitedQuestion(draft) !== null,
};

export function describeApproval(waiting: number): string {
  return `Waiting for your approval of ${counted(waiting, 'candidate')}.`;
}

/** Keeps the stop of a run that waits for a person true, after that person has done something. */
export function reviewWait(draft: Draft): void {
  const { reason } = draft.stop ?? {};
  if (reason && STILL_WAITS[reason]?.(draft) === false) reopen(draft, READY.message);
  else if (reason === 'approval')
    draft.stop = stopFor(reason, describeApproval(awaitingApproval(draft).length));
}

/** Replaces a stop that no longer holds by a pause. */
export function reopen(draft: Draft, message: string): void {
  draft.stop = stopFor('paused', message);
  draft.status = draft.stop.status;
}
