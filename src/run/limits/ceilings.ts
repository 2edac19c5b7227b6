import type { CallFailure, Price, Reservation } from '../../models/call';
import type { Call, Charge } from '../state/calls';
import type { RunState } from '../state/state';
import { RunStop } from './stop';

/** Attempts that ended this way may have been billed, though no usage came back. */
const MAY_BE_BILLED: readonly CallFailure[] = [
  'timeout',
  'streamInterrupted',
  'contentRefused',
  'replyTooLarge',
];

export function mayBeBilled(reason: CallFailure): boolean {
  return MAY_BE_BILLED.includes(reason);
}

export function costOf({ inputTokens, outputTokens }: Reservation, price: Price | null): number {
  return price ? (inputTokens * price.input + outputTokens * price.output) / 1e6 : 0;
}

/** What a call counts against the ceilings: its reported usage, and its reservation where none was reported. */
export function chargeFor({ reserved, price, retries, reply, failure }: Call): Charge {
  const lost = retries.filter(({ reason }) => mayBeBilled(reason)).length;
  const free = failure !== null && !mayBeBilled(failure.reason);
  const last = {
    inputTokens: free ? 0 : (reply?.usage.inputTokens ?? reserved.inputTokens),
    outputTokens: free ? 0 : (reply?.usage.outputTokens ?? reserved.outputTokens),
  };
  return {
    tokens: lost * (reserved.inputTokens + reserved.outputTokens) + last.inputTokens + last.outputTokens,
    costUsd: lost * costOf(reserved, price) + (reply?.usage.costUsd ?? costOf(last, price)),
  };
}

/** The stop for the ceiling that this reservation would pass, or null if it fits. */
export function ceilingInTheWay(
  { settings, charged }: RunState,
  reservation: Reservation,
  price: Price | null,
): RunStop | null {
  const { maxTokens, maxCostUsd } = settings;
  const tokens = reservation.inputTokens + reservation.outputTokens;
  if (maxTokens !== null && charged.tokens + tokens > maxTokens) {
    const left = `${Math.max(0, maxTokens - charged.tokens)} of ${maxTokens} are left`;
    return new RunStop(
      'tokens',
      `The next call may take ${tokens} tokens, and ${left}. Raise the ceiling to go on.`,
    );
  }
  const cost = costOf(reservation, price);
  if (maxCostUsd !== null && charged.costUsd + cost > maxCostUsd) {
    const left = `$${Math.max(0, maxCostUsd - charged.costUsd).toFixed(4)} of $${maxCostUsd} is left`;
    return new RunStop(
      'cost',
      `The next call may cost $${cost.toFixed(4)}, and ${left}. Raise the ceiling to go on.`,
    );
  }
  return null;
}
