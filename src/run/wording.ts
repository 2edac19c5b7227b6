import type { CallKind, RetryReason } from '../models/call';
import type { SeedComparison } from './state/front';

/** The words that the page and the command line share. */
export const CALL_PURPOSES: Readonly<Record<CallKind, string>> = {
  initial: 'first candidates',
  'initial-repair': 'more first candidates',
  offspring: 'offspring',
  'offspring-repair': 'more offspring',
  'failure-insights': 'failure insights',
  'constraint-guide': 'the constraint guide',
  'performance-insights': 'performance insights',
  task: "a row's output",
  judge: "a row's score",
  reflection: 'a reflection',
  crossover: 'a crossover',
};

export const RETRY_CAUSES: Readonly<Record<RetryReason, string>> = {
  timeout: 'The call timed out',
  connectionLost: 'The connection was lost',
  streamInterrupted: 'The reply broke off',
  rateLimit: 'The rate limit was reached',
  overloaded: 'The server is overloaded',
  serverError: 'The server had an error',
};

export function describeSeeds({ valid, dominated, beaten }: SeedComparison): string {
  if (valid === 1) return beaten ? 'The run beat the seed.' : 'No candidate dominates the seed.';
  return beaten ? `The run beat all ${valid} seeds.` : `The run beat ${dominated} of ${valid} seeds.`;
}
