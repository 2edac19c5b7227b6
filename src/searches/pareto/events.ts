import { z } from 'zod';
import { LIMITS } from '../../base/limits';
import { counted } from '../../base/wording';
import { beliefSchema } from '../../problem/beliefs';
import type { Fault } from '../../problem/checking/faults';
import { parseProblem } from '../../problem/checking/parse';
import { configSchema, jsonSchema } from '../../problem/json-values';
import { narrowingSchema } from '../../problem/narrowing';
import { requirementSchema } from '../../problem/requirements';
import { problemSchema } from '../../problem/schema';
import { failureSchema, insightSchema, proposalSchema, trialSchema } from '../../run/candidate';
import { always, cannotRedact, eventType, never, type EventsIn } from '../../run/log/event-table';
import { inRound, missingObjective } from '../../run/log/events';
import { confirmationPlanSchema, confirmationSchema } from '../../run/noise/confirmation';
import { estimateSchema, noiseSchema } from '../../run/noise/state';
import { revisionSummarySchema } from '../../run/revision';
import { conversionSchema, setupVerdictSchema } from '../../run/setup/state';
import { PROPOSAL_KINDS } from '../../run/state/generations';
import { packedCodeSchema } from './code/unpack';

/** What admission decided: to measure the candidate, share an earlier result, fail it for free, or pass it over. */
const admissionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('measure'), evaluations: z.int().min(1) }),
  z.object({ type: z.literal('cached'), sameAs: z.int() }),
  z.object({ type: z.literal('refused'), failure: failureSchema }),
  z.object({ type: z.literal('screened') }),
]);
export type Admission = z.infer<typeof admissionSchema>;

const loggedProposalSchema = proposalSchema.extend({ code: packedCodeSchema.optional() });

/** A past trial, with the outcomes of the later trials of the same config. */
const importedTrialSchema = trialSchema.extend({
  repeats: z.array(trialSchema.shape.outcome).optional(),
  /** Why the problem does not allow its config, although it has a good result. */
  outside: z.string().optional(),
});
export type ImportedTrial = z.infer<typeof importedTrialSchema>;

const insightsSchema = z.object({
  failures: z.array(z.object({ candidate: z.int(), insight: insightSchema })),
  guide: insightSchema.nullable(),
  performance: insightSchema.nullable(),
});
export type Insights = z.infer<typeof insightsSchema>;

/** A run of this search has no rows to hide, and its configs are its data, so its log is never redacted. */
const BY_THE_LOOP = { mustSync: never, redact: cannotRedact };
const BY_THE_USER = { mustSync: always, redact: cannotRedact, written: 'any time' } as const;

const TOO_MANY: Fault = {
  path: [],
  message: `It passes the limit of ${counted(LIMITS.candidates, 'candidate')} in a run.`,
};

