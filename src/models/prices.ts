import type { CallPrice, Price } from './call';

/** Writing to a cache costs this many times the input price, at the providers that count such writes. */
export const CACHE_WRITE_FACTOR = 1.25;

/** The share of the input price that a cached token costs. Where that differs by model, this is the highest. */
const CACHED_SHARES: Readonly<Record<string, number>> = { anthropic: 0.1, google: 0.25 };
const USUAL_CACHED_SHARE = 0.5;

/** The price of a call to this provider. `cachedShare` is the user's own figure, if there is one. */
export function callPriceAt(provider: string, price: Price, cachedShare: number | null): CallPrice {
  const share = cachedShare ?? CACHED_SHARES[provider] ?? USUAL_CACHED_SHARE;
  return { ...price, cachedInput: Number((share * price.input).toPrecision(12)) };
}
