import { inMegabytes, LIMITS } from '../../../../base/limits';
import { refuseIf, RunRefused } from '../../../../engine/refusal';
import type { Recordable } from '../../../../run/log/events';
import { isHybrid } from '../../../../run/settings/settings';
import type { RunState } from '../../../../run/state/state';
import type { ParetoEvent } from '../../events';
import { awaitedQuestion } from './question';
import { readPasted, replyIn } from './reading';

/** What a person brings back for the question of a call: the chat's reply, or null to skip the question. */
export interface ChatAnswer {
  readonly type: 'answer';
  readonly call: number;
  readonly reply: string | null;
}

/** Why the run can't go on without a reply, or null if it can. */
export function objectionToSkipping(state: RunState): string | null {
  return isHybrid(state)
    ? null
    : "The question can't be skipped, because the chat proposes every candidate of this run. Only a hybrid has a surrogate to go on with, and that can't write text or structure.";
}

/** The event for an answer, or null if its question no longer waits. Throws a `RunRefused` for a reply that is of no use. */
export function answerEvent(state: RunState, { call, reply }: ChatAnswer): Recordable<ParetoEvent> | null {
  if (awaitedQuestion(state)?.call !== call) return null;
  if (reply === null) {
    refuseIf(objectionToSkipping(state));
    return { type: 'question-skipped', call };
  }
  if (reply.length > LIMITS.replyBytes)
    throw new RunRefused(`The reply is larger than the limit of ${inMegabytes(LIMITS.replyBytes)}.`);
  const { usable, summary } = readPasted(reply, state);
  refuseIf(!usable && summary);
  const usage = { inputTokens: null, outputTokens: null, costUsd: null };
  const { cutOff } = replyIn(reply, state);
  return { type: 'call-finished', call, reply: { text: reply, cutOff, thought: false, usage } };
}
