import { z } from 'zod';
import { newId } from '../../base/id';
import { own } from '../../base/json';
import {
  callFailureSchema,
  digestSchema,
  callPriceSchema,
  replySchema,
  reservationSchema,
  retrySchema,
  timeoutSchema,
} from '../../models/call';
import type { Fault, Path } from '../../problem/checking/faults';
import type { Problem, StoredProblem } from '../../problem/schema';
import { toStored } from '../../problem/stored';
import { outcomeSchema, stoppedOutcomeSchema, type Measurement } from '../candidate';
import { stopSchema, type StopReason } from '../limits/stop';
import { settingsSchema, type Settings } from '../settings/settings';
import { fingerprintSchema } from '../setup/fingerprint';
import { reportSchema } from '../steps/state';
import { always, cannotRedact, eventType, keepAll, never, type BodyOf, type EventsIn } from './event-table';
import { FORMAT_VERSION } from './versions';

/** An evaluation that took this long is worth a wait for the disk. Quicker ones are cheaper to make again. */
const SLOW_EVALUATION_MS = 250;

/** The messages of these stops quote a provider, an evaluator or the user's data. */
const QUOTING_STOPS: readonly StopReason[] = [
  'provider',
  'evaluator',
  'failure',
  'stalled',
  'error',
  'storage',
];

export const inRound = { generation: z.int(), round: z.int() };
export const ofCandidate = { generation: z.int(), candidate: z.int() };

