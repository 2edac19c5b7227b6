import { z } from 'zod';

const reasonSchema = z.enum([
  'generations',
  'exhausted',
  'converged',
  'target',
  'patience',
  'stopped',
  'candidates',
  'imported',
  'budget',
  'tokens',
  'cost',
  'time',
  'paused',
  'interrupted',
  'stalled',
  'waiting',
  'stepped',
  'approval',
  'failure',
  'provider',
  'evaluator',
  'storage',
  'error',
]);
export type StopReason = z.infer<typeof reasonSchema>;

export const stopSchema = z.object({
  status: z.enum(['completed', 'paused', 'failed']),
  reason: reasonSchema,
  /** What happened, and what to do about it. */
  message: z.string(),
});
export type Stop = z.infer<typeof stopSchema>;

const STATUS: Record<StopReason, Stop['status']> = {
  generations: 'completed',
  exhausted: 'completed',
  converged: 'completed',
  target: 'completed',
  patience: 'completed',
  stopped: 'completed',
  candidates: 'completed',
  imported: 'completed',
  budget: 'paused',
  tokens: 'paused',
  cost: 'paused',
  time: 'paused',
  paused: 'paused',
  interrupted: 'paused',
  stalled: 'paused',
  waiting: 'paused',
  stepped: 'paused',
  approval: 'paused',
  failure: 'paused',
  provider: 'paused',
  evaluator: 'paused',
  storage: 'paused',
  error: 'failed',
};

export function stopFor(reason: StopReason, message: string): Stop {
  return { status: STATUS[reason], reason, message };
}

/** Whether the run spent one of its ceilings, and goes on if that is raised. */
export function isCeiling(reason: StopReason): boolean {
  return reason === 'budget' || reason === 'tokens' || reason === 'cost' || reason === 'time';
}

/** Thrown from any depth of the search to stop the run. */
export class RunStop extends Error {
  readonly stop: Stop;

  constructor(reason: StopReason, message: string) {
    super(message);
    this.stop = stopFor(reason, message);
  }
}
