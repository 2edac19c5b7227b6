import { z } from 'zod';
import {
  callFailureSchema,
  callKindSchema,
  digestSchema,
  priceSchema,
  PROPOSAL_KINDS,
  replySchema,
  reservationSchema,
  retrySchema,
  timeoutSchema,
} from '../../models/call';
import { configSchema, jsonSchema } from '../../problem/json-values';
import { narrowingSchema } from '../../problem/narrowing';
import { storedProblemSchema } from '../../searches/prompt/problem/problem';
import {
  editSchema,
  foreignSchema,
  judgementSchema,
  planSchema,
  rowResultSchema,
  skipSchema,
} from '../../searches/prompt/state/records';
import {
  authorSchema,
  failureSchema,
  insightSchema,
  outcomeSchema,
  proposalSchema,
  trialSchema,
} from '../candidate';
import { stopSchema } from '../limits/stop';
import { settingsSchema } from '../settings/settings';

export const FORMAT_VERSION = 1;

function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ seq: z.ZodInt; time: z.ZodNumber; type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ seq: z.int(), time: z.number(), type: z.literal(type), ...shape });
}

const inRound = { generation: z.int(), round: z.int() };

/** What admission decided: measure the candidate, share an earlier result, fail it for free, or pass it over. */
const admissionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('measure'), evaluations: z.int().min(1) }),
  z.object({ type: z.literal('cached'), sameAs: z.int() }),
  z.object({ type: z.literal('refused'), failure: failureSchema }),
  z.object({ type: z.literal('screened') }),
]);
export type Admission = z.infer<typeof admissionSchema>;

const ofCandidate = { generation: z.int(), candidate: z.int() };

const evolutionEvents = [
  event('iteration-began', { generation: z.int(), plan: planSchema }),
  event('iteration-skipped', { generation: z.int(), skip: skipSchema }),
  event('prompt-proposed', {
    ...ofCandidate,
    config: configSchema,
    author: authorSchema,
    copied: z.array(z.string()),
    refusal: failureSchema.nullable(),
  }),
  event('row-scored', { ...ofCandidate, row: z.string(), result: rowResultSchema }),
  event('prompt-judged', { ...ofCandidate, judgement: judgementSchema }),
  event('validation-began', ofCandidate),
  /** `behind` is the candidate that it trailed when it was stopped, or null if it has all its rows. */
  event('validation-ended', { ...ofCandidate, behind: z.int().nullable() }),
  event('test-finished', ofCandidate),

  event('prompt-edited', editSchema.shape),
  event('evolution-imported', {
    source: z.string(),
    candidates: z.array(foreignSchema),
    spent: z.int().min(0),
  }),
] as const;
export type EvolutionEvent = z.infer<(typeof evolutionEvents)[number]>;

const guidanceEvents = [
  event('note-written', { text: z.string() }),
  event('guide-edited', { text: z.string().nullable() }),
  event('candidate-added', { config: configSchema, parents: z.array(z.int()) }),
  event('parameter-narrowed', { name: z.string(), narrowing: narrowingSchema.nullable() }),
  event('aim-set', { aim: z.record(z.string(), z.number()).nullable() }),
  event('step-asked', {}),
  event('approval-set', { on: z.boolean() }),
  /** All others that wait are approved. */
  event('candidates-reviewed', { declined: z.array(z.int()) }),
  event('shortlist-changed', { candidate: z.int(), note: z.string().nullable() }),
  event('run-forked', { of: z.string(), generation: z.int(), seed: z.int() }),
] as const;
export type GuidanceEvent = z.infer<(typeof guidanceEvents)[number]>;

const GUIDANCE_TYPES: readonly string[] = guidanceEvents.map(({ shape }) => shape.type.value);

export function isGuidance(event: RunEvent): event is GuidanceEvent {
  return GUIDANCE_TYPES.includes(event.type);
}

export const eventSchema = z.discriminatedUnion('type', [
  event('run-created', {
    format: z.int(),
    id: z.string(),
    problem: storedProblemSchema,
    settings: settingsSchema,
  }),
  event('settings-changed', { settings: settingsSchema }),
  event('run-started', {}),
  event('run-stopped', stopSchema.shape),

  /** A closed round of generation 0, with one candidate for each trial. */
  event('trials-imported', { round: z.int(), source: z.string(), trials: z.array(trialSchema) }),
  event('round-proposed', {
    ...inRound,
    kind: z.enum(['seeds', 'user', ...PROPOSAL_KINDS]),
    proposals: z.array(proposalSchema),
    /** Why nothing could be read from the reply. */
    unreadable: z.string().nullable(),
  }),
  /** Each of these two takes the round's next proposal. */
  event('proposal-repeated', { ...inRound, /** Null for the problem's example. */ of: z.int().nullable() }),
  event('candidate-admitted', {
    ...inRound,
    candidate: z.int(),
    ...proposalSchema.shape,
    /** The evaluator's own identity for the config. */
    key: z.string().optional(),
    rendered: z.string().optional(),
    artifact: jsonSchema.optional(),
    verdict: admissionSchema,
  }),
  event('evaluation-started', { generation: z.int(), candidate: z.int(), measurement: z.int() }),
  event('evaluation-timed-out', { candidate: z.int(), ...timeoutSchema.shape }),
  event('evaluation-retried', { candidate: z.int(), ...retrySchema.shape }),
  event('evaluation-finished', {
    generation: z.int(),
    candidate: z.int(),
    measurement: z.int(),
    outcome: outcomeSchema,
    durationMs: z.number(),
  }),
  /** A failed candidate's failed measurements are made anew, and a valid one gets one more. */
  event('candidates-requeued', {
    /** `twins` are the cached candidates that share its result. */
    candidates: z.array(z.object({ candidate: z.int(), twins: z.array(z.int()) })),
    /** Their results were entered wrongly. All are taken back, and keep their places in the budget. */
    withdrawn: z.literal(true).optional(),
  }),
  event('insights-written', {
    ...inRound,
    /** Written for the reader, because the run stopped inside a generation. No prompt uses them. */
    provisional: z.boolean(),
    failures: z.array(z.object({ candidate: z.int(), insight: insightSchema })),
    guide: insightSchema.nullable(),
    performance: insightSchema.nullable(),
  }),
  event('generation-finished', { generation: z.int() }),
  ...evolutionEvents,
  ...guidanceEvents,

  event('call-started', {
    ...inRound,
    call: z.int(),
    /** Names the call's place in the search, so that a logged reply is used in place of asking again. */
    key: z.string(),
    kind: callKindSchema,
    provider: z.string(),
    model: z.string(),
    system: z.string(),
    prompt: z.string(),
    digest: digestSchema.optional(),
    reserved: reservationSchema,
    price: priceSchema.nullable(),
  }),
  event('call-timed-out', { call: z.int(), ...timeoutSchema.shape }),
  event('call-retried', { call: z.int(), ...retrySchema.shape }),
  event('call-finished', { call: z.int(), reply: replySchema }),
  event('call-failed', { call: z.int(), reason: callFailureSchema, message: z.string() }),
]);

/** `seq` counts from 0 without gaps, and `time` is in milliseconds since 1970. */
export type RunEvent = z.infer<typeof eventSchema>;
export type EventType = RunEvent['type'];
export type EventOf<Type extends EventType> = Extract<RunEvent, { type: Type }>;

/** An event before the log has given it its number and time. */
export type EventBody = { [Type in EventType]: Omit<EventOf<Type>, 'seq' | 'time'> }[EventType];
