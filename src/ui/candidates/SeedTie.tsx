import { useMemo, type ReactNode } from 'react';
import { equallyBalanced, preferReaching } from '../../pareto/minimax';
import { givenReference } from '../../problem/objectives';
import type { Moment } from '../run/moment';
import { CandidateLinks } from './CandidateLinks';

const MOST_NAMED = 5;

/** Says so if the seed is the best only by a tie, since that would otherwise read as if the run had found nothing. */
export function SeedTie({ moment: { state, front, best } }: { moment: Moment }): ReactNode {
  const tied = useMemo(
    () => equallyBalanced(preferReaching(front, givenReference(state.problem))).map(({ id }) => id),
    [front, state.problem],
  );
  const others = tied.filter((id) => id !== best?.id);
  if (others.length === 0 || others.length === tied.length) return null;
  return (
    <p className="notice">
      <span>
        The seed ties with <CandidateLinks ids={others.slice(0, MOST_NAMED)} /> and is named only because it
        came first. To settle the tie, weigh the objectives under Choose.
      </span>
    </p>
  );
}
