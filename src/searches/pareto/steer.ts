import { z } from 'zod';
import { canonicalKey, own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { quote } from '../../base/wording';
import { namedCandidate, refuseIf, RunRefused } from '../../engine/refusal';
import { noteEvent, steeringText, type NoteSteering } from '../../engine/steering';
import { stopRequestEvent, type StopSteering } from '../../engine/steps/stopping';
import { describeIssue, faultsOf } from '../../problem/checking/faults';
import { requirementChecks } from '../../problem/checking/requirements';
import { configKey } from '../../problem/code/keys';
import { faultsIn, normaliseConfig } from '../../problem/config';
import { faultInNarrowing, type Narrowing } from '../../problem/narrowing';
import type { Values } from '../../problem/objectives';
import { requirementSchema, combined, type Requirement } from '../../problem/requirements';
import type { Config } from '../../problem/schema';
import type { Recordable } from '../../run/log/events';
import { candidateById } from '../../run/state/candidates';
import type { RunState } from '../../run/state/state';
import { userBeliefs } from './beliefs/stated';
import { userBeliefsEvent } from './beliefs/user';
import type { ParetoEvent } from './events';
import { answerEvent, type ChatAnswer } from './proposers/chat/answer';
import { awaitingApproval, queuedOutside, withdrawable } from './state/guidance';
import { guidanceOf } from './state/state';

/** What the user can put into a Pareto search, going or at rest. Null takes the last one of its type back. */
export type ParetoSteering =
  | NoteSteering
  | ChatAnswer
  | { readonly type: 'guide'; readonly text: string | null }
  | { readonly type: 'add'; readonly config: Config; readonly parent?: number }
  | { readonly type: 'withdraw'; readonly config: Config }
  | { readonly type: 'narrow'; readonly name: string; readonly narrowing: Narrowing | null }
  | { readonly type: 'aim'; readonly aim: Values | null }
  | { readonly type: 'requirements'; readonly requirements: readonly Requirement[] }
  | { readonly type: 'beliefs'; readonly beliefs: readonly unknown[] }
  | StopSteering
  | { readonly type: 'step' }
  | { readonly type: 'approval'; readonly on: boolean }
  /** `shown` are the candidates that the user saw. A review does nothing if others wait by now. */
  | { readonly type: 'review'; readonly declined: readonly number[]; readonly shown?: readonly number[] }
  | { readonly type: 'shortlist'; readonly candidate: number; readonly note: string | null };

/** The event for a steering, or null if the run has it already. Throws a `RunRefused`. */
export function steeringEvent(state: RunState, given: ParetoSteering): Recordable<ParetoEvent> | null {
  const { problem } = state;
  const guidance = guidanceOf(state);
  const same = (one: unknown, other: unknown): boolean =>
    JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

  switch (given.type) {
    case 'note':
      return noteEvent(state, given);
    case 'answer':
      return answerEvent(state, given);
    case 'guide': {
      const text = steeringText(given.text ?? '') || null;
      return text === guidance.guide ? null : { type: 'guide-edited', text };
    }
    case 'add': {
      const config = normaliseConfig(problem.parameters, given.config);
      const twin = state.seen.get(configKey(problem.parameters, config));
      refuseIf(faultsIn(problem.parameters, config).join('; '));
      const taken = typeof twin === 'number' && candidateById(state, twin)?.status !== 'dropped';
      refuseIf(taken && `This is the config of candidate ${twin}`);
      const waits = withdrawable(state).some((other) => canonicalKey(other.config) === canonicalKey(config));
      return waits
        ? null
        : { type: 'candidate-added', config, parents: given.parent === undefined ? [] : [given.parent] };
    }
    case 'withdraw': {
      const key = configKey(problem.parameters, given.config);
      if (withdrawable(state).some(({ config }) => configKey(problem.parameters, config) === key))
        return { type: 'candidate-withdrawn', config: given.config };
      const known = candidateById(state, state.seen.get(key) ?? 0);
      if (!known || known.status === 'dropped') return null;
      const obstacle = known.author === 'user' ? 'its measurement has begun' : 'you did not add it';
      throw new RunRefused(`Candidate ${known.id} can't be withdrawn, since ${obstacle}.`);
    }
    case 'narrow': {
      const { name, narrowing } = given;
      refuseIf(narrowing && faultInNarrowing(problem.parameters, name, narrowing));
      if (same(own(guidance.narrowings, name), narrowing)) return null;
      const dropped = narrowing ? queuedOutside(state, { [name]: narrowing }).map(({ id }) => id) : [];
      return { type: 'parameter-narrowed', name, narrowing, ...(dropped.length > 0 && { dropped }) };
    }
    case 'aim': {
      const aim = Object.keys(given.aim ?? {}).length > 0 ? given.aim : null;
      for (const [name, value] of Object.entries(aim ?? {})) {
        const known = problem.objectives.some((objective) => objective.name === name);
        refuseIf(!known && `${quote(name)} is no objective`);
        refuseIf(!Number.isFinite(value) && `The aim for ${name} must be a number`);
      }
      return same(aim, guidance.aim) ? null : { type: 'aim-set', aim };
    }
    case 'requirements': {
      const requirements = checkedRequirements(given.requirements);
      return same(combined(requirements), combined(problem.requirements ?? []))
        ? null
        : { type: 'requirements-changed', requirements };
    }
    case 'beliefs':
      return userBeliefsEvent(state, given.beliefs);
    case 'stop-evaluation':
      return stopRequestEvent(state, given);
    case 'step':
      return guidance.stepping ? null : { type: 'step-asked' };
    case 'approval':
      return given.on === (guidance.approvedUpTo !== null) ? null : { type: 'approval-set', on: given.on };
    case 'review': {
      const waiting = awaitingApproval(state);
      if (waiting.length === 0 || waiting.some(({ id }) => given.shown?.includes(id) === false)) return null;
      const declined = waiting.filter(
        ({ id, measurements }) => given.declined.includes(id) && !measurements.some(Boolean),
      );
      return { type: 'candidates-reviewed', declined: declined.map(({ id }) => id) };
    }
    case 'shortlist': {
      const note = given.note === null ? null : steeringText(given.note);
      const candidate = namedCandidate(state, given.candidate).id;
      return same(state.shortlist.find(({ id }) => id === candidate)?.note, note)
        ? null
        : { type: 'shortlist-changed', candidate, note };
    }
    default:
      throw new RunRefused('Edited texts are for prompt problems.');
  }
}

export function steeringsToFork(source: RunState, fork: RunState): ParetoSteering[] {
  const { guide, aim, narrowings, approvedUpTo } = guidanceOf(source);
  // Requirements and beliefs are part of the problem, so a fork from before a revision keeps those of its own problem.
  const unrevised = source.revisions[fork.revisions.length]?.before ?? source;
  const names = Object.keys({ ...guidanceOf(fork).narrowings, ...narrowings });
  const notes = new Map(source.shortlist.map(({ id, note }) => [id, note]));
  return [
    { type: 'note', text: source.note },
    { type: 'guide', text: guide },
    { type: 'aim', aim },
    { type: 'requirements', requirements: unrevised.problem.requirements ?? [] },
    { type: 'beliefs', beliefs: userBeliefs(unrevised) },
    { type: 'approval', on: approvedUpTo !== null },
    ...names.map((name) => ({ type: 'narrow', name, narrowing: own(narrowings, name) ?? null }) as const),
    ...[...fork.shortlist, ...source.shortlist].map(
      ({ id }) => ({ type: 'shortlist', candidate: id, note: notes.get(id) ?? null }) as const,
    ),
    ...withdrawable(source).map(
      ({ config, parents }) =>
        ({ type: 'add', config, parent: parents.find((id) => candidateById(fork, id)) }) as const,
    ),
  ];
}

export function withdrawals(state: RunState): ParetoSteering[] {
  return withdrawable(state).map(({ config }) => ({ type: 'withdraw', config }));
}

/** The requirements as the log keeps them. Throws a `RunRefused` for what a problem file would be refused for. */
function checkedRequirements(given: readonly Requirement[]): Requirement[] {
  const schema = z.array(requirementSchema).max(LIMITS.requirements);
  const { data = [], error } = schema.safeParse(given, { error: describeIssue });
  const faults = [
    ...faultsOf(error),
    ...requirementChecks(given).map((one) => ({ ...one, path: one.path.slice(1) })),
  ];
  const [fault] = faults;
  if (!fault) return data;
  const {
    path: [index, key],
    message,
  } = fault;
  const name = typeof index === 'number' ? given[index]?.name : undefined;
  const subject = name
    ? `requirement on ${quote(name)}`
    : index === undefined
      ? 'list of requirements'
      : 'requirement';
  throw new RunRefused(
    key === undefined ? `The ${subject} ${message}` : `The ${key} of the ${subject} ${message}`,
  );
}
