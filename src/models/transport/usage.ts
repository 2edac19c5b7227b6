import { isRecord } from '../../base/json';
import type { Usage } from '../call';
import type { Connection } from '../connection';
import type { WireEvent } from './stream/events';
import type { SdkStream } from './sdk-call';

type SdkUsage = Extract<
  SdkStream extends ReadableStream<infer Part> ? Part : never,
  { type: 'finish' }
>['usage'];

/** The SDK and some servers put zero for a count that they lack, and no prompt or text takes zero tokens. */
export function usageOf(usage: SdkUsage, text: string, { provider }: Connection): Usage {
  const raw: WireEvent = usage.raw ?? {};
  const input = usage.inputTokens.total ?? 0;
  const output = usage.outputTokens.total ?? 0;
  const partOf = (whole: number, part: unknown): number =>
    typeof part === 'number' ? Math.max(0, Math.min(whole, part)) : 0;
  const details = isRecord(raw.prompt_tokens_details) ? raw.prompt_tokens_details : {};
  const thinkingTokens = partOf(output, usage.outputTokens.reasoning);
  const cachedTokens = partOf(input, usage.inputTokens.cacheRead);
  const cacheWriteTokens = partOf(
    input - cachedTokens,
    usage.inputTokens.cacheWrite ?? details.cache_write_tokens,
  );
  return {
    inputTokens: input > 0 ? input : null,
    outputTokens: output > 0 || (input > 0 && text === '') ? output : null,
    costUsd: provider === 'openrouter' ? costOf(raw) : null,
    ...(thinkingTokens > 0 && { thinkingTokens }),
    ...(cachedTokens > 0 && { cachedTokens }),
    ...(cacheWriteTokens > 0 && { cacheWriteTokens }),
  };
}

/** With the user's own key for the provider behind OpenRouter, `cost` is only OpenRouter's fee. */
function costOf({ cost, is_byok, cost_details }: WireEvent): number | null {
  if (typeof cost !== 'number' || cost < 0) return null;
  const upstream = is_byok === true && isRecord(cost_details) ? cost_details.upstream_inference_cost : 0;
  return cost + (typeof upstream === 'number' ? upstream : 0);
}
