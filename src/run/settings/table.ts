import { z } from 'zod';
import { DEFAULT_RETRY_POLICY, effortSchema, priceSchema, retryPolicySchema } from '../../models/call';
import { PROPOSER_NAMES, usesModel, type ProposerName } from './proposers';
import { setting } from './setting';

const hasProposer = (proposer: ProposerName | null): boolean => proposer !== null;
const writesInsights = (proposer: ProposerName | null): boolean => proposer !== null && proposer !== 'random';
const callsModel = (proposer: ProposerName | null): boolean => proposer === null || usesModel(proposer);

/** The batch that a person is given, or that a hybrid asks its model for, unless `batchSize` is set. */
export const USUAL_BATCH = 5;

export const SEARCH_SETTINGS = {
  proposer: setting(z.enum(PROPOSER_NAMES).default('builtin'), {
    help: 'who proposes; naming a model makes it hybrid in a new run',
  }),
  /** The model is a chat, to which a person carries each question. A host sets it from the provider. */
  chat: setting(z.boolean().default(false)),
  seed: setting(z.int(), {
    label: 'Random seed',
    help: 'the same random seed gives the same run',
    empty: 'random',
    fixed: true,
  }),
  population: setting(z.int().min(1).default(8), {
    label: 'Population',
    help: 'valid candidates wanted from each generation',
    appliesTo: hasProposer,
  }),
  generations: setting(z.int().min(0).nullable().default(5), {
    label: 'Generations',
    help: 'generations in all; unlimited in a new run that has a budget',
    empty: 'unlimited',
    stop: 'generations',
  }),
  concurrency: setting(z.int().min(1).default(4), {
    label: 'Evaluations at once',
    help: 'evaluations in flight',
  }),
  /** Limits the evaluations in a queue. Without it the workers are the limit, and `concurrency` is not. */
  queueConcurrency: setting(z.int().min(1).optional()),
  minBatch: setting(z.int().min(1).default(1), {
    label: 'Smallest round',
    help: 'the fewest candidates in a round of builtin or hybrid; the population grows to hold them',
    appliesTo: hasProposer,
  }),
  batchSize: setting(z.int().min(1).nullable().default(null), {
    label: 'Candidates a call',
    help: 'candidates asked for at once, from a model or to be measured by hand',
    empty: 'automatic',
    appliesTo: usesModel,
  }),
  repairRounds: setting(z.int().min(0).default(10), {
    label: 'Repair rounds',
    help: 'further calls in a generation',
    appliesTo: usesModel,
  }),
  failureExamples: setting(z.int().min(1).default(5), {
    label: 'Failure examples',
    help: 'failures shown for the constraint guide',
    appliesTo: usesModel,
  }),
  async: setting(z.boolean().default(false), {
    label: "Don't wait for slow evaluations",
    help: 'propose while slow evaluations go on; the same random seed may then give another run',
    warning: "The run then depends on which ends first, and can't be repeated.",
    appliesTo: hasProposer,
  }),
  earlyStopping: setting(z.boolean().default(true), {
    label: 'Stop bad evaluations early',
    help: 'stop an evaluation in steps that is unlikely to reach the front',
    appliesTo: hasProposer,
  }),
  checkNoise: setting(z.boolean().default(false), {
    label: 'Always check for noise',
    help: 'measure one candidate twice to find noise, also by hand or where nothing else needs to know',
    appliesTo: hasProposer,
  }),
  confirmationPairs: setting(z.int().min(0).max(1000).nullable().default(null), {
    label: 'Confirmation pairs',
    help: 'fresh measurements each of the best and the seed at the end of a noisy run; fewer than 3 turn that off',
    empty: 'automatic',
    appliesTo: hasProposer,
  }),
  failureInsights: setting(z.boolean().default(true), {
    label: 'Failure insights',
    help: 'diagnose failures',
    appliesTo: writesInsights,
  }),
  constraintGuide: setting(z.boolean().default(true), {
    label: 'Constraint guide',
    help: 'write the constraint guide',
    appliesTo: writesInsights,
  }),
  performanceInsights: setting(z.boolean().default(true), {
    label: 'Performance insights',
    help: 'write performance insights',
    appliesTo: writesInsights,
  }),
};

