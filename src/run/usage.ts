import { counted } from '../base/wording';
import type { Usage } from '../models/call';
import { CHAT } from '../models/connection';
import { costOf, tokensOf } from './limits/ceilings';
import type { Call } from './state/calls';

export interface UsageTotals extends Usage {
  readonly calls: number;
  /** Part of the cost comes from a price that the user entered, and not from the provider. */
  readonly costEstimated: boolean;
  /** Answered calls whose tokens the provider did not report, and the totals lack. */
  readonly unreported: number;
  /** The tokens that the totals lack, as estimated from the texts. It is absent if they lack none. */
  readonly estimatedTokens?: number;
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
  const parts = Object.entries({
    thinkingTokens: total(({ reply }) => reply?.usage.thinkingTokens),
    cachedTokens: total(({ reply }) => reply?.usage.cachedTokens),
    cacheWriteTokens: total(({ reply }) => reply?.usage.cacheWriteTokens),
    estimatedTokens: total(unreportedTokens),
  });
  return {
    ...Object.fromEntries(parts.filter(([, count]) => count)),
    calls: calls.length,
    inputTokens: total(({ reply }) => reply?.usage.inputTokens),
    outputTokens: total(({ reply }) => reply?.usage.outputTokens),
    costUsd: total((call) => call.reply?.usage.costUsd ?? estimatedCost(call)),
    costEstimated: calls.some((call) => call.reply?.usage.costUsd === null && estimatedCost(call) !== null),
    unreported: calls.filter(({ reply }) => reply?.usage.inputTokens === null).length,
    ...(pasted > 0 && { pasted }),
  };
}

function unreportedTokens({ reply }: Call): number {
  if (!reply?.estimate) return 0;
  const { usage, estimate } = reply;
  return (
    (usage.inputTokens === null ? estimate.inputTokens : 0) +
    (usage.outputTokens === null ? estimate.outputTokens : 0)
  );
}

function estimatedCost({ reply, price, reserved }: Call): number | null {
  if (!reply || !price) return null;
  const isReported = reply.usage.inputTokens !== null && reply.usage.outputTokens !== null;
  return isReported || reply.estimate ? costOf(tokensOf(reply, reserved), price) : null;
}

/** Such as "900 tokens in (600 cached) and 400 out (300 thinking)". */
export function describeTokens(usage: UsageTotals): string {
  const { inputTokens, outputTokens, cachedTokens, thinkingTokens, estimatedTokens } = usage;
  const estimated = estimatedTokens ? `about ${estimatedTokens} tokens (estimated from the text)` : null;
  if (inputTokens === null) return estimated ?? 'tokens not reported';
  const part = (count: number | undefined, name: string): string => (count ? ` (${count} ${name})` : '');
  const reported = `${inputTokens} tokens in${part(cachedTokens, 'cached')} and ${outputTokens ?? 'unreported'} out${part(thinkingTokens, 'thinking')}`;
  return estimated ? `${reported}, plus ${estimated}` : reported;
}

export function describeUsage(usage: UsageTotals): string[] {
  const { calls, costUsd, costEstimated } = usage;
  const pastes = usage.pasted ? [`${counted(usage.pasted, 'paste')} from a chat`] : [];
  if (calls === 0) return pastes;
  return [
    ...pastes,
    counted(calls, 'model call'),
    describeTokens(usage),
    costUsd === null
      ? 'cost not reported'
      : `$${costUsd.toFixed(4)}${costEstimated ? ' (estimated from your price)' : ''}`,
  ];
}
