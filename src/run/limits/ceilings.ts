import type { CallFailure, CallPrice, Price, Reply, Reservation, Usage } from '../../models/call';
import { CACHE_WRITE_FACTOR } from '../../models/prices';
import { NO_CALLS, type Call, type Charge } from '../state/calls';
import type { RunState } from '../state/state';
import { RunStop } from './stop';

/** Attempts that ended this way may have been billed, though no usage came back. */
const MAY_BE_BILLED: readonly CallFailure[] = [
  'timeout',
  'streamInterrupted',
  'schemaMismatch',
  'contentRefused',
  'replyTooLarge',
];

export function mayBeBilled(reason: CallFailure): boolean {
  return MAY_BE_BILLED.includes(reason);
}

type Tokens = Reservation & Pick<Usage, 'cachedTokens' | 'cacheWriteTokens'>;

export function costOf(tokens: Tokens, price: CallPrice | null): number {
  if (!price) return 0;
  const { inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 } = tokens;
  const { input, output, cachedInput = input } = price;
  const uncached = inputTokens - cachedTokens + (CACHE_WRITE_FACTOR - 1) * cacheWriteTokens;
  return (uncached * input + cachedTokens * cachedInput + outputTokens * output) / 1e6;
}

/** A reply's tokens as reported, or else as estimated, or else as in `otherwise`. */
export function tokensOf({ usage, estimate }: Reply, otherwise: Reservation): Tokens {
  const { inputTokens, outputTokens } = estimate ?? otherwise;
  return {
    ...usage,
    inputTokens: usage.inputTokens ?? inputTokens,
    outputTokens: usage.outputTokens ?? outputTokens,
  };
}

export function chargeOf(reservation: Reservation, price: Price | null): Charge {
  return { tokens: reservation.inputTokens + reservation.outputTokens, costUsd: costOf(reservation, price) };
}

/** What a call counts against the ceilings: its usage, and its reservation where that is unknown. */
export function chargeFor({ reserved, price, retries, reply, failure }: Call): Charge {
  const lostAttempts = retries.filter(({ reason }) => mayBeBilled(reason)).length;
  const free = failure !== null && !mayBeBilled(failure.reason);
  const last = free ? { inputTokens: 0, outputTokens: 0 } : reply ? tokensOf(reply, reserved) : reserved;
  const lost = chargeOf(reserved, price);
  return {
    tokens: lostAttempts * lost.tokens + last.inputTokens + last.outputTokens,
    costUsd: lostAttempts * lost.costUsd + (reply?.usage.costUsd ?? costOf(last, price)),
  };
}

/** The stop for the ceiling that one more call would pass, or null if the call fits. */
export function ceilingStop({ settings, charged }: RunState, { tokens, costUsd }: Charge): RunStop | null {
  const { maxTokens, maxCostUsd } = settings;
  const advice = 'Raise the ceiling to go on.';
  if (maxTokens !== null && charged.tokens + tokens > maxTokens) {
    const left = `${Math.max(0, maxTokens - charged.tokens)} of ${maxTokens} are left`;
    return new RunStop('tokens', `The next call may take ${tokens} tokens, and ${left}. ${advice}`);
  }
  if (maxCostUsd !== null && charged.costUsd + costUsd > maxCostUsd) {
    const left = `$${Math.max(0, maxCostUsd - charged.costUsd).toFixed(4)} of $${maxCostUsd} is left`;
    return new RunStop('cost', `The next call may cost $${costUsd.toFixed(4)}, and ${left}. ${advice}`);
  }
  return null;
}

/** The most output tokens that the ceilings leave for a call with this input. */
export function outputAffordable(
  { settings, charged }: RunState,
  inputTokens: number,
  price: Price | null,
): number {
  const tokens = (settings.maxTokens ?? Infinity) - charged.tokens - inputTokens;
  const usd =
    (settings.maxCostUsd ?? Infinity) - charged.costUsd - costOf({ inputTokens, outputTokens: 0 }, price);
  // One token is held back, so that rounding can't take the call over the ceiling.
  return Math.min(tokens, price?.output ? Math.floor((usd * 1e6) / price.output) - 1 : Infinity);
}

/** The ceiling that the run would pass if all its spending so far grew by this factor, and it then made one more call. */
export function ceilingPassedBy(state: RunState, growth: number): 'tokens' | 'cost' | 'time' | null {
  const { settings, charged, elapsedMs, calls } = state;
  const last = calls.at(-1);
  const next = last ? chargeOf(last.reserved, last.price) : NO_CALLS.charged;
  if (charged.tokens * growth + next.tokens > (settings.maxTokens ?? Infinity)) return 'tokens';
  if (charged.costUsd * growth + next.costUsd > (settings.maxCostUsd ?? Infinity)) return 'cost';
  return (elapsedMs / 1000) * growth > (settings.maxSeconds ?? Infinity) ? 'time' : null;
}
