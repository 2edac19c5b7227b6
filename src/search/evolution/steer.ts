import { canonicalKey } from '../../problem/json';
import { lengthOf } from '../../problem/prompt/problem';
import type { Components } from '../../problem/prompt/schema';
import { counted, listOf } from '../../problem/wording';
import type { EventBody } from '../../run/events';
import { SEALED } from '../../run/evolution/budget';
import { promptById } from '../../run/evolution/state';
import { candidateById, type RunState } from '../../run/state';
import { RunRefused } from '../commands';

const LONGEST_NOTE = 4000;

/** An empty note takes the last one back. */
export type Steering =
  | { readonly type: 'note'; readonly text: string }
  | { readonly type: 'edit'; readonly parent: number; readonly components: Components };

/** The event for what the user puts in, or null if the run has it already. */
export function steering(state: RunState, given: Steering): EventBody | null {
  const { evolution } = state;
  if (!evolution) throw new RunRefused('Notes and edited texts are for prompt problems.');
  const { sealed, components, maxLength = Infinity } = evolution.problem;
  if (sealed) throw new RunRefused(SEALED[sealed]);
  if (given.type === 'note') {
    const text = given.text.trim();
    if (text.length > LONGEST_NOTE)
      throw new RunRefused(`A note has at most ${counted(LONGEST_NOTE, 'character')}.`);
    return text === evolution.note ? null : { type: 'note-written', text };
  }
  const parent = candidateById(state, given.parent);
  if (!parent) throw new RunRefused(`There is no candidate ${given.parent}.`);
  const config = { ...parent.config, ...given.components };
  if (Object.keys(config).length > Object.keys(components).length)
    throw new RunRefused(`The components are ${listOf(Object.keys(components))}.`);
  if (lengthOf(config) > maxLength)
    throw new RunRefused(
      `The text has ${counted(lengthOf(config), 'character')}, and the cap is ${maxLength}.`,
    );
  const key = canonicalKey(config);
  const twin = state.seen.get(key);
  if (twin && promptById(evolution, twin).standing === 'validated')
    throw new RunRefused(`This is the text of candidate ${twin}, which has been validated.`);
  return evolution.edits.some((edit) => canonicalKey(edit.config) === key)
    ? null
    : { type: 'prompt-edited', config, parent: parent.id };
}
