import { canonicalKey, own } from '../../base/json';
import { counted, messageOf, quote } from '../../base/wording';
import { RunRefused } from '../../engine/refusal';
import { faultsIn, normaliseConfig } from '../../problem/config';
import { faultInNarrowing, type Narrowing } from '../../problem/narrowing';
import type { Values } from '../../problem/objectives';
import type { Config } from '../../problem/schema';
import type { EventBody } from '../../run/log/events';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { SEALED } from '../prompt/budget';
import type { Components } from '../prompt/problem/schema';
import { editing } from '../prompt/steer';
import { awaitingApproval } from './state/guidance';

/** What the user can put into a run, going or at rest. Null, or an empty note, takes the last one back. */
export type Steering =
  | { readonly type: 'note'; readonly text: string }
  | { readonly type: 'edit'; readonly parent: number; readonly components: Components }
  | { readonly type: 'guide'; readonly text: string | null }
  | { readonly type: 'add'; readonly config: Config; readonly parent?: number }
  | { readonly type: 'narrow'; readonly name: string; readonly narrowing: Narrowing | null }
  | { readonly type: 'aim'; readonly aim: Values | null }
  | { readonly type: 'step' }
  | { readonly type: 'approval'; readonly on: boolean }
  | { readonly type: 'review'; readonly declined: readonly number[] }
  | { readonly type: 'shortlist'; readonly candidate: number; readonly note: string | null };

const LONGEST_TEXT = 4000;

/** The event for a steering, or null if the run has it already. Throws a `RunRefused`. */
export function steering(state: RunState, given: Steering): EventBody | null {
  const { guidance, problem } = state;
  const refuse = (why: string | null | false | undefined): void => {
    if (why) throw new RunRefused(why.replace(/(?<![.?])$/, '.'));
  };
  const same = (one: unknown, other: unknown): boolean =>
    JSON.stringify(one ?? null) === JSON.stringify(other ?? null);
  const tidy = (text: string): string => {
    refuse(text.length > LONGEST_TEXT && `A text has at most ${counted(LONGEST_TEXT, 'character')}`);
    return text.trim();
  };
  refuse(problem.prompt?.sealed && SEALED[problem.prompt.sealed]);
  refuse(
    problem.prompt &&
      given.type !== 'note' &&
      given.type !== 'edit' &&
      'A prompt run takes notes and edited texts',
  );
  switch (given.type) {
    case 'note':
      return tidy(given.text) === guidance.note ? null : { type: 'note-written', text: tidy(given.text) };
    case 'edit':
      return editing(state, given.parent, given.components);
    case 'guide': {
      const text = tidy(given.text ?? '') || null;
      return text === guidance.guide ? null : { type: 'guide-edited', text };
    }
    case 'add': {
      const config = normaliseConfig(problem.parameters, given.config);
      const twin = state.seen.get(canonicalKey(config));
      refuse(faultsIn(problem.parameters, config).join('; '));
      refuse(
        typeof twin === 'number' &&
          candidateById(state, twin)?.status !== 'dropped' &&
          `This is the config of candidate ${twin}`,
      );
      const waits = guidance.added.some((other) => canonicalKey(other.config) === canonicalKey(config));
      return waits
        ? null
        : { type: 'candidate-added', config, parents: given.parent === undefined ? [] : [given.parent] };
    }
    case 'narrow': {
      const { name, narrowing } = given;
      refuse(narrowing && faultInNarrowing(problem.parameters, name, narrowing));
      return same(own(guidance.narrowings, name), narrowing)
        ? null
        : { type: 'parameter-narrowed', name, narrowing };
    }
    case 'aim': {
      const aim = Object.keys(given.aim ?? {}).length > 0 ? given.aim : null;
      for (const [name, value] of Object.entries(aim ?? {})) {
        refuse(
          !problem.objectives.some((objective) => objective.name === name) &&
            `${quote(name)} is no objective`,
        );
        refuse(!Number.isFinite(value) && `The aim for ${name} must be a number`);
      }
      return same(aim, guidance.aim) ? null : { type: 'aim-set', aim };
    }
    case 'step':
      return guidance.stepping ? null : { type: 'step-asked' };
    case 'approval':
      return given.on === (guidance.approvedUpTo !== null) ? null : { type: 'approval-set', on: given.on };
    case 'review': {
      const waiting = awaitingApproval(state).map(({ id }) => id);
      return waiting.length === 0
        ? null
        : { type: 'candidates-reviewed', declined: waiting.filter((id) => given.declined.includes(id)) };
    }
    case 'shortlist': {
      const { candidate } = given;
      const note = given.note === null ? null : tidy(given.note);
      refuse(!candidateById(state, candidate) && `There is no candidate ${candidate}`);
      return same(guidance.shortlist.find(({ id }) => id === candidate)?.note, note)
        ? null
        : { type: 'shortlist-changed', candidate, note };
    }
  }
}

/** Why the run would refuse it, or null. */
export function objectionToSteering(state: RunState, given: Steering): string | null {
  try {
    steering(state, given);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}
