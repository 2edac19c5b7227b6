import type { Effort } from '../call';
import type { Connection } from '../connection';
import type { ModelRequest } from '../model';

/** How an effort is asked for: by its name, as a number of tokens for an older Claude or Gemini, or not at all. */
export type EffortForm = 'level' | 'budget' | 'none';

export type Thinking = { readonly level: Effort } | { readonly budget: number } | undefined;

/** The highest is the most that Gemini 2.5 Flash takes, and the lowest is the least that Anthropic takes. */
const BUDGETS: Readonly<Record<Effort, number>> = { low: 1024, medium: 8192, high: 24_576 };
const TAKES_BUDGET = /gemini-2\.5|claude-3-7|claude-[a-z]+-4(-[015])?(-\d{8})?$/;

export function assumedEffortForm({ provider, model }: Connection): EffortForm {
  return (provider === 'anthropic' || provider === 'google') && TAKES_BUDGET.test(model) ? 'budget' : 'level';
}

/** What a request says about thinking. A budget leaves a quarter of the output cap for the answer. */
export function thinkingFor({ effort }: ModelRequest, form: EffortForm, cap: number): Thinking {
  if (!effort || form === 'none') return undefined;
  if (form === 'level') return { level: effort };
  const budget = Math.min(BUDGETS[effort], Math.floor(0.75 * cap));
  return budget >= BUDGETS.low ? { budget } : undefined;
}