/** The events of every run. Each search has a table of its own beside this one. */
export const COMMON_EVENTS = {
  'run-created': eventType(
    // The reader checks the problem with the schema of its search.
    { id: z.string(), problem: z.custom<StoredProblem>(), settings: settingsSchema },
    { mustSync: always, redact: () => ({ id: newId() }) },
  ),
  'settings-changed': eventType(
    { settings: settingsSchema },
    { mustSync: never, redact: keepAll, written: 'at rest' },
  ),
  'run-started': eventType({}, { mustSync: never, redact: keepAll, written: 'at rest' }),
  'run-stopped': eventType(stopSchema.shape, {
    mustSync: always,
    redact: ({ reason }) => (QUOTING_STOPS.includes(reason) ? { message: 'The cause is redacted.' } : {}),
  }),
  'run-forked': eventType(
    { of: z.string(), generation: z.int(), seed: z.int() },
    { mustSync: never, redact: keepAll, written: 'any time' },
  ),
  /** What measures the run from here on. It is recorded at the first start, and whenever it differs. */
  'setup-recorded': eventType(
    { fingerprint: fingerprintSchema },
    {
      mustSync: never,
      redact: ({ fingerprint }, { hash }) => ({
        fingerprint: Object.fromEntries(
          Object.entries(fingerprint).map(([name, value]) => [hash(name), hash(value)]),
        ),
      }),
    },
  ),
  'generation-finished': eventType({ generation: z.int() }, { mustSync: never, redact: keepAll }),

  'note-written': eventType(
    { text: z.string() },
    { mustSync: always, redact: ({ text }, { hash }) => ({ text: hash(text) }), written: 'any time' },
  ),
  'shortlist-changed': eventType(
    { candidate: z.int(), note: z.string().nullable() },
    { mustSync: always, redact: ({ note }, { hash }) => ({ note: note && hash(note) }), written: 'any time' },
  ),

  'evaluation-started': eventType(
    { ...ofCandidate, measurement: z.int() },
    { mustSync: never, redact: keepAll, beginsWork: true },
  ),
  'evaluation-timed-out': eventType(
    { candidate: z.int(), ...timeoutSchema.shape },
    { mustSync: never, redact: keepAll },
  ),
  'evaluation-retried': eventType(
    { candidate: z.int(), ...retrySchema.shape },
    { mustSync: never, redact: ({ detail }, { hash }) => ({ detail: hash(detail) }) },
  ),
  'step-reported': eventType(
    {
      candidate: z.int(),
      measurement: z.int(),
      ...reportSchema.shape,
    },
    { mustSync: never, redact: cannotRedact },
  ),
  /** A person asks to stop the candidate's evaluation. */
  'stop-requested': eventType(
    { candidate: z.int() },
    { mustSync: always, redact: keepAll, written: 'any time' },
  ),
  'evaluation-finished': eventType(
    {
      ...ofCandidate,
      measurement: z.int(),
      outcome: z.discriminatedUnion('status', [...outcomeSchema.options, stoppedOutcomeSchema]),
      durationMs: z.number(),
      /** A person entered the result, so its duration says nothing about what it cost. */
      byHand: z.literal(true).optional(),
    },
    {
      mustSync: ({ durationMs, byHand }) => byHand ?? durationMs >= SLOW_EVALUATION_MS,
      redact: cannotRedact,
      check: ({ outcome }, { problem }) => missingObjective(outcome, problem, ['outcome']),
    },
  ),
  /** A failed candidate's failed measurements are made again, a valid one gets one more, and a stopped one is measured in full. */
  'candidates-requeued': eventType(
    {
      /** `twins` are the cached candidates that share a candidate's result. */
      candidates: z.array(
        z.object({ candidate: z.int(), twins: z.array(z.int()), measurements: z.array(z.int()).optional() }),
      ),
      /** The results were entered wrongly. Those in `measurements`, or else all, are taken back and keep their places in the budget. */
      withdrawn: z.literal(true).optional(),
    },
    { mustSync: never, redact: keepAll, written: 'at rest' },
  ),

  'call-started': eventType(
    {
      ...inRound,
      call: z.int(),
      /** Names the call's place in the search, so that a logged reply is used in place of asking again. */
      key: z.string(),
      /** One of the kinds of call that the run's search makes. */
      kind: z.string(),
      provider: z.string(),
      model: z.string(),
      system: z.string(),
      prompt: z.string(),
      digest: digestSchema.optional(),
      reserved: reservationSchema,
      price: callPriceSchema.nullable(),
    },
    {
      mustSync: never,
      redact: ({ digest }, { hash }) => ({
        system: '',
        prompt: '',
        digest: digest && { ...digest, sha256: hash(digest.sha256) },
      }),
      beginsWork: true,
    },
  ),
  'call-timed-out': eventType(
    { call: z.int(), ...timeoutSchema.shape },
    { mustSync: never, redact: keepAll },
  ),
  'call-retried': eventType(
    { call: z.int(), ...retrySchema.shape },
    { mustSync: never, redact: ({ detail }, { hash }) => ({ detail: hash(detail) }) },
  ),
  'call-finished': eventType(
    { call: z.int(), reply: replySchema },
    { mustSync: always, redact: ({ reply }, { hash }) => ({ reply: { ...reply, text: hash(reply.text) } }) },
  ),
  'call-failed': eventType(
    { call: z.int(), reason: callFailureSchema, message: z.string() },
    { mustSync: never, redact: ({ message }, { hash }) => ({ message: hash(message) }) },
  ),
};

export type CommonEvent = EventsIn<typeof COMMON_EVENTS>;
export type CommonEventOf<Type extends CommonEvent['type']> = Extract<CommonEvent, { type: Type }>;

/** What a search may record: one of its own events, or a common one. */
export type Recordable<Own = never> = BodyOf<CommonEvent> | BodyOf<Own>;

/** The fault in a valid outcome that lacks one of the problem's objectives. */
export function missingObjective(outcome: Measurement, { objectives }: Problem, path: Path): Fault | null {
  if (outcome.status !== 'valid') return null;
  const missing = objectives.find(({ name }) => own(outcome.objectives, name) === undefined);
  return missing ? { path: [...path, 'objectives', missing.name], message: 'is missing' } : null;
}

/** The first event of a log. */
export function creationOf(
  problem: Problem,
  settings: Settings,
  time: number,
  id = newId(),
): CommonEventOf<'run-created'> {
  return {
    seq: 0,
    time,
    format: FORMAT_VERSION,
    type: 'run-created',
    id,
    problem: toStored(problem),
    settings,
  };
}
