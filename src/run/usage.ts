import { counted } from '../base/wording';
import type { Usage } from '../models/call';
import { CHAT } from '../models/connection';
import { costOf } from './limits/ceilings';
import type { Call } from './state/calls';

export interface UsageTotals extends Usage {
  readonly calls: number;
  /** Part of the cost comes from a price that the user entered, and not from the provider. */
  readonly costEstimated: boolean;
  /** Answered calls whose tokens the provider did not report, and the totals lack. */
  readonly unreported: number;
  /** The replies that a person pasted from a chat, if there are any. They are in no other total, since no API was paid. */
  readonly pasted?: number;
}

/** Sums what was reported. A total is null if calls were made and none reported it. */
export function usageOf(all: readonly Call[]): UsageTotals {
  const calls = all.filter(({ provider }) => provider !== CHAT);
  const pasted = all.filter(({ provider, reply }) => provider === CHAT && reply).length;
  const total = (part: (call: Call) => number | null | undefined): number | null => {
    const parts = calls.flatMap((call) => part(call) ?? []);
    return parts.length === 0 && calls.length > 0 ? null : parts.reduce((sum, value) => sum + value, 0);
  };
  return {
    calls: calls.length,
    inputTokens: total(({ reply }) => reply?.usage.inputTokens),
    outputTokens: total(({ reply }) => reply?.usage.outputTokens),
    costUsd: total((call) => call.reply?.usage.costUsd ?? estimatedCost(call)),
    costEstimated: calls.some((call) => call.reply?.usage.costUsd === null && estimatedCost(call) !== null),
    unreported: calls.filter(({ reply }) => reply?.usage.inputTokens === null).length,
    ...(pasted > 0 && { pasted }),
  };
}

function estimatedCost({ reply, price }: Call): number | null {
  const { inputTokens = null, outputTokens = null } = reply?.usage ?? {};
  return price && inputTokens !== null && outputTokens !== null
    ? costOf({ inputTokens, outputTokens }, price)
    : null;
}

export function describeUsage(usage: UsageTotals): string[] {
  const { calls, inputTokens, outputTokens, costUsd, costEstimated } = usage;
  const pastes = usage.pasted ? [`${counted(usage.pasted, 'paste')} from a chat`] : [];
  if (calls === 0) return pastes;
  return [
    ...pastes,
    counted(calls, 'model call'),
    inputTokens === null
      ? 'tokens not reported'
      : `${inputTokens} tokens in and ${outputTokens ?? 'unreported'} out`,
    costUsd === null
      ? 'cost not reported'
      : `$${costUsd.toFixed(4)}${costEstimated ? ' (estimated from your price)' : ''}`,
  ];
}
