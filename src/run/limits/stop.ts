import { z } from 'zod';

/** Each reason for which a run stops, with the status in which it leaves the run. */
const STATUS = {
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
  reply: 'paused',
  failure: 'paused',
  provider: 'paused',
  evaluator: 'paused',
  storage: 'paused',
  error: 'failed',
} as const;
export type StopReason = keyof typeof STATUS;

export const stopSchema = z.object({
  status: z.enum(['completed', 'paused', 'failed']),
  reason: z.enum(Object.keys(STATUS) as StopReason[]),
  /** What happened, and what to do about it. */
  message: z.string(),
});
export type Stop = z.infer<typeof stopSchema>;

export function stopFor(reason: StopReason, message: string): Stop {
  return { status: STATUS[reason], reason, message };
}

export const PAUSED = stopFor('paused', 'Paused.');

/** The stop of a run that waited for a person, and has what it waited for. */
export const READY = stopFor('paused', 'Ready to go on.');

/** Whether the run spent one of its ceilings, and goes on if that is raised. */
export function isCeiling(reason: StopReason): boolean {
  return reason === 'budget' || reason === 'tokens' || reason === 'cost' || reason === 'time';
}

/** Whether the search came to an end, by completing or by spending a ceiling, and was not merely interrupted. */
export function endsSearch({ status, reason }: Stop): boolean {
  return status === 'completed' || isCeiling(reason);
}

/** Thrown from any depth of the search to stop the run. */
export class RunStop extends Error {
  readonly stop: Stop;

  constructor(reason: StopReason, message: string) {
    super(message);
    this.stop = stopFor(reason, message);
  }
}
