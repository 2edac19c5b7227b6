import { canonicalKey, own } from '../../base/json';
import { counted, listOf } from '../../base/wording';
import { namedCandidate, refuseIf, RunRefused } from '../../engine/refusal';
import { noteEvent, type NoteSteering } from '../../engine/steering';
import type { Config } from '../../problem/schema';
import type { Recordable } from '../../run/log/events';
import type { RunState } from '../../run/state/state';
import type { PromptEvent } from './events';
import { withExamples } from './examples/text';
import { EXAMPLES, lengthOf, seedOf } from './problem/problem';
import type { Components, PromptProblem } from './problem/schema';
import { editsBegun, evolutionOf, objectionToExample, promptById, rowById } from './state/state';

/** The user's own version of a candidate's texts, which is validated as a new candidate. */
interface EditSteering {
  readonly type: 'edit';
  readonly parent: number;
  /** Few-shot examples are given as the ids of training rows, one on each line. */
  readonly components: Components;
}

export type PromptSteering =
  NoteSteering | EditSteering | { readonly type: 'withdraw'; readonly config: Config };

/** The event for a steering, or null if the run has it already. Throws a `RunRefused`. */
export function promptSteeringEvent(state: RunState, given: PromptSteering): Recordable<PromptEvent> | null {
  switch (given.type) {
    case 'note':
      return noteEvent(state, given);
    case 'edit':
      return editEvent(state, given);
    case 'withdraw':
      return withdrawalEvent(state, given.config);
    default:
      throw new RunRefused('A prompt run takes notes and edited texts.');
  }
}

export function steeringsToFork(source: RunState): PromptSteering[] {
  const edits = evolutionOf(source).edits.map(({ parent, config, examples }): PromptSteering => {
    const components = { ...config, ...(examples && { [EXAMPLES]: examples.join('\n') }) };
    return { type: 'edit', parent, components };
  });
  return [{ type: 'note', text: source.note }, ...edits];
}

export function withdrawals(state: RunState): PromptSteering[] {
  const evolution = evolutionOf(state);
  return evolution.edits.slice(editsBegun(evolution)).map(({ config }) => ({ type: 'withdraw', config }));
}

function withdrawalEvent(state: RunState, config: Config): Recordable<PromptEvent> | null {
  const evolution = evolutionOf(state);
  const key = canonicalKey(config);
  const index = evolution.edits.findIndex((edit) => canonicalKey(edit.config) === key);
  if (index >= editsBegun(evolution)) return { type: 'edit-withdrawn', index };
  refuseIf(
    (index >= 0 || state.seen.has(key)) && "This text can't be withdrawn, since its validation has begun.",
  );
  return null;
}

function editEvent(state: RunState, edit: EditSteering): Recordable<PromptEvent> | null {
  const evolution = evolutionOf(state);
  const { problem } = evolution;
  const { maxLength = Infinity } = problem;
  const old = namedCandidate(state, edit.parent).config;
  const names = Object.keys(seedOf(problem));
  const edited = { ...old, ...edit.components };
  refuseIf(Object.keys(edited).length > names.length && `The components are ${listOf(names)}.`);
  const listed = own(edit.components, EXAMPLES);
  const isKept = listed === undefined || listed === own(old, EXAMPLES);
  const examples =
    problem.examples &&
    (isKept ? [...promptById(evolution, edit.parent).examples] : examplesListed(problem, listed));
  const config = examples
    ? withExamples(
        problem,
        edited,
        examples.map((id) => rowById(problem, id)),
      )
    : edited;
  const length = lengthOf(config);
  refuseIf(
    length > maxLength && `The text has ${counted(length, 'character')}, and the cap is ${maxLength}.`,
  );
  const key = canonicalKey(config);
  const twin = state.seen.get(key);
  if (twin && promptById(evolution, twin).standing === 'validated')
    throw new RunRefused(`This is the text of candidate ${twin}, which has been validated.`);
  const waits = evolution.edits.some((other) => canonicalKey(other.config) === key);
  return waits ? null : { type: 'prompt-edited', config, parent: edit.parent, ...(examples && { examples }) };
}

function examplesListed(problem: PromptProblem, text: string): string[] {
  const ids = [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);
  const most = problem.examples?.max ?? 0;
  for (const id of ids) {
    const objection = objectionToExample(problem, id);
    refuseIf(objection && `${objection} Give the ids of training rows, one on each line.`);
  }
  refuseIf(
    ids.length > most && `A candidate may have ${counted(most, 'example')}, and these are ${ids.length}.`,
  );
  return ids;
}
