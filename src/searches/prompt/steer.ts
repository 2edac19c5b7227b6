import { canonicalKey } from '../../base/json';
import { counted, listOf } from '../../base/wording';
import { RunRefused } from '../../engine/refusal';
import type { EventBody } from '../../run/log/events';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { lengthOf } from './problem/problem';
import type { Components } from './problem/schema';
import { promptById } from './state/state';

/** The event for the user's edit of a candidate, or null if it waits already. */
export function editing(state: RunState, id: number, texts: Components): EventBody | null {
  const { evolution } = state;
  if (!evolution) throw new RunRefused('Edited texts are for prompt problems.');
  const { components, maxLength = Infinity } = evolution.problem;
  const parent = candidateById(state, id);
  if (!parent) throw new RunRefused(`There is no candidate ${id}.`);
  const config = { ...parent.config, ...texts };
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
    : { type: 'prompt-edited', config, parent: id };
}
