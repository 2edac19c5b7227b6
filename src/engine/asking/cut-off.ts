import { counted } from '../../base/wording';
import type { Model } from '../../models/model';
import { isCutByThinking } from '../../models/thinking';
import type { Call } from '../../run/state/calls';
import type { RunState } from '../../run/state/state';
import type { Question } from '../question';
import { reservationFor } from './reservation';

/** An answer that is too long is asked for once more, with this many times its room. It may be a ramble without end. */
const ANSWER_GROWTH = 8;

/** The higher output cap with which to ask again after this call was cut off, or null if there is none. */
export function capAfterCut(call: Call, question: Question, state: RunState, model: Model): number | null {
  const { reply, reserved } = call;
  if (!reply?.cutOff || reply.capLowered) return null;
  const usual = reservationFor(question, state, model).outputTokens;
  const isFixed = state.settings.maxOutputTokens !== null || question.isLimit;
  const cap =
    isFixed || isCutByThinking(reply) ? usual : Math.max(usual, ANSWER_GROWTH * question.answerTokens);
  return cap > reserved.outputTokens ? cap : null;
}

/** Says where a call was cut off, and what would give it more room. */
export function describeCut({ reply, reserved, model }: Call, question: Question, state: RunState): string {
  const cap = reserved.outputTokens;
  const used = reply?.usage.outputTokens || cap;
  const thinking = reply !== null && isCutByThinking(reply);
  const byServer = reply?.capLowered || used < 0.9 * cap;
  const where = byServer
    ? 'by a limit of the model or its server'
    : `at the output cap of ${counted(cap, 'token')}`;
  const remedies = [
    byServer && 'give the server a larger context',
    !byServer &&
      state.settings.maxOutputTokens !== null &&
      'raise or remove the output cap (--max-output-tokens)',
    !byServer && !thinking && question.isLimit && "raise the step's maxTokens in a new run",
    thinking && 'set a lower effort',
  ].filter(Boolean);
  const first = remedies.length > 0 ? `${remedies.join(', ')}, or ` : '';
  return `The reply of ${model} was cut off ${where}${thinking ? ', because its thinking took the room' : ''}. To go on, ${first}choose another model.`;
}