export const PARETO_EVENTS = {
  /** A closed round of generation 0, with one candidate for each entry of `trials`. */
  'trials-imported': eventType(
    { round: z.int(), source: z.string(), trials: z.array(importedTrialSchema) },
    {
      ...BY_THE_LOOP,
      holdsJson: true,
      check({ trials }, { candidates, problem }) {
        if (candidates.length + trials.length > LIMITS.candidates) return TOO_MANY;
        const faults = trials.flatMap(({ outcome, repeats = [] }, at) => [
          missingObjective(outcome, problem, ['trials', at, 'outcome']),
          ...repeats.map((repeat, index) =>
            missingObjective(repeat, problem, ['trials', at, 'repeats', index]),
          ),
        ]);
        return faults.find(Boolean) ?? null;
      },
    },
  ),
  'round-proposed': eventType(
    {
      ...inRound,
      kind: z.enum(['seeds', 'user', ...PROPOSAL_KINDS]),
      proposals: z.array(loggedProposalSchema),
      /** Why nothing could be read from the reply. */
      unreadable: z.string().nullable(),
      /** What the model wrote, in the same reply, about the results before this round. */
      insights: insightsSchema.optional(),
    },
    { ...BY_THE_LOOP, holdsJson: true, beginsWork: true },
  ),
  /** The round's next proposal had been seen before, as candidate `of`, or with null as the problem's example. */
  'proposal-repeated': eventType({ ...inRound, of: z.int().nullable() }, BY_THE_LOOP),
  /** The round's next proposal becomes a candidate. */
  'candidate-admitted': eventType(
    {
      ...inRound,
      candidate: z.int(),
      ...loggedProposalSchema.shape,
      /** The evaluator's own identity for the config. */
      key: z.string().optional(),
      /** The identity of its code apart from comments and layout, together with its other values. */
      substance: z.string().optional(),
      rendered: z.string().optional(),
      artifact: jsonSchema.optional(),
      verdict: admissionSchema,
    },
    {
      ...BY_THE_LOOP,
      holdsJson: true,
      check({ candidate, verdict: admission }, { problem }) {
        const repeats = problem.evaluator.repeats ?? 1;
        if (candidate > LIMITS.candidates) return TOO_MANY;
        if (admission.type === 'measure' && admission.evaluations > repeats)
          return { path: ['verdict', 'evaluations'], message: `must be at most ${repeats}` };
        if (admission.type === 'cached' && (admission.sameAs < 1 || admission.sameAs >= candidate))
          return { path: ['verdict', 'sameAs'], message: 'must be an earlier candidate' };
        return null;
      },
    },
  ),
  'insights-written': eventType(
    {
      ...inRound,
      /** They are written for the reader, because the run stopped inside a generation. No prompt uses them. */
      provisional: z.boolean(),
      ...insightsSchema.shape,
    },
    BY_THE_LOOP,
  ),

  /** Valid candidates get one more measurement for each time that they are listed, and keep their results meanwhile. */
  'remeasurements-planned': eventType(
    { purpose: z.enum(['noise-check', 'doubt', 'setup-check', 'outdated']), candidates: z.array(z.int()) },
    BY_THE_LOOP,
  ),
  'results-estimated': eventType({ noise: noiseSchema, estimates: z.array(estimateSchema) }, BY_THE_LOOP),
  'confirmation-began': eventType({ ...confirmationPlanSchema.shape, byUser: z.boolean() }, BY_THE_LOOP),
  'confirmation-finished': eventType(
    { confirmation: confirmationSchema },
    { ...BY_THE_LOOP, mustSync: always },
  ),

  /** Whether the latest change of set-up has moved the results. */
  'setups-compared': eventType({ verdict: setupVerdictSchema }, BY_THE_LOOP),
  /** How the results of earlier set-ups are turned into the units of the present one, from here on. */
  'results-converted': eventType({ conversions: z.array(conversionSchema) }, BY_THE_LOOP),

  /** The problem from here on. The results so far are carried over to it. */
  'problem-revised': eventType(
    {
      problem: problemSchema,
      /** The candidates that break its constraints, which the fold can't run. */
      breaches: z.array(z.object({ candidate: z.int(), message: z.string() })),
      ...revisionSummarySchema.shape,
    },
    {
      ...BY_THE_USER,
      written: 'at rest',
      holdsJson: true,
      check({ problem }) {
        const [fault] = parseProblem(problem).errors;
        return fault ? { ...fault, path: ['problem', ...fault.path] } : null;
      },
    },
  ),
  /** All of the run's requirements from here on. They apply to the results so far too. */
  'requirements-changed': eventType(
    { requirements: z.array(requirementSchema).max(LIMITS.requirements) },
    BY_THE_USER,
  ),
  /** All of one author's beliefs from here on. */
  'beliefs-stated': eventType(
    {
      by: z.enum(['user', 'model']),
      beliefs: z.array(beliefSchema).max(LIMITS.beliefs),
      /** Why each of the other beliefs in a model's reply could not be used. */
      dropped: z.array(z.string()),
    },
    { ...BY_THE_USER, mustSync: ({ by }) => by === 'user' },
  ),
  'guide-edited': eventType({ text: z.string().nullable() }, BY_THE_USER),
  'candidate-added': eventType(
    { config: configSchema, parents: z.array(z.int()) },
    { ...BY_THE_USER, holdsJson: true },
  ),
  /** The user takes back a config that they added, and that has not been measured. */
  'candidate-withdrawn': eventType({ config: configSchema }, { ...BY_THE_USER, holdsJson: true }),
  'parameter-narrowed': eventType(
    {
      name: z.string(),
      narrowing: narrowingSchema.nullable(),
      /** The queued candidates that lie outside it, and so are not measured. */
      dropped: z.array(z.int()).optional(),
    },
    BY_THE_USER,
  ),
  'aim-set': eventType({ aim: z.record(z.string(), z.number()).nullable() }, BY_THE_USER),
  /** The run is to pause when its generation ends. */
  'step-asked': eventType({}, BY_THE_USER),
  'approval-set': eventType({ on: z.boolean() }, BY_THE_USER),
  /** The user will bring no reply to this question to a chat. */
  'question-skipped': eventType({ call: z.int() }, BY_THE_USER),
  /** The candidates that wait for approval get it, except those that are declined. */
  'candidates-reviewed': eventType({ declined: z.array(z.int()) }, BY_THE_USER),
};

export type ParetoEvent = EventsIn<typeof PARETO_EVENTS>;
export type ParetoEventOf<Type extends ParetoEvent['type']> = Extract<ParetoEvent, { type: Type }>;
