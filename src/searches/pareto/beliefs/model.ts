/**
 * All that a model's proposer needs of beliefs. A prompt holds `BELIEF_FORMAT` and `beliefsForModel`, and the reply's
 * `beliefs` go through `readBeliefs` and `modelBeliefsEvent` into the log. The built-in search does the rest.
 */
import { isList, isRecord, type JsonObject } from '../../../base/json';
import { shorten } from '../../../base/wording';
import { objectSchema, sentenceSchema } from '../../../models/text/layout';
import { distinctBeliefs, type Belief } from '../../../problem/beliefs';
import type { Problem } from '../../../problem/schema';
import type { Recordable } from '../../../run/log/events';
import type { RunState } from '../../../run/state/state';
import type { ParetoEvent } from '../events';
import { paretoStateOf } from '../state/state';
import { checkedBeliefs } from './check';
import { describeBeliefFault, readBelief } from './read';

const MOST_FROM_MODEL = 12;
const MOST_DROPPED = 6;
/** The room in a reply, in tokens, that a full list of beliefs takes. */
export const BELIEF_TOKENS = 80 * MOST_FROM_MODEL;

/** Explains the `beliefs` list of a reply to a model. */
export const BELIEF_FORMAT = `In "beliefs", state up to ${MOST_FROM_MODEL} things that you expect, from what you know of such systems. The search leans towards them, tests them against the results, and ignores those that are refuted. State only what you would bet on, about the parameters that matter most. Your list replaces your earlier one, so repeat what you still believe. Each has one of these forms, and a short "reason":
- {"type": "promising", "parameter": NAME, "min": 2, "max": 8}: the best trade-offs lie in this range. Give "choices": [...] in place of "min" and "max" for a parameter with choices. Add "objective": NAME if it is good for that objective only.
- {"type": "raises", "parameter": NAME, "objective": NAME}, or "lowers": a higher value of the parameter (or true in place of false) makes the objective's number higher, or lower.
- {"type": "fails", "conditions": [{"parameter": NAME, "min": 512}, {"parameter": NAME, "choices": [...]}]}: a config fails if it meets all of the conditions.`;

/**
 * The JSON Schema of a reply's `beliefs`. Every key is required and may be null, as strict providers demand. Every list
 * and text has a limit, since a small model would otherwise go on with them and never reach its candidates.
 */
export function beliefsReplySchema(parameterNames: readonly string[]): JsonObject {
  const orNull = (schema: JsonObject): JsonObject => ({ anyOf: [schema, { type: 'null' }] });
  const [text, number] = [sentenceSchema(200), { type: 'number' }];
  const parameter = { type: 'string', enum: parameterNames };
  const choices = { type: 'array', items: { anyOf: [text, number, { type: 'boolean' }] }, maxItems: 12 };
  const values = { min: orNull(number), max: orNull(number), choices: orNull(choices) };
  const belief = objectSchema({
    type: { type: 'string', enum: ['promising', 'raises', 'lowers', 'fails'] },
    parameter: orNull(parameter),
    ...values,
    objective: orNull(text),
    conditions: orNull({ type: 'array', items: objectSchema({ parameter, ...values }), maxItems: 4 }),
    reason: text,
  });
  return { type: 'array', items: belief, maxItems: MOST_FROM_MODEL };
}

export interface ReadBeliefs {
  readonly beliefs: Belief[];
  /** Why each of the others could not be used, in a sentence that the next prompt shows. */
  readonly dropped: string[];
}

/** Reads the value of a reply's `beliefs`, whatever it is, and never throws. It is null if the reply has no list. */
export function readBeliefs(given: unknown, problem: Problem): ReadBeliefs | null {
  if (!isList(given) && !isRecord(given)) return null;
  const beliefs: Belief[] = [];
  const dropped: string[] = [];
  for (const item of (isList(given) ? given : [given]).slice(0, 4 * MOST_FROM_MODEL)) {
    const read = readBelief(item, problem);
    if ('belief' in read) beliefs.push(read.belief);
    else dropped.push(`The belief ${excerptOf(item)} ${shorten(describeBeliefFault(read.fault), 300)}`);
  }
  const distinct = distinctBeliefs(beliefs);
  if (distinct.length > MOST_FROM_MODEL)
    dropped.unshift(`Only the first ${MOST_FROM_MODEL} beliefs were kept`);
  return { beliefs: distinct.slice(0, MOST_FROM_MODEL), dropped: dropped.slice(0, MOST_DROPPED) };
}

function excerptOf(item: unknown): string {
  const isSaid = (key: string, value: unknown): unknown =>
    key === 'reason' ? undefined : (value ?? undefined);
  return shorten(JSON.stringify([item], isSaid).slice(1, -1), 160);
}

/**
 * The event that puts a model's list in the place of its earlier one. It is null if the reply had no list, which
 * leaves the earlier one standing, or if the run has this list already, so a resumed run may offer it again.
 */
export function modelBeliefsEvent(state: RunState, read: ReadBeliefs | null): Recordable<ParetoEvent> | null {
  const { model, dropped } = paretoStateOf(state).beliefs;
  if (!read || JSON.stringify([read.beliefs, read.dropped]) === JSON.stringify([model, dropped])) return null;
  return { type: 'beliefs-stated', by: 'model', ...read };
}

/** The run's beliefs with their status and evidence, as lines of a prompt without a heading. Empty if there are none. */
export function beliefsForModel(state: RunState): string {
  const lines = checkedBeliefs(state).map(({ belief, by, givenUp, status, evidence }) => {
    const whose = by === 'user' ? "the user's" : givenUp ? 'yours earlier' : 'yours';
    const claim = JSON.stringify({ ...belief, reason: by === 'user' ? belief.reason : undefined });
    return `- ${status} (${whose}): ${claim} ${evidence}`;
  });
  const dropped = paretoStateOf(state).beliefs.dropped.map((why) => `- dropped from your last list: ${why}`);
  return [...lines, ...dropped].join('\n');
}
