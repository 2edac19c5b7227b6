import type { Call } from '../../../../run/state/calls';
import type { RunState } from '../../../../run/state/state';
import { paretoStateOf } from '../../state/state';

/** The last line of all that a person is given to copy. It also shows where such a text ends in what they paste. */
export const CLOSING = 'Give the whole JSON object in one code block, and leave nothing out.';

/** A question that waits for a person to bring its reply. */
export interface ChatQuestion {
  readonly call: number;
  /** Its place among the run's questions, from 1. */
  readonly number: number;
  /** All that is to be copied into the chat. */
  readonly text: string;
}

/** The call of the question that has been neither skipped nor used for a round. It may have its reply already. */
export function openCall(state: RunState): Call | undefined {
  return state.calls[(paretoStateOf(state).questions.open ?? 0) - 1];
}

/** The question for which the run has stopped, or null. */
export function awaitedQuestion(state: RunState): ChatQuestion | null {
  const call = openCall(state);
  if (!call || call.reply || state.stop?.reason !== 'reply') return null;
  const { asked } = paretoStateOf(state).questions;
  return { call: call.id, number: asked, text: `${call.system}\n\n${call.prompt}` };
}
