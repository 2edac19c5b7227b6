import { z } from 'zod';

/** What the provider reported for one call. Null is "not reported", which is not zero. */
export const usageSchema = z.object({
  inputTokens: z.number().nullable(),
  /** Includes thinking. */
  outputTokens: z.number().nullable(),
  costUsd: z.number().nullable(),
  /** The part of the output that was thinking. Like the next two, it is absent unless the provider counted some. */
  thinkingTokens: z.number().optional(),
  /** The part of the input that was read from the provider's cache. */
  cachedTokens: z.number().optional(),
  /** The part of the input that was written to that cache. */
  cacheWriteTokens: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

/** What a call may spend at most. */
export const reservationSchema = z.object({ inputTokens: z.number(), outputTokens: z.number() });
export type Reservation = z.infer<typeof reservationSchema>;

/** How much a model is asked to think. */
export const effortSchema = z.enum(['low', 'medium', 'high']);
export type Effort = z.infer<typeof effortSchema>;

export const replySchema = z.object({
  /** Without the thinking that the provider sends apart. */
  text: z.string(),
  /** The output cap or the context ended the reply. */
  cutOff: z.boolean(),
  /** The provider sent or counted thinking apart from the text. */
  thought: z.boolean(),
  usage: usageSchema,
  /** The model or its server allowed fewer output tokens than the call asked for. */
  capLowered: z.literal(true).optional(),
  /** The tokens as estimated from the texts, if the provider did not report both counts. */
  estimate: reservationSchema.optional(),
  /** The settings that the model does not take, and that the call was made without. */
  dropped: z.array(z.enum(['temperature', 'effort'])).optional(),
  /** The log holds only the start of the text. */
  clipped: z.literal(true).optional(),
});
export type Reply = z.infer<typeof replySchema>;

/** The hash and length of a call's system text and prompt, with a line break between them. */
export const digestSchema = z.object({ sha256: z.string(), length: z.int() });
export type Digest = z.infer<typeof digestSchema>;

/** The temporary causes of a failure, after which a call is retried. */
export const retryReasonSchema = z.enum([
  'timeout',
  'connectionLost',
  'streamInterrupted',
  'rateLimit',
  'overloaded',
  'serverError',
  'schemaMismatch',
]);
export type RetryReason = z.infer<typeof retryReasonSchema>;

/** Why a call failed: a temporary cause that outlasted the retries, or one that is never retried. */
export const callFailureSchema = z.enum([
  ...retryReasonSchema.options,
  'badRequest',
  'keyRefused',
  'contentRefused',
  'contextTooLong',
  'creditSpent',
  'replyTooLarge',
]);
export type CallFailure = z.infer<typeof callFailureSchema>;

export const retrySchema = z.object({
  /** The retry that follows the wait, from 1. Rate limits have their own count. */
  attempt: z.int(),
  maxRetries: z.int(),
  delayMs: z.number(),
  reason: retryReasonSchema,
  detail: z.string(),
  /** The machine is offline or has slept. The call waits until it is back, and uses up no retry. */
  offline: z.literal(true).optional(),
});
export type Retry = z.infer<typeof retrySchema>;

export const timeoutSchema = z.object({ limitMs: z.number(), attempt: z.int() });
export type Timeout = z.infer<typeof timeoutSchema>;

export const retryPolicySchema = z.object({
  /** 0 turns all retries off, those for rate limits too. */
  retries: z.int().min(0),
  /** The time limit for one attempt. 0 turns it off. */
  timeoutMs: z.number().min(0),
  backoffMs: z.number().min(0),
  maxBackoffMs: z.number().min(0),
  rateLimitRetries: z.int().min(0),
  maxRateLimitWaitMs: z.number().min(0),
});
export type RetryPolicy = z.infer<typeof retryPolicySchema>;

export const DEFAULT_RETRY_POLICY: RetryPolicy = {
  retries: 2,
  timeoutMs: 600_000,
  backoffMs: 500,
  maxBackoffMs: 10_000,
  rateLimitRetries: 12,
  maxRateLimitWaitMs: 60_000,
};

/** US dollars for a million tokens. */
export const priceSchema = z.object({ input: z.number().min(0), output: z.number().min(0) });
export type Price = z.infer<typeof priceSchema>;

/** Without a price for cached input, that costs as much as any other. */
export const callPriceSchema = priceSchema.extend({ cachedInput: z.number().min(0).optional() });
export type CallPrice = z.infer<typeof callPriceSchema>;

export const RETRY_CAUSES: Readonly<Record<RetryReason, string>> = {
  timeout: 'The call timed out',
  connectionLost: 'The connection was lost',
  streamInterrupted: 'The reply broke off',
  rateLimit: 'The rate limit was reached',
  overloaded: 'The server is overloaded',
  serverError: 'The server had an error',
  schemaMismatch: 'The reply did not match the schema',
};
