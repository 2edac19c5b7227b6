import type { CallFailure } from '../call';

/** Why one attempt failed. Its message is the server's own words, so it may still hold the key. */
export class CallFault extends Error {
  readonly status: number | undefined;
  /** How long the server asked us to wait. */
  readonly waitMs: number | undefined;
  /** The call is sent again at once. That is announced, since the attempt may be billed, but uses no retry. */
  readonly sendAgain: boolean;

  constructor(
    readonly reason: CallFailure,
    detail: string,
    facts: { status?: number; waitMs?: number; sendAgain?: boolean } = {},
  ) {
    super(detail);
    this.status = facts.status;
    this.waitMs = facts.waitMs;
    this.sendAgain = facts.sendAgain ?? false;
  }
}
