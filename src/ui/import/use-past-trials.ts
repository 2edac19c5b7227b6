import { useMemo } from 'react';
import { z } from 'zod';
import type { Problem } from '../../problem/schema';
import { TEXTS } from '../drafts/schemas';
import { useAttachment, useDraft } from '../drafts/use-draft';
import { PAST_TRIALS, type ProblemDraft } from '../problem/draft';
import { matchTrials, NO_ANSWERS, type GapAnswers, type MatchedTrials } from './match-trials';
import type { PastTrials } from './past-trials';

const ANSWERS = z.object({ columns: TEXTS, values: TEXTS });

export interface AttachedTrials {
  /** Null until they have been loaded. */
  readonly pastTrials: PastTrials | undefined | null;
  readonly matched: MatchedTrials | undefined;
  readonly answers: GapAnswers;
  readonly attach: (pastTrials: PastTrials | undefined) => void;
  readonly answer: (answers: GapAnswers | undefined) => void;
}

/** The past trials that are attached to a problem, as they fit it now. */
export function usePastTrials(
  owner: string,
  problem: Problem | null,
  renames: ProblemDraft['renames'],
): AttachedTrials {
  const [pastTrials, attach] = useAttachment<PastTrials>(owner, PAST_TRIALS);
  const [answers = NO_ANSWERS, answer] = useDraft(owner, 'trial-gaps', ANSWERS);
  const matched = useMemo(
    () => (problem && pastTrials ? matchTrials(pastTrials, problem, answers, renames) : undefined),
    [problem, pastTrials, answers, renames],
  );
  return { pastTrials, matched, answers, attach, answer };
}
