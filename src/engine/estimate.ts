import type { Problem } from '../problem/schema';
import { usesModel } from '../run/settings/proposers';
import type { Settings } from '../run/settings/settings';
import { allCallSizes } from '../searches/pareto/estimate/call-sizes';
import { rehearse, type Luck, type Tally } from '../searches/pareto/estimate/rehearsal';
import { estimateEvolution } from '../searches/prompt/estimate';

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
  /** What an evaluation is called, for a prompt problem. */
  readonly unit?: 'metric call';
}

const NONE: Range = { low: 0, high: 0 };

/** A failed evaluation costs most in evaluations. A refused config costs most in calls, as the budget lasts longer. */
const LUCKS: readonly Luck[] = ['flawless', 'refused', 'failing'];

/**
 * What a run will take: from when nothing fails to when half of the proposals are wasted. Retries and
 * thinking come on top, and a time limit, a target or patience may end the run sooner.
 */
export function estimateRun(problem: Problem, given: Omit<Settings, 'seed'>): Estimate {
  if (problem.prompt) return estimateEvolution(problem.prompt, given);
  const settings = { ...given, seed: 0 };
  const { proposer, generations, budget, maxTokens, maxCostUsd, price } = settings;
  const paid = usesModel(proposer);
  const ceiling = paid && (maxTokens !== null || (maxCostUsd !== null && costsMoney(settings)));
  if (generations === null && budget === null && !ceiling) {
    const usage = paid ? null : NONE;
    return { evaluations: null, calls: usage, tokens: usage, costUsd: usage };
  }
  const sizes = paid ? allCallSizes(problem, settings) : [null];
  const tallies = sizes.flatMap((size) => LUCKS.flatMap((luck) => rehearse(problem, settings, luck, size)));
  const range = (field: keyof Tally, round = Math.round): Range => {
    const values = tallies.map((tally) => round(tally[field]));
    return { low: Math.min(...values), high: Math.max(...values) };
  };
  return {
    evaluations: range('evaluations'),
    calls: range('calls'),
    tokens: range('tokens'),
    costUsd: paid && !price ? null : range('costUsd', Number),
  };
}

function costsMoney({ price }: Settings): boolean {
  return price !== null && price.input + price.output > 0;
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
