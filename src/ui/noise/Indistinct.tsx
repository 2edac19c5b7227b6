import type { ReactNode } from 'react';
import { indistinctFrom } from '../../analysis/indistinct';
import { varies } from '../../analysis/uncertainty';
import type { ValidCandidate } from '../../run/candidate';
import { CandidateLinks } from '../candidates/CandidateLinks';
import type { Moment } from '../run/moment';

/** Names the candidates that differ from this one by no more than the noise. */
export function Indistinct({ candidate, moment }: { candidate: ValidCandidate; moment: Moment }): ReactNode {
  const { state, front } = moment;
  const noisy = state.problem.objectives.map(({ name }) => name).filter((name) => varies(state, name));
  const ids = noisy.length > 0 ? indistinctFrom(state, front, candidate).map(({ id }) => id) : [];
  if (ids.length === 0) return null;
  return (
    <p className="faint">
      In {new Intl.ListFormat('en-GB').format(noisy)}, it can&apos;t be told apart from{' '}
      <CandidateLinks ids={ids} />
    </p>
  );
}
