import { canonicalKey } from '../../base/json';
import { counted, listOf } from '../../base/wording';
import { namedCandidate, refuseIf, RunRefused } from '../../engine/refusal';
import { noteEvent, type NoteSteering } from '../../engine/steering';
import type { Recordable } from '../../run/log/events';
import type { RunState } from '../../run/state/state';
import type { PromptEvent } from './events';
import { lengthOf } from './problem/problem';
import type { Components } from './problem/schema';
import { evolutionOf, promptById } from './state/state';

/** The user's own version of a candidate's texts, which is validated as a new candidate. */
interface EditSteering {
  readonly type: 'edit';
  readonly parent: number;
  readonly components: Components;
}

export type PromptSteering = NoteSteering | EditSteering;

/** The event for a steering, or null if the run has it already. Throws a `RunRefused`. */
export function promptSteeringEvent(state: RunState, given: PromptSteering): Recordable<PromptEvent> | null {
  switch (given.type) {
    case 'note':
      return noteEvent(state, given);
    case 'edit':
      return editEvent(state, given);
    default:
      throw new RunRefused('A prompt run takes notes and edited texts.');
  }
}

function editEvent(state: RunState, edit: EditSteering): Recordable<PromptEvent> | null {
  const evolution = evolutionOf(state);
  const { components, maxLength = Infinity } = evolution.problem;
  const config = { ...namedCandidate(state, edit.parent).config, ...edit.components };
  const names = Object.keys(components);
  const length = lengthOf(config);
  refuseIf(Object.keys(config).length > names.length && `The components are ${listOf(names)}.`);
  refuseIf(
    length > maxLength && `The text has ${counted(length, 'character')}, and the cap is ${maxLength}.`,
  );
  const key = canonicalKey(config);
  const twin = state.seen.get(key);
  if (twin && promptById(evolution, twin).standing === 'validated')
    throw new RunRefused(`This is the text of candidate ${twin}, which has been validated.`);
  const waits = evolution.edits.some((other) => canonicalKey(other.config) === key);
  return waits ? null : { type: 'prompt-edited', config, parent: edit.parent };
}
