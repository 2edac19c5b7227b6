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
  /** What the search calls an evaluation, if it has a word of its own. */
  readonly unit?: string;
}

/** One sentence, for the page and the command line. */
export function describeEstimate({ evaluations, calls, tokens, costUsd, unit }: Estimate): string {
  const free = calls?.high === 0;
  if (!evaluations) {
    return `No budget or number of generations bounds this run, ${free ? 'and it makes no model calls' : 'so its model calls, tokens and cost have no estimate'}.`;
  }
  const measured = span(evaluations, unit ?? 'evaluation');
  if (free || !calls || !tokens) return `Expect ${measured} and no model calls.`;
  const cost = costUsd ? ` (${between(dollars(costUsd.low), dollars(costUsd.high))})` : '';
  const amount = between(roughly(tokens.low), roughly(tokens.high));
  return `Expect ${measured}, ${span(calls, 'model call')} and about ${amount} tokens${cost}; thinking tokens are not included.`;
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
