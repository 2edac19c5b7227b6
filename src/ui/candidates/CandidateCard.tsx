import type { ReactNode } from 'react';
import type { Candidate } from '../../run/candidate';
import { select } from '../run/view';
import { CandidateLinks } from './CandidateLinks';
import './candidates.css';

/** The card beside the chart that shows one candidate. `reveal` scrolls to it by its id. */
export function CandidateCard({ empty, children }: { empty: string; children: ReactNode }): ReactNode {
  return (
    <section id="candidate" className="card padded stack candidate-panel" aria-label="Candidate" tabIndex={0}>
      {children ?? <p className="empty">{empty}</p>}
    </section>
  );
}

interface HeadingProps {
  readonly candidate: Candidate;
  readonly badge: ReactNode;
  /** Who made the candidate, and when. */
  readonly origin: string;
  /** The word before the links to its parents. */
  readonly parentsLabel: string;
  /** The text of the link back to the best candidate, or false if there is no such link. */
  readonly backLabel: string | false;
}

export function CandidateHeading({
  candidate,
  badge,
  origin,
  parentsLabel,
  backLabel,
}: HeadingProps): ReactNode {
  const { id, parents } = candidate;
  return (
    <div className="stack tight">
      <div className="row apart">
        <div className="row">
          <h2>Candidate {id}</h2>
          {badge}
        </div>
        {backLabel && (
          <button className="link faint-link" onClick={() => select(null)}>
            {backLabel}
          </button>
        )}
      </div>
      <p className="faint">
        {parents.length > 0 ? `${origin} · ${parentsLabel} ` : origin}
        <CandidateLinks ids={parents} />
      </p>
    </div>
  );
}
