import { counted } from '../base/wording';
import type { Recordable } from '../run/log/events';
import type { RunState } from '../run/state/state';
import { refuseIf } from './refusal';

const LONGEST_TEXT = 4000;

/** The user's note to the model. An empty text takes the note back. */
export interface NoteSteering {
  readonly type: 'note';
  readonly text: string;
}

export function noteEvent(state: RunState, { text }: NoteSteering): Recordable | null {
  const note = steeringText(text);
  return note === state.note ? null : { type: 'note-written', text: note };
}

/** A text that a person puts into a run, as the log keeps it. Throws a `RunRefused` if it is too long. */
export function steeringText(text: string): string {
  refuseIf(text.length > LONGEST_TEXT && `A text has at most ${counted(LONGEST_TEXT, 'character')}`);
  return text.trim();
}
