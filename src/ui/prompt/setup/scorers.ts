import type { ScorerType } from '../../../searches/prompt/problem/schema';

export const SCORERS: Readonly<Record<ScorerType, { readonly label: string; readonly meaning: string }>> = {
  exact: {
    label: 'Exact match',
    meaning:
      'The output must equal the expected text, apart from letter case, spaces, quotes and a full stop.',
  },
  contains: { label: 'Contains', meaning: 'The expected text must stand somewhere in the output.' },
  regex: {
    label: 'Regular expression',
    meaning: 'The output must match the pattern. With an expected column, the first group must equal it.',
  },
  number: {
    label: 'Last number',
    meaning: "The output's last number, or the one in its \\boxed{}, must equal the expected number.",
  },
  json: {
    label: 'JSON fields',
    meaning: "The share of the expected fields that the output's JSON has right.",
  },
  judge: {
    label: 'A model as judge',
    meaning:
      'The reflection model scores each output from 0 to 1 by the rubric. That is one more call for each row.',
  },
  code: { label: 'Your own code', meaning: 'evaluate(output, row) gives a score, or a score with feedback.' },
};