export const CEILING_SETTINGS = {
  budget: setting(z.int().min(0).nullable().default(null), {
    label: 'Budget (evaluations)',
    help: 'the most evaluations',
    empty: 'none',
    stop: 'budget',
  }),
  maxCostUsd: setting(z.number().positive().nullable().default(null), {
    label: 'Cost limit ($)',
    flag: '--max-cost <usd>',
    help: "the most dollars; needs the model's price",
    empty: 'none',
    stop: 'cost',
    appliesTo: callsModel,
  }),
  maxTokens: setting(z.int().min(1).nullable().default(null), {
    label: 'Token limit',
    help: 'the most input and output tokens together',
    empty: 'none',
    stop: 'tokens',
    appliesTo: callsModel,
  }),
  maxSeconds: setting(z.number().positive().nullable().default(null), {
    label: 'Time limit (s)',
    flag: '--max-time <seconds>',
    help: 'the most seconds spent running',
    empty: 'none',
    stop: 'time',
  }),
  targets: setting(z.record(z.string(), z.number()).nullable().default(null), {
    flag: '--target <name=value>',
    help: 'stop once a candidate is this good in every objective that is given a target',
    stop: 'target',
  }),
  patience: setting(z.int().min(1).nullable().default(null), {
    label: 'Patience (evaluations)',
    help: 'stop after this many evaluations without a new member of the front',
    empty: 'unlimited',
    stop: 'patience',
  }),
  stopOnFailure: setting(z.boolean().default(false), {
    label: 'Pause when an evaluation fails',
    help: 'pause when an evaluation fails',
  }),
};

export const EFFORT_LABELS = { low: 'Low', medium: 'Medium', high: 'High' };

export const CALL_SETTINGS = {
  effort: setting(effortSchema.nullable().default(null), {
    label: 'Thinking effort',
    flag: '--effort <level>',
    help: 'how much the model thinks',
    empty: "the model's own",
    valueLabels: EFFORT_LABELS,
    appliesTo: callsModel,
  }),
  callConcurrency: setting(z.int().min(1).default(3), {
    label: 'Calls at once',
    help: 'calls in flight, in a search that makes several at once',
    appliesTo: (proposer) => !hasProposer(proposer),
  }),
  retry: setting(retryPolicySchema.default(DEFAULT_RETRY_POLICY), {
    members: {
      retries: setting(retryPolicySchema.shape.retries.default(DEFAULT_RETRY_POLICY.retries), {
        label: 'Retries',
        help: 'further attempts at a call; 0 turns them off',
        appliesTo: callsModel,
      }),
      timeoutMs: setting(retryPolicySchema.shape.timeoutMs.default(DEFAULT_RETRY_POLICY.timeoutMs), {
        label: 'Call time limit (s)',
        flag: '--call-timeout <seconds>',
        help: 'for one attempt; 0 turns it off',
        scale: 1000,
        appliesTo: callsModel,
      }),
    },
  }),
  /** Replaces members of `retry` for one kind of call. */
  retryByKind: setting(z.record(z.string(), retryPolicySchema.partial()).default({})),
  temperature: setting(z.number().min(0).nullable().default(null), {
    label: 'Temperature',
    help: "the model's sampling temperature",
    empty: 'not sent',
    appliesTo: callsModel,
  }),
  maxOutputTokens: setting(z.int().min(1).nullable().default(null), {
    label: 'Output cap (tokens)',
    help: 'the output cap of each call',
    empty: 'automatic',
    appliesTo: callsModel,
  }),
  price: setting(priceSchema.nullable().default(null), {
    help: "the model's price, in dollars for a million tokens",
    members: {
      input: setting(priceSchema.shape.input, {
        flag: '--price-in <usd>',
        help: 'for a million input tokens',
      }),
      output: setting(priceSchema.shape.output, {
        flag: '--price-out <usd>',
        help: 'for a million output tokens',
      }),
    },
  }),
  cachedShare: setting(z.number().min(0).max(1).nullable().default(null), {
    label: 'Cached price (share)',
    help: 'the share of the input price that a cached token costs',
    empty: 'by provider',
    appliesTo: callsModel,
  }),
};

/**
 * The settings of every run. The log's schema, the flags, the library's options and the page's fields all come
 * from here. A search may have a table of its own beside this one. A provider's address and key are not settings,
 * because they must never enter a log.
 */
export const SETTINGS = { ...SEARCH_SETTINGS, ...CEILING_SETTINGS, ...CALL_SETTINGS };
