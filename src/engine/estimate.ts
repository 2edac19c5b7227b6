import type { Price, Reservation } from '../models/call';
import { sum } from '../numeric/paired';
import { chargeOf } from '../run/limits/ceilings';
import type { Settings } from '../run/settings/settings';

export interface Range {
  readonly low: number;
  readonly high: number;
}

/** A range is null if nothing bounds it, and the cost also without a price. */
export interface Estimate {
  readonly evaluations: Range | null;
  readonly calls: Range | null;
  readonly tokens: Range | null;
  readonly costUsd: Range | null;
  /** The tokens include the thinking that the settings ask for. */
  readonly withThinking?: true;
  /** What the search calls an evaluation, if it has a word of its own. */
  readonly unit?: string;
  /** Its calls are questions that a person carries to a chat, so they have no tokens and no cost. */
  readonly byChat?: true;
}

export const UNBOUNDED: Estimate = { evaluations: null, calls: null, tokens: null, costUsd: null };

/** What a run spends in one of the scenarios that an estimate covers. */
export type Spending = Readonly<Record<'evaluations' | 'calls' | 'tokens' | 'costUsd', number>>;

/** So many calls, each with the same tokens and price. */
export type ExpectedCalls = readonly [count: number, tokens: Reservation, price: Price | null];

export function spendingOf(evaluations: number, calls: readonly ExpectedCalls[]): Spending {
  const total = (field: 'tokens' | 'costUsd'): number =>
    sum(calls.map(([count, tokens, price]) => count * chargeOf(tokens, price)[field]));
  return {
    evaluations,
    calls: sum(calls.map(([count]) => count)),
    tokens: total('tokens'),
    costUsd: total('costUsd'),
  };
}

/** The ranges that cover all the scenarios, capped by the ceilings. */
export function estimateCovering(
  scenarios: readonly Spending[],
  { maxTokens, maxCostUsd }: Pick<Settings, 'maxTokens' | 'maxCostUsd'>,
  priced: boolean,
): Estimate {
  const range = (amount: (spending: Spending) => number, ceiling?: number | null): Range => {
    const amounts = scenarios.map((spending) => Math.min(amount(spending), ceiling ?? Infinity));
    return { low: Math.min(...amounts), high: Math.max(...amounts) };
  };
  return {
    evaluations: range(({ evaluations }) => evaluations),
    calls: range(({ calls }) => calls),
    tokens: range(({ tokens }) => Math.round(tokens), maxTokens),
    costUsd: priced ? range(({ costUsd }) => costUsd, maxCostUsd) : null,
  };
}

/** One sentence, for the page and the command line. */
export function describeEstimate(estimate: Estimate): string {
  const { evaluations, calls, tokens, costUsd, unit, byChat } = estimate;
  if (byChat && evaluations && calls)
    return `Expect ${span(evaluations, 'evaluation')}, and ${span(calls, 'question')} to copy into your chat.`;
  if (byChat) return 'No budget or number of generations bounds this run, or its questions to your chat.';
  const free = calls?.high === 0;
  if (!evaluations) {
    return `No budget or number of generations bounds this run, ${free ? 'and it makes no model calls' : 'so its model calls, tokens and cost have no estimate'}.`;
  }
  const measured = span(evaluations, unit ?? 'evaluation');
  if (free || !calls || !tokens) return `Expect ${measured} and no model calls.`;
  const cost = costUsd ? ` (${between(dollars(costUsd.low), dollars(costUsd.high))})` : '';
  const amount = between(roughly(tokens.low), roughly(tokens.high));
  const thinking = estimate.withThinking
    ? ', with the thinking that the effort asks for'
    : '; thinking tokens are not included';
  return `Expect ${measured}, ${span(calls, 'model call')} and about ${amount} tokens${cost}${thinking}.`;
}

function span({ low, high }: Range, noun: string): string {
  return `${between(low.toLocaleString('en-US'), high.toLocaleString('en-US'))} ${noun}${low === 1 && high === 1 ? '' : 's'}`;
}

function between(low: string, high: string): string {
  return low === high ? low : `${low} to ${high}`;
}

function roughly(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 2 });
}

function dollars(value: number): string {
  const cents = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${value.toLocaleString('en-US', value > 0 && value < 0.01 ? { maximumSignificantDigits: 1 } : cents)}`;
}
